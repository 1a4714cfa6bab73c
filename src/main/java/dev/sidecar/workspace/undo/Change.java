package dev.sidecar.workspace.undo;

/**
 * One step in the life of a path.
 *
 * @param path relative to the workspace, or absolute outside it
 * @param byCommand whether it was seen around a command, and so may be the user's own save
 */
record Change(String path, FileState before, FileState after, boolean byCommand) {}

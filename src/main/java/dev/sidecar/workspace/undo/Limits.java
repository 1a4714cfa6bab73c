package dev.sidecar.workspace.undo;

/**
 * How much undo keeps.
 *
 * @param paths files and folders in one snapshot
 * @param snapshotBytes their content
 * @param storeBytes the copies of all the workspace's conversations
 * @param conversations how many of the latest can be undone
 */
record Limits(int paths, long snapshotBytes, long storeBytes, int conversations) {
  static final Limits USUAL = new Limits(50_000, 512L << 20, 2L << 30, 20);
}

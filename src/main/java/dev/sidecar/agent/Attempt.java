package dev.sidecar.agent;

/**
 * One of several tries at a task, of which the person keeps one.
 *
 * @param label its name, its checks and its size, on one line
 * @param shadow the id of the shadow that holds its changes
 */
public record Attempt(String label, String answer, String diff, String shadow) {}

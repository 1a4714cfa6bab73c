package dev.sidecar.model;

import tools.jackson.databind.node.ObjectNode;

/**
 * A call as the conversation keeps it.
 *
 * @param id minted by Sidecar, because servers omit and reuse theirs; nine letters and digits,
 *     which is what the strictest chat templates demand
 * @param opaque fields that the backend needs back unchanged, such as a thought signature
 */
public record ToolCall(String id, String name, ObjectNode arguments, ObjectNode opaque) {}

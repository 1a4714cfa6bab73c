package dev.sidecar.github;

import tools.jackson.databind.JsonNode;

/**
 * One pull request.
 *
 * @param nodeId its name in GraphQL
 * @param commit the tip of its branch, as GitHub has it
 */
public record PullRequest(
    long number, String nodeId, String title, String url, boolean draft, String commit) {
  static PullRequest of(JsonNode json) {
    return new PullRequest(
        json.path("number").asLong(0),
        json.path("node_id").asString(""),
        json.path("title").asString(""),
        json.path("html_url").asString(""),
        json.path("draft").asBoolean(false),
        json.at("/head/sha").asString(""));
  }
}

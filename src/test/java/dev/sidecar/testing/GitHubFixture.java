package dev.sidecar.testing;

import static dev.sidecar.testing.StubServer.ok;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * A project on the branch "topic", whose remote is a loopback stand-in for an Enterprise Server.
 */
public abstract class GitHubFixture extends AgentFixture {
  protected static final String API = "/api/v3/repos/team/app";
  protected static final String GRAPHQL = "/api/graphql";
  protected static final String TOKEN = "token-of-the-stand-in";
  protected static final String PULL =
      """
      {"number": 7, "node_id": "PR_7", "title": "Add tax", "draft": true, "html_url": "https://git.example/pull/7", "head": {"sha": "abc1234def"}}\
      """;

  protected StubServer github;

  @BeforeEach
  void startGitHub() {
    github = new StubServer();
    project
        .variable("GH_HOST", "127.0.0.1:" + github.port())
        .variable("GH_ENTERPRISE_TOKEN", TOKEN)
        .committed();
    project.git("branch", "-M", "main");
    project.git("init", "-q", "--bare", "../remote.git");
    project.git("remote", "add", "origin", github.url() + "/team/app.git");
    project.git("remote", "set-url", "--push", "origin", "../remote.git");
    project.git("push", "-q", "origin", "main");
    project.git("switch", "-q", "-c", "topic");
    project.write("tax.py", "RATE = 0.2\n").committed();
    github.on(API + "/pulls", ok("[" + PULL + "]"));
  }

  @AfterEach
  void stopGitHub() {
    github.close();
  }

  protected List<StubServer.Request> changes() {
    return github.requests.stream().filter(request -> !request.method().equals("GET")).toList();
  }
}

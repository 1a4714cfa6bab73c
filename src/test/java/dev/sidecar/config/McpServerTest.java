package dev.sidecar.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.base.Json;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class McpServerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ["*"]                          | true  | true
          ["read"]                       | true  | false
          []                             | false | false
          {"write": {"enabled": false}}  | true  | false
          """)
  void toolsAreChosenInEitherForm(String tools, boolean read, boolean write) {
    McpServer server =
        McpServer.of(
            "files",
            Json.STRICT.readTree(
                "{\"type\": \"local\", \"command\": \"serve\", \"tools\": %s}".formatted(tools)));

    assertThat(server.usesHttp()).isFalse();
    assertThat(List.of(server.allows("read"), server.allows("write"))).containsExactly(read, write);
  }
}

package dev.sidecar.embedding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sidecar.testing.Cli;
import dev.sidecar.testing.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MiniLmTest {
  @TempDir Path scratch;

  @Test
  void onlyInitDownloadsAndAWrongFileIsNotKept() throws IOException {
    var asked = new CopyOnWriteArrayList<String>();
    var hub = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    hub.createContext(
        "/",
        exchange -> {
          try (exchange) {
            asked.add(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("something else".getBytes(UTF_8));
          }
        });
    hub.start();
    try {
      Sandbox project =
          new Sandbox(scratch)
              .variable("HF_ENDPOINT", "http://127.0.0.1:" + hub.getAddress().getPort());
      Cli.run(project, "learn", "Use Redis");
      assertThat(Cli.run(project, "recall", "redis").out()).contains("Use Redis");
      assertThat(asked).isEmpty();
      assertThat(Cli.run(project, "init").err()).contains("checksum", "by keyword");
      assertThat(asked).containsExactly("/Xenova/all-MiniLM-L6-v2/resolve/main/vocab.txt");
      assertThat(new MiniLm(project.folders(), project.environment()).isInstalled()).isFalse();
      Cli.run(project.variable("HF_HUB_OFFLINE", "1"), "init");
      assertThat(asked).hasSize(1);
    } finally {
      hub.stop(0);
    }
  }

  @Test
  void aDamagedModelLeavesSearchByKeyword() {
    Sandbox project = new Sandbox(scratch).variable(MiniLm.FOLDER_VARIABLE, "model");
    assertThat(Cli.run(project, "init").err()).contains("must hold vocab.txt");
    project.write("model/vocab.txt", "[CLS]").write("model/model.onnx", "junk");
    Cli.run(project, "learn", "Use Redis");
    Cli.Run recall = Cli.run(project, "recall", "redis");
    assertThat(recall.out()).contains("Use Redis");
    assertThat(recall.err()).contains("Cannot load the embedding model");
  }
}

package dev.sidecar.model.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.sidecar.testing.Cli;
import dev.sidecar.testing.OpenAiFixture;
import dev.sidecar.testing.StubServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkTest extends OpenAiFixture {
  private static final String PASSWORD = "for-this-test";

  @Test
  void aLocalTurnSendsNothingThroughTheProxy() {
    try (var proxy = new StubServer()) {
      List.of("http_proxy", "https_proxy", "all_proxy")
          .forEach(name -> sandbox.variable(name, proxy.url()));
      assertThat(Cli.run(sandbox, "run", "Hi").out()).contains("Hello.");
      assertThat(proxy.requests).isEmpty();
    }
  }

  @Test
  void anotherHostIsLeftToTheProxy() throws Exception {
    sandbox.variable("HTTP_PROXY", "http://me:pw@127.0.0.1:" + server.port());
    assertThat(connect("baseUrl", "http://models.invalid/v1").ask().text()).isEqualTo("Hello.");
    StubServer.Request request = server.to(CHAT).getFirst();
    assertThat(request.uri()).hasHost("models.invalid");
    assertThat(request.headers().getFirst("Proxy-Authorization")).isEqualTo("Basic bWU6cHc=");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          corp.invalid        | gpu.corp.invalid      | true
          x, .CORP.invalid    | gpu.corp.invalid      | true
          corp.invalid        | notcorp.invalid       | false
          corp.invalid:8000   | corp.invalid:8000     | true
          corp.invalid:8000   | corp.invalid:9000     | false
          192.0.2.0/25        | 192.0.2.7             | true
          192.0.2.0/25        | 192.0.2.200           | false
          2001:db8::/32       | [2001:db8::1]         | true
          2001:db8::1         | [2001:db8::1]         | true
          *                   | any.invalid           | true
          """)
  void readsNoProxy(String list, String host, boolean direct) {
    sandbox.variable("http_proxy", server.url()).variable("NO_PROXY", list);
    assertThat(new Proxies(sandbox.environment()).proxyFor(URI.create("http://" + host)).isEmpty())
        .isEqualTo(direct);
  }

  @Test
  void trustsACompanysCertificateOnlyOnceItIsNamed() throws Exception {
    KeyStore keys = selfSigned();
    var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(keys, PASSWORD.toCharArray());
    var tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    var https = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    https.setHttpsConfigurator(new HttpsConfigurator(tls));
    try (var secure = new StubServer(https).on(CHAT, HELLO)) {
      String address = "https://127.0.0.1:" + secure.port();
      assertThatThrownBy(() -> connect("baseUrl", address)).hasMessageContaining("SSL_CERT_FILE");

      String pem =
          "# Company\r\n-----BEGIN CERTIFICATE-----\r\n%s\r\n-----END CERTIFICATE-----\r\n"
              .formatted(
                  Base64.getMimeEncoder()
                      .encodeToString(keys.getCertificate("mykey").getEncoded()));
      for (String start : List.of("", "\uFEFF")) {
        sandbox.write("ca.pem", start + pem).variable("SSL_CERT_FILE", "ca.pem");
        assertThat(connect("baseUrl", address).ask().text()).isEqualTo("Hello.");
      }
    }
  }

  private KeyStore selfSigned() throws Exception {
    Path file = sandbox.home().resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    assertThat(
            new ProcessBuilder(
                    keytool,
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-dname",
                    "CN=test",
                    "-ext",
                    "san=ip:127.0.0.1",
                    "-keystore",
                    file.toString(),
                    "-storepass",
                    PASSWORD)
                .start()
                .waitFor())
        .isZero();
    return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
  }
}

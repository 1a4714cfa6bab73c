package dev.sidecar.tools.browser;

import static java.util.Objects.requireNonNull;

import dev.sidecar.agent.ToolException;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.permissions.Access;
import dev.sidecar.tools.web.Destinations;
import java.net.URI;
import java.net.UnknownHostException;

/** Where a browser may be sent. */
public record Sites(Configuration configuration, Destinations.Resolver resolver) {
  Destinations destinations() {
    return new Destinations(
        configuration.get(Settings.OUTBOUND_ALLOWLIST),
        configuration.get(Settings.BROWSER_HOSTS),
        resolver,
        Settings.BROWSER_HOSTS.key());
  }

  /** A host that the user has named needs no further yes. */
  Access access(URI address) {
    String host = requireNonNull(address.getHost());
    return destinations().namesAsPrivate(host)
        ? new Access.Network(host)
        : new Access.Disclose(host);
  }

  void require(URI address) throws ToolException {
    String host = requireNonNull(address.getHost());
    try {
      destinations().requireListed(host);
      var _ = destinations().addresses(host);
    } catch (Destinations.Refused e) {
      throw new ToolException("Not opened: " + e.getMessage());
    } catch (UnknownHostException _) {
      throw new ToolException("The host %s is unknown, or the network is down.".formatted(host));
    }
  }
}

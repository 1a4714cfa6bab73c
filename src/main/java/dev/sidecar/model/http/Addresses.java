package dev.sidecar.model.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Questions about http and https addresses, answered without a name look-up. */
public final class Addresses {
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(.+\\.)?localhost\\.?|127(\\.\\d+){3}|0\\.0\\.0\\.0|\\[::1?]");

  private Addresses() {}

  /** Reads an address as people type it: the scheme is optional. */
  public static Optional<URI> parse(String typed) {
    String text = typed.strip();
    try {
      return Optional.of(new URI(text.contains("://") ? text : "http://" + text))
          .filter(uri ->
              uri.getHost() != null && String.valueOf(uri.getScheme()).matches("(?i)https?"));
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  public static boolean isLoopback(URI uri) {
    return LOOPBACK.matcher(host(uri)).matches();
  }

  /** Whether an IP address lies in a range such as {@code 10.0.0.0/8}. */
  public static boolean isInRange(byte[] address, String range) {
    int slash = range.indexOf('/');
    byte[] network = InetAddress.ofLiteral(range.substring(0, slash)).getAddress();
    int hostBits = 8 * network.length - Integer.parseInt(range.substring(slash + 1));
    return address.length == network.length
        && new BigInteger(1, address).xor(new BigInteger(1, network)).bitLength() <= hostBits;
  }

  /** The same server and query, with another path. */
  public static URI withPath(URI uri, String rawPath) {
    String query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
    return URI.create(uri.getScheme() + "://" + uri.getRawAuthority() + rawPath + query);
  }

  /** For messages: without the user and the query, which may hold secrets. */
  public static String shown(URI uri) {
    return uri.getScheme()
        + "://"
        + uri.getHost()
        + (uri.getPort() < 0 ? "" : ":" + uri.getPort())
        + uri.getRawPath();
  }

  /** The scheme, the host and any unusual port, in one spelling. */
  public static String origin(URI uri) {
    String port = port(uri) == (isSecure(uri) ? 443 : 80) ? "" : ":" + port(uri);
    return String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT) + "://" + host(uri) + port;
  }

  /** A name as one part of a path, whatever characters it has. */
  public static String segment(String name) {
    String encoded = URLEncoder.encode(name, UTF_8).replace("+", "%20");
    return encoded.matches("\\.+") ? encoded.replace(".", "%2E") : encoded;
  }

  public static int port(URI uri) {
    if (uri.getPort() >= 0) {
      return uri.getPort();
    }
    return isSecure(uri) ? 443 : 80;
  }

  static String host(URI uri) {
    return requireNonNull(uri.getHost()).toLowerCase(Locale.ROOT);
  }

  static String path(URI uri) {
    return requireNonNull(uri.getRawPath());
  }

  public static boolean isSecure(URI uri) {
    return "https".equalsIgnoreCase(uri.getScheme());
  }

  static boolean sameOrigin(URI one, URI other) {
    return isSecure(one) == isSecure(other)
        && host(one).equals(host(other))
        && port(one) == port(other);
  }
}

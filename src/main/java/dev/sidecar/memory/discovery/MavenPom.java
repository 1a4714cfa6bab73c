package dev.sidecar.memory.discovery;

import static java.util.Objects.requireNonNull;

import dev.sidecar.base.UserException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads a {@code pom.xml}. */
final class MavenPom {
  private static final List<String> JAVA_PROPERTIES =
      List.of("maven.compiler.release", "java.version", "maven.compiler.source");

  private MavenPom() {}

  static Manifest read(String path, String text) {
    Element project = parse(path, text);
    var libraries = new ArrayList<String>();
    var tools = new ArrayList<String>();
    if (text(project, "parent", "artifactId").startsWith("spring-boot")) {
      tools.add("spring-boot");
    }
    at(project, "dependencies", "dependency")
        .forEach(dependency ->
            (text(dependency, "scope").equals("test") ? tools : libraries)
                .add(text(dependency, "artifactId")));
    String platform =
        JAVA_PROPERTIES.stream()
            .map(name -> text(project, "properties", name))
            .filter(version -> version.matches("[\\d.]+"))
            .findFirst()
            .map(version -> "Java " + version + " and Maven")
            .orElse("Maven");
    return new Manifest(platform, libraries, tools, Map.of());
  }

  private static Element parse(String path, String text) {
    try {
      var factory = DocumentBuilderFactory.newDefaultInstance();
      // An entity could name any file or address.
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      var builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return builder.parse(new InputSource(new StringReader(text.strip()))).getDocumentElement();
    } catch (SAXException | IOException | ParserConfigurationException e) {
      throw new UserException("%s is not valid XML: %s".formatted(path, e.getMessage()), e);
    }
  }

  private static String text(Element parent, String... names) {
    return at(parent, names)
        .findFirst()
        .map(element -> String.valueOf(element.getTextContent()).strip())
        .orElse("");
  }

  private static Stream<Element> at(Element root, String... names) {
    Stream<Element> found = Stream.of(root);
    for (String name : names) {
      found =
          found.flatMap(parent -> {
            NodeList children = parent.getChildNodes();
            return IntStream.range(0, children.getLength())
                .mapToObj(index -> requireNonNull(children.item(index)))
                .filter(Element.class::isInstance)
                .map(Element.class::cast)
                .filter(child -> child.getTagName().equals(name));
          });
    }
    return found;
  }
}

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * Makes the copied libraries fit for the JVM's start-up cache, which skips signed jars (JGit) and
 * Java 5 classes (picocli). Both would be verified at every start. Argument: their folder.
 */
final class PrepareLibraries {
  private PrepareLibraries() {}

  static void main(String[] args) throws IOException {
    try (Stream<Path> jars = Files.list(Path.of(args[0]))) {
      for (Path jar : jars.toList()) {
        try (FileSystem archive =
            FileSystems.newFileSystem(jar, Map.of("compressionMethod", "STORED"))) {
          for (Path signature : entries(archive, "/META-INF/[^/]+\\.(SF|RSA|DSA|EC)")) {
            Files.delete(signature);
          }
          shortenManifest(archive.getPath(JarFile.MANIFEST_NAME));
          if (jar.getFileName().toString().startsWith("picocli-")) {
            addStackMaps(jar, archive);
          }
        }
      }
    }
  }

  /** Every start reads each jar's manifest, most of which is for OSGi. */
  private static void shortenManifest(Path file) throws IOException {
    if (Files.exists(file)) {
      var manifest = new Manifest(new ByteArrayInputStream(Files.readAllBytes(file)));
      manifest
          .getMainAttributes()
          .keySet()
          .removeIf(name -> name.toString().matches(".*-(Package|Capability|Resource)"));
      manifest.getEntries().clear();
      Files.delete(file);
      try (OutputStream out = Files.newOutputStream(file)) {
        manifest.write(out);
      }
    }
  }

  private static void addStackMaps(Path jar, FileSystem archive) throws IOException {
    ClassTransform version =
        (builder, element) ->
            builder.with(
                element instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                    : element);
    // A body gets its stack maps only if it is rebuilt.
    ClassTransform upgrade =
        version.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
    try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
      var files =
          ClassFile.of(
              ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
              ClassFile.ClassHierarchyResolverOption.of(
                  ClassHierarchyResolver.ofResourceParsing(loader)));
      for (Path entry : entries(archive, ".*\\.class")) {
        ClassModel model = files.parse(entry);
        if (model.majorVersion() < ClassFile.JAVA_6_VERSION) {
          Files.write(entry, files.transformClass(model, upgrade));
        }
      }
    }
  }

  private static List<Path> entries(FileSystem archive, String pattern) throws IOException {
    try (Stream<Path> all = Files.walk(archive.getPath("/"))) {
      return all.filter(entry -> entry.toString().matches(pattern)).toList();
    }
  }
}

package dev.sidecar.config;

import dev.sidecar.base.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/** Unpacks native libraries from their jars once, where each would do so at every start. */
public final class NativeLibraries {
  private NativeLibraries() {}

  /**
   * The folder that holds the named libraries. It is empty when the cache cannot be written or the
   * jar has no such build, and the library's own loader should then try.
   *
   * @param release names the library and its version
   * @param resourceFolder asked only when something has to be unpacked
   */
  public static Optional<Path> unpack(
      Folders folders, String release, Supplier<String> resourceFolder, String... libraries) {
    Path folder =
        folders.cache().resolve("native").resolve(release + "-" + System.getProperty("os.arch"));
    for (String library : libraries) {
      String name = System.mapLibraryName(library);
      if (!Files.exists(folder.resolve(name))) {
        try (InputStream in =
            NativeLibraries.class.getResourceAsStream(resourceFolder.get() + "/" + name)) {
          if (in == null) {
            return Optional.empty();
          }
          AtomicFiles.write(folder.resolve(name), in.readAllBytes());
        } catch (IOException e) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(folder);
  }
}

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs google-java-format over every Java file. Arguments: its jar, then check or replace. */
final class Format {
  private Format() {}

  static void main(String[] args) throws Exception {
    var files = new ArrayList<String>();
    for (String root : List.of("src/main/java", "src/test/java", "bench", "scripts")) {
      try (var paths = Files.walk(Path.of(root))) {
        paths.map(Path::toString).filter(path -> path.endsWith(".java")).forEach(files::add);
      }
    }
    Path list = Files.write(Path.of(args[0]).resolveSibling("formatter.files"), files);

    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var command = new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-jar", args[0]));
    boolean replace = args[1].equals("replace");
    command.addAll(replace ? List.of("--replace") : List.of("--dry-run", "--set-exit-if-changed"));
    command.add("@" + list);
    int status = new ProcessBuilder(command).inheritIO().start().waitFor();
    if (status != 0 && !replace) {
      System.err.println("Format the files above with: mvn process-sources -Dformat=replace");
    }
    System.exit(status);
  }
}

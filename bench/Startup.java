import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Sidecar's own overhead beside pi's and Codex's, against one scripted server. Arguments: their
 * executables.
 */
final class Startup {
  private static final int WARM_UPS = 3;
  private static final int RUNS = 15;
  private static final int REMEMBERED = 1000;
  private static final String TASK = "What do the files in src do?";
  private static final String LAST_LINE = "# end of module";
  private static final List<String> FILES =
      IntStream.range(0, 20).mapToObj("src/module%d.py"::formatted).toList();

  /** Codex has no tool that reads a file, so it is only started. */
  private record Contender(String name, Scratch scratch, List<String> command, boolean reads) {}

  private record Sample(double firstRequest, double betweenTurns, double memory, double prompt) {}

  private Startup() {}

  static void main(String[] args) throws Exception {
    if (args.length != 2) {
      System.err.println("Usage: bench/run Startup PATH_TO_PI PATH_TO_CODEX");
      System.exit(2);
    }
    String pi = Path.of(args[0]).toAbsolutePath().toString();
    String codex = Path.of(args[1]).toAbsolutePath().toString();
    try (Scratch plain = Scratch.create();
        Scratch known = Scratch.create();
        var model = CallingModel.reading(FILES)) {
      writeProject(plain);
      configurePeers(plain, model.url());
      writeProject(known);
      Recall.fill(known, Recall.items(REMEMBERED));
      known.run(List.of(Scratch.SIDECAR, "index"));
      List<Contender> contenders =
          List.of(
              new Contender("Sidecar", plain, model.sidecarRun(TASK), true),
              new Contender("Sidecar, with memory and index", known, model.sidecarRun(TASK), true),
              new Contender(
                  "pi",
                  plain,
                  List.of(pi, "--provider", "bench", "--model", "bench", "-p", TASK),
                  true),
              new Contender("Codex", plain, List.of(codex, "exec", TASK), false));
      var samples = new LinkedHashMap<Contender, List<Sample>>();
      // They take turns, so that other load on the machine falls on all.
      for (int run = 0; run < WARM_UPS + RUNS; run++) {
        for (Contender each : contenders) {
          samples.computeIfAbsent(each, _ -> new ArrayList<>()).add(measure(each, model));
        }
      }
      System.out.println(
          "| | Start to first request | Between turns | Peak memory | First request's messages and"
              + " tools |");
      System.out.println("| --- ".repeat(5) + "|");
      samples.forEach((contender, all) -> report(contender, all.subList(WARM_UPS, all.size())));
    }
  }

  private static void writeProject(Scratch scratch) throws IOException, InterruptedException {
    Files.createDirectories(scratch.project().resolve("src"));
    for (String file : FILES) {
      var source = new StringBuilder("# " + file + "\n");
      IntStream.range(0, 20)
          .forEach(
              n -> source.append("def scale%d(value):\n    return value * %<d\n\n".formatted(n)));
      Files.writeString(scratch.project().resolve(file), source + LAST_LINE + "\n");
    }
    scratch.run(List.of("git", "init", "-q"));
  }

  private static void configurePeers(Scratch scratch, String url) throws IOException {
    Files.writeString(
        Files.createDirectories(scratch.home().resolve("pi")).resolve("models.json"),
        """
        {"providers": {"bench": {"baseUrl": "%s", "api": "openai-completions", "apiKey": "none",
          "models": [{"id": "bench"}]}}}
        """
            .formatted(url));
    Files.writeString(
        Files.createDirectories(scratch.home().resolve("codex")).resolve("config.toml"),
        """
        model = "bench"
        model_provider = "bench"
        model_providers.bench = {name = "bench", base_url = "%s"}
        check_for_update_on_startup = false
        analytics.enabled = false
        features = {plugins = false, apps = false}
        """
            .formatted(url));
  }

  private static Sample measure(Contender contender, CallingModel model)
      throws IOException, InterruptedException {
    model.exchanges.clear();
    Scratch.Run run = contender.scratch.run(contender.command);
    List<CallingModel.Exchange> seen = model.exchanges;
    long filesRead =
        seen.getLast()
            .request()
            .path("messages")
            .valueStream()
            .filter(message -> message.path("role").asString().equals("tool"))
            .filter(message -> message.toString().contains(LAST_LINE))
            .count();
    if (contender.reads && filesRead != FILES.size()) {
      throw new IOException("%s read %d files, not all.".formatted(contender.name, filesRead));
    }
    JsonNode first = seen.getFirst().request();
    return new Sample(
        (seen.getFirst().arrived() - run.started()) / 1e6,
        contender.reads ? Figures.median(model.gaps(), gap -> gap) : 0,
        run.peakMebibytes(),
        Stream.of("messages", "input", "tools")
            .mapToInt(part -> first.path(part).toString().length())
            .sum());
  }

  private static void report(Contender contender, List<Sample> samples) {
    System.out.printf(
        "| %s | %,.0f ms | %s | %.0f MiB | %,.0f characters |%n",
        contender.name,
        Figures.median(samples, Sample::firstRequest),
        contender.reads ? "%.1f ms".formatted(Figures.median(samples, Sample::betweenTurns)) : "",
        Figures.median(samples, Sample::memory),
        Figures.median(samples, Sample::prompt));
  }
}

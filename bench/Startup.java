import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Sidecar's own overhead beside pi's, against one scripted server. Argument: pi's executable. */
final class Startup {
  private static final int WARM_UPS = 3;
  private static final int RUNS = 15;
  private static final String TASK = "What do the files in src do?";
  private static final String LAST_LINE = "# end of module";
  private static final List<String> FILES =
      IntStream.range(0, 20).mapToObj("src/module%d.py"::formatted).toList();

  private record Sample(double firstRequest, double betweenTurns, double memory, double prompt) {}

  private Startup() {}

  static void main(String[] args) throws Exception {
    if (args.length != 1) {
      System.err.println("Usage: bench/run Startup PATH_TO_PI");
      System.exit(2);
    }
    try (Scratch scratch = Scratch.create();
        var model = CallingModel.reading(FILES)) {
      prepare(scratch, model.url());
      List<String> sidecar = model.sidecarRun(TASK);
      List<String> pi =
          List.of(
              Path.of(args[0]).toAbsolutePath().toString(),
              "--provider",
              "bench",
              "--model",
              "bench",
              "-p",
              TASK);
      var ours = new ArrayList<Sample>();
      var theirs = new ArrayList<Sample>();
      // They take turns, so that other load on the machine falls on both.
      for (int run = 0; run < WARM_UPS + RUNS; run++) {
        ours.add(measure(scratch, model, sidecar));
        theirs.add(measure(scratch, model, pi));
      }
      report(ours.subList(WARM_UPS, ours.size()), theirs.subList(WARM_UPS, theirs.size()));
    }
  }

  private static void prepare(Scratch scratch, String url)
      throws IOException, InterruptedException {
    Files.createDirectories(scratch.project().resolve("src"));
    for (String file : FILES) {
      var source = new StringBuilder("# " + file + "\n");
      IntStream.range(0, 20)
          .forEach(
              n -> source.append("def scale%d(value):\n    return value * %<d\n\n".formatted(n)));
      Files.writeString(scratch.project().resolve(file), source + LAST_LINE + "\n");
    }
    scratch.run(List.of("git", "init", "-q"));
    Files.writeString(
        Files.createDirectories(scratch.home().resolve("pi")).resolve("models.json"),
        """
        {"providers": {"bench": {"baseUrl": "%s", "api": "openai-completions", "apiKey": "none",
          "models": [{"id": "bench"}]}}}
        """
            .formatted(url));
  }

  private static Sample measure(Scratch scratch, CallingModel model, List<String> command)
      throws IOException, InterruptedException {
    model.exchanges.clear();
    Scratch.Run run = scratch.run(command);
    List<CallingModel.Exchange> seen = model.exchanges;
    long filesRead =
        seen.getLast()
            .request()
            .path("messages")
            .valueStream()
            .filter(message -> message.toString().contains(LAST_LINE))
            .count();
    if (filesRead != FILES.size()) {
      throw new IOException("%s read %d files, not all.".formatted(command.getFirst(), filesRead));
    }
    JsonNode first = seen.getFirst().request();
    return new Sample(
        (seen.getFirst().arrived() - run.started()) / 1e6,
        Figures.median(model.gaps(), gap -> gap),
        run.peakMebibytes(),
        first.path("messages").toString().length() + first.path("tools").toString().length());
  }

  private static void report(List<Sample> ours, List<Sample> theirs) {
    System.out.println("| | Sidecar | pi | Ratio |\n| --- | --- | --- | --- |");
    row("Start to first request", "%.0f ms", Sample::firstRequest, ours, theirs);
    row("Between turns", "%.1f ms", Sample::betweenTurns, ours, theirs);
    row("Peak memory", "%.0f MiB", Sample::memory, ours, theirs);
    row("First request's messages and tools", "%,.0f characters", Sample::prompt, ours, theirs);
  }

  private static void row(
      String name,
      String unit,
      ToDoubleFunction<Sample> figure,
      List<Sample> ours,
      List<Sample> theirs) {
    double sidecar = Figures.median(ours, figure);
    double pi = Figures.median(theirs, figure);
    System.out.printf(
        "| %s | %s | %s | %.2f |%n",
        name, unit.formatted(sidecar), unit.formatted(pi), sidecar / pi);
  }
}

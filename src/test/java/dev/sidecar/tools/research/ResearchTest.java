package dev.sidecar.tools.research;

import static dev.sidecar.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.AgentFixture;
import dev.sidecar.testing.FakePrograms;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ResearchTest extends AgentFixture {
  @BeforeEach
  void switchOn() {
    model.serve(
        project,
        "\"research.enabled\": true",
        "\"latex.enabled\": true",
        "\"completionGate.enabled\": false");
  }

  @Test
  void aProjectRunsFromItsQuestionToItsReport() {
    assertThat(run("/research Cache size: Does a larger cache help?").status()).isZero();
    model.then(
        call(
            "research_add_hypothesis",
            "project",
            "cache-size",
            "hypothesis",
            "Twice the size: half the misses"),
        call(
            "research_log_experiment",
            "project",
            "Cache size",
            "id",
            "big",
            "command",
            "echo misses=3; exit 1",
            "parameters",
            Map.of("size", 2),
            "seed",
            7),
        call("research_add_observation", "project", "cache-size", "note", "It crashed."),
        call(
            "research_update_hypothesis_status",
            "project",
            "cache-size",
            "id",
            "h1",
            "status",
            "refuted"),
        call("research_set_project_status", "project", "cache-size", "status", "paused"),
        call("research_export_report", "project", "cache-size"),
        call("research_log_experiment", "project", "cache-size", "id", "big", "command", "true"),
        call(
            "research_update_hypothesis_status",
            "project",
            "cache-size",
            "id",
            "H9",
            "status",
            "open"),
        call("research_create_project", "title", "Cache Size", "question", "Again?"),
        call("research_add_observation", "project", "other", "note", "n"));

    run("Study it", "--set", "scaffolding.loopDetection=false");

    assertThat(project.read(".sidecar/research/cache-size/report.md"))
        .contains(
            "Does a larger cache help?",
            "paused",
            "| H1 | Twice the size: half the misses | refuted |",
            "seed 7 | exit 1 |",
            "It crashed.");
    assertThat(project.read(".sidecar/research/cache-size/experiments/big/manifest.yaml"))
        .contains("misses=3\n");
    assertThat(String.join("\n", model.results()))
        .contains(
            "recorded already",
            "id must be one of: [H1]",
            "exists already",
            "They are: cache-size");
    assertThat(run("/research").out()).contains("cache-size: Cache size (paused");
  }

  @Test
  void aFileThatAPersonEditedKeepsTheirFieldsAndComments() {
    project.write(
        ".sidecar/research/My_Study/project.yaml",
        "\uFEFF# Ours\r\n"
            + "version: 1\r\n"
            + "title: A\r\n"
            + "owner: the lab # Ask them\r\n"
            + "question: |\r\n  # A heading\r\n  Why?\r\n"
            + "hypotheses:\r\n"
            + "  # An old one\r\n"
            + "  - {id: H2, text: T, status: open}\r\n");
    model.then(call("research_add_hypothesis", "project", "My_Study", "hypothesis", "New"));

    run("Add one");

    assertThat(project.read(".sidecar/research/My_Study/project.yaml"))
        .contains("# Ours", "# An old one", "# Ask them", "owner: the lab", "H2", "H3")
        .containsOnlyOnce("A heading");
  }

  @Test
  @Tag("real")
  void latexIsBuiltAndItsErrorsAreLocated() {
    project
        .write(
            "paper/main.tex",
            "\\documentclass{article}\\begin{document}See \\ref{nowhere}.\\end{document}\n")
        .write(
            "paper/bad one.tex",
            "\\documentclass{article}\n\\begin{document}\n\\nosuchmacro\n\\end{document}\n");
    model.then(call("latex_compile"), call("latex_compile", "file", "paper/bad one.tex"));

    run("Build it");

    assertThat(model.results().getFirst()).contains("Built paper/main.pdf", "Reference `nowhere'");
    assertThat(project.has("paper/main.pdf")).isTrue();
    assertThat(model.results().getLast())
        .contains(
            "The build failed", "bad one.tex:3: Undefined control sequence", "l.3 \\nosuchmacro");
  }

  @Test
  void aFailureThatTheLogDoesNotExplainIsShownAsItCame() throws IOException {
    project.write("main.tex", "").write("main.log", "LaTeX Warning: Citation undefined.\n");
    new FakePrograms(project).keep("bash", "git").script("latexmk", "echo 'no refs.bib'; exit 12");
    model.then(call("latex_compile"));

    run("Build it", "--set", "sandbox.enabled=false");

    assertThat(model.results()).singleElement().asString().contains("no refs.bib");
  }

  @Test
  void withoutLatexItSaysWhatToInstall() {
    project.write("main.tex", "").variable("PATH", project.home().toString());
    model.then(call("latex_compile"));

    run("Build it");

    assertThat(model.results()).singleElement().asString().contains("install TeX Live");
  }
}

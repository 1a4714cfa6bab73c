package dev.sidecar.parallel.facets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sidecar.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FacetsTest {
  private final List<String> problems = new ArrayList<>();
  private Sandbox project;

  @BeforeEach
  void makeProject(@TempDir Path scratch) {
    project = new Sandbox(scratch);
  }

  @Test
  void theBuiltInReviewersCannotWrite() {
    List<Facet> all = facets().all();
    assertThat(all).hasSize(9).allMatch(facet -> facet.tools().isPresent());
    assertThat(all)
        .filteredOn(facet -> !facet.tools().orElseThrow().contains("edit_file"))
        .extracting(Facet::id)
        .containsExactly("security-reviewer", "architecture-reviewer");
    assertThat(problems).isEmpty();
  }

  @Test
  void theProjectOverridesABuiltInAndTheUserOverridesBoth() {
    facet("frontend", "");
    assertThat(one("frontend").origin()).isEqualTo("project");
    Path own = project.home().resolve("mine.md");
    project.write(own.toString(), "---\nid: frontend\n---\nMine.");
    project.userSettings("{\"sidecar.facets.registry\": [\"~/mine.md\", \"/no/such.md\"]}");
    assertThat(one("frontend").prompt()).isEqualTo("Mine.");
    assertThat(problems).singleElement().asString().contains("/no/such.md", "cannot be found");
  }

  @Test
  void listsAreReadInEveryUsualForm() {
    for (String list :
        List.of(
            "[\"grep\", \"read_file\"]",
            "['grep', 'read_file']",
            "\n  - grep\n  - Read_File",
            "grep, read_file # no more")) {
      facet("a", "toolAllowlist: " + list);
      assertThat(one("a").tools()).as(list).contains(Set.of("grep", "read_file"));
    }
    facet("a", "toolAllowlist: []");
    assertThat(one("a").tools()).contains(Set.of());
    facet("a", "rpcSchema:\n  verdict:\n    params: {file: string}");
    assertThat(one("a").tools()).isEmpty();
    assertThat(one("a").methods().get("verdict").path("params").path("file").asString())
        .isEqualTo("string");
  }

  @Test
  void aFileWithABomCrlfAndATitleIsTheSame() {
    project.write(
        ".sidecar/facets/A.MD",
        "\uFEFF# Title\r\n\r\n---\r\nID: A\r\ntoolallowlist: [grep]\r\n---\r\nLook.\r\n");
    assertThat(one("a"))
        .extracting(Facet::prompt, Facet::tools)
        .containsExactly("Look.", Optional.of(Set.of("grep")));
  }

  @Test
  void aBrokenAllowlistHidesTheFacetInsteadOfLiftingTheLimit() {
    for (String line :
        List.of("toolAlowlist: [grep]", "allowed-tools: [grep]", "toolAllowlist: [\"grep\"")) {
      facet("general-coder", line);
      problems.clear();
      assertThatThrownBy(() -> one("general-coder")).hasMessageContaining("no usable facet");
      assertThat(problems)
          .singleElement()
          .asString()
          .contains("general-coder.md:3", "toolAllowlist");
    }
  }

  @Test
  void prerequisitesComeFirstAndOnce() {
    facet("a", "dependsOn: [b, c]");
    facet("b", "dependsOn: [c]");
    facet("c", "");
    assertThat(facets().inOrder(List.of("A", "c")))
        .extracting(Facet::id)
        .containsExactly("c", "b", "a");
  }

  @Test
  void aCycleIsNamedAndSparesTheOthers() {
    facet("a", "dependsOn: [b]");
    facet("b", "dependsOn: [c]");
    facet("c", "dependsOn: [b]");
    facet("d", "dependsOn: [frontnd]");
    facet("e", "");
    assertThatThrownBy(() -> one("a")).hasMessageContaining("each other: b → c → b.");
    assertThatThrownBy(() -> one("d"))
        .hasMessageContaining("frontnd, which d depends on. Did you mean frontend?");
    assertThat(one("e").origin()).isEqualTo("project");
  }

  private void facet(String id, String fields) {
    project.write(
        ".sidecar/facets/" + id + ".md", "---\nid: %s\n%s\n---\nBe %1$s.\n".formatted(id, fields));
  }

  private Facet one(String id) {
    return facets().inOrder(List.of(id)).getLast();
  }

  private Facets facets() {
    return new Facets(
        project.configuration(),
        project.environment(),
        problem -> problems.add(problem.describe(project.root())));
  }
}

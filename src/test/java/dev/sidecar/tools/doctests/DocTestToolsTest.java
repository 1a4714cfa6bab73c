package dev.sidecar.tools.doctests;

import static dev.sidecar.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.AgentFixture;
import org.junit.jupiter.api.Test;

class DocTestToolsTest extends AgentFixture {
  @Test
  void onlyClaimsThatTheDocumentMakesAreKept() {
    project.write(
        "spec.md",
        "See Rounding below.\r\n"
            + "# Intro\r\n"
            + "Nothing.\r\n"
            + "## Rounding\r\n"
            + "Halves are\r\n"
            + "rounded **up**.\r\n");
    model
        .aside(
            "```json\n"
                + "{\"constraints\": [{\"statement\": \"round(0.5) is 1\", \"quote\": \"Halves are"
                + " rounded up\"}, {\"statement\": \"made up\", \"quote\": \"Never negative\"}]}\n"
                + "```")
        .then(
            call("extract_constraints", "doc_path", "spec.md", "section_hint", "rounding"),
            call("extract_constraints", "doc_path", "spec.md", "section_hint", "Taxes"));

    run("Extract them");

    assertThat(model.results().getFirst())
        .contains("\"id\":\"c1\"", "round(0.5) is 1", "1 more were dropped")
        .doesNotContain("made up");
    assertThat(model.sideRequests)
        .singleElement()
        .asString()
        .contains("## Rounding")
        .doesNotContain("Intro");
    assertThat(model.results().getLast()).contains("does not have the words");
  }

  @Test
  void aDraftMustParseAndAssertAndAVerdictMustBeOneOfTheThree() {
    model
        .aside(
            "Here:\n```python\ndef test_c1():\n    assert round(0.5) == 1\n```",
            "def test_c1(:\n    assert x",
            "{\"reason\": \"It rounds to even.\", \"verdict\": \"impl_wrong\"}",
            "{\"verdict\": \"nobody\"}")
        .then(
            call("synthesize_tests", "constraints", "[]", "doc_slug", "My spec"),
            call("synthesize_tests", "constraints", "[1]", "doc_slug", "b"),
            call("classify_test_failure", "test_output", "0 != 1", "constraint", "c1"),
            call("classify_test_failure", "test_output", "?", "constraint", "c2"));

    run("Test it");

    assertThat(model.results())
        .satisfiesExactly(
            result ->
                assertThat(result)
                    .contains("test_my_spec.py", "```python\ndef test_c1():")
                    .doesNotContain("Here:"),
            result -> assertThat(result).contains("not a Python module"),
            result -> assertThat(result).startsWith("impl_wrong: It rounds to even."),
            result -> assertThat(result).contains("no verdict"));
  }
}

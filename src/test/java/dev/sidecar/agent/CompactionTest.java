package dev.sidecar.agent;

import static dev.sidecar.testing.ScriptedModel.call;
import static dev.sidecar.testing.ScriptedModel.refuse;
import static dev.sidecar.testing.ScriptedModel.say;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.AgentFixture;
import dev.sidecar.testing.ScriptedPerson;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompactionTest extends AgentFixture {
  private static final String OVERFLOW = "the request exceeds the available context size";

  @ParameterizedTest
  @ValueSource(ints = {4096, 8192})
  void aLongTaskFitsTheWindowAndKeepsItsWords(int window) {
    model.window(window);
    for (int i = 0; i < 40; i++) {
      project.write("f" + i + ".txt", stock(i));
      model.then(call("read_file", "path", "f" + i + ".txt"));
    }

    var run = run("Read every file. Never rename the zebra column.");

    assertThat(run.status()).isZero();
    assertThat(model.requests)
        .hasSize(41)
        .allSatisfy(request -> {
          assertThat(request.toString())
              .hasSizeLessThan(window * 4)
              .contains("Read every file. Never rename the zebra column.");
          assertThat(request.findValuesAsString("tool_call_id"))
              .isEqualTo(request.path("messages").findValuesAsString("id"));
        });
    assertThat(model.results().getLast()).contains("entry 39 0 ");
  }

  @Test
  void aRuleInAMessageTooLongToKeepOutlivesManyCompactions() {
    model.window(4096);
    try (var chat = chat(new ScriptedPerson())) {
      chat.submit("Hello.");
      chat.submit("Some background. ".repeat(100) + "Always use tabs in Makefiles. That is all.");
      for (int i = 0; i < 30; i++) {
        model.then(say(stock(i).substring(0, 900)));
        chat.submit(
            "Tell me about shelf "
                + i
                + ", and about what is kept on it at this time of the year.");
      }
    }

    assertThat(model.sideRequests).hasSizeGreaterThan(2);
    assertThat(model.seen(-1))
        .contains("Always use tabs in Makefiles.", "Work is under way.")
        .doesNotContain("Some background");
  }

  @Test
  void anOverflowShrinksTheLargestResultWithoutTheModel() {
    project.write("big.txt", stock(0).repeat(3));
    model.then(
        call("read_file", "path", "notes.txt"),
        call("read_file", "path", "big.txt"),
        refuse(400, OVERFLOW));

    assertThat(run("Go.").status()).isZero();
    assertThat(model.seen(-1).length()).isLessThan(model.seen(-2).length() * 3 / 4);
    assertThat(model.results().getFirst()).contains("alpha");
    assertThat(model.sideRequests).isEmpty();
  }

  @Test
  void anOverflowThatCannotBeMendedIsALimit() {
    model.repeat(9, refuse(400, OVERFLOW));

    assertThat(run("Go.").events("done").getLast().path("outcome").asString()).isEqualTo("limit");
  }

  @Test
  void aMessageLargerThanTheWindowIsRefusedAndNotKept() {
    model.window(4096);
    run("Hello.");

    assertThat(run("word ".repeat(5000), "--continue").err()).contains("window holds 4,096");
    assertThat(run("Shorter.", "--continue").status()).isZero();
    assertThat(model.seen(-1)).doesNotContain("word word");
  }

  @Test
  void aFileMustBeReadAgainAfterCompactionBeforeItIsReplaced() {
    project.write("big.txt", stock(0));
    model
        .serve(project, "\"sidecar.agentMode\": \"autonomous\"")
        .then(call("read_file", "path", "big.txt"));
    try (var chat = chat(new ScriptedPerson())) {
      chat.submit("Read it.");
      chat.submit("/compact");
      model.then(call("write_file", "path", "big.txt", "content", "from memory"));
      chat.submit("Rewrite it.");
    }

    assertThat(model.seen(-1)).contains("read_file big.txt").doesNotContain("entry 0 7 ");
    assertThat(project.read("big.txt")).isEqualTo(stock(0));
  }

  private static String stock(int file) {
    return IntStream.range(0, 150)
        .mapToObj(n -> "entry %d %d of the stock list\n".formatted(file, n))
        .collect(joining());
  }
}

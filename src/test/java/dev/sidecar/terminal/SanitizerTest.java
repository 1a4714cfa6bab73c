package dev.sidecar.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class SanitizerTest {
  private static final String CONTROLLING =
      "[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069]";

  @Provide
  Arbitrary<String> hostile() {
    return Arbitraries.oneOf(
            Arbitraries.of(
                "\033",
                "[",
                "31m",
                "\033[0m",
                "\033]52;c;",
                "\007",
                "\u009b",
                "\r",
                "\n",
                "\u202e",
                "\u200b",
                "😀"),
            Arbitraries.strings().withCharRange('\0', '\u00ff').ofMaxLength(3))
        .list()
        .ofMaxSize(20)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "3", tries = 1000)
  void nothingThatControlsATerminalIsLeft(@ForAll("hostile") String text) {
    assertThat(Sanitizer.clean(text)).doesNotContainPattern(CONTROLLING);
    assertThat(Sanitizer.reveal(text)).doesNotContainPattern(CONTROLLING).doesNotContain("\u200b");
  }

  @Property(seed = "4")
  void cleaningAgainChangesNothing(@ForAll("hostile") String text) {
    assertThat(Sanitizer.clean(Sanitizer.clean(text))).isEqualTo(Sanitizer.clean(text));
  }

  @Test
  void ordinaryTextIsKept() {
    String text = "naïve\t日本語 👩\u200d💻\n";
    assertThat(Sanitizer.clean(text)).isEqualTo(text);
  }

  @Test
  void colourIsDroppedFromOutputButShownInWhatIsApproved() {
    assertThat(Sanitizer.clean("\033[31mred\033[0m\r\n")).isEqualTo("red\n");
    assertThat(Sanitizer.reveal("rm x\r\033[8mls")).isEqualTo("rm x␍␛[8mls");
  }
}

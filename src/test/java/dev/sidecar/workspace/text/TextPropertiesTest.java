package dev.sidecar.workspace.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class TextPropertiesTest {
  private static final List<String> PIECES =
      List.of("a", "b", " ", "\t", "\n", "\r\n", "\r", "é", "😀", "$1", "\\", "“", "1 | ");

  @Property(seed = "11")
  void anyBytesSurviveDecodingAndEncoding(@ForAll @Size(max = 40) byte[] body) {
    for (String mark : List.of("", "efbbbf", "fffe", "feff")) {
      byte[] bytes = HexFormat.of().parseHex(mark + HexFormat.of().formatHex(body));
      TextFile file = TextFile.decode(bytes);
      assertThat(file.encode(file.text())).isEqualTo(bytes);
    }
  }

  @Property(seed = "12")
  void anEditIsLiteralAndKeepsAllAroundIt(@ForAll Random random) throws Exception {
    String head = noise(random);
    String tail = noise(random);
    String inserted = "<" + noise(random).replaceAll("[\r\n]", "") + ">";
    assertThat(new Edit("TARGET", inserted, false, "").applyTo(head + "TARGET" + tail))
        .isEqualTo(head + inserted + tail);
  }

  @Property(seed = "13")
  void twoMatchesAreRefusedUnlessAllAreWanted(@ForAll Random random) throws Exception {
    String text = String.join("TARGET", noise(random), noise(random), noise(random));
    assertThatThrownBy(() -> new Edit("TARGET", "x", false, "").applyTo(text))
        .isInstanceOf(Edit.Refused.class);
    assertThat(new Edit("TARGET", "x", true, "").applyTo(text))
        .isEqualTo(text.replace("TARGET", "x"));
  }

  @Property(seed = "14")
  void aBlockQuotedWithoutItsIndentAndLineEndsGetsThemBack(@ForAll Random random) throws Exception {
    String indent = " ".repeat(2 + 2 * random.nextInt(4));
    String end = random.nextBoolean() ? "\n" : "\r\n";
    String frame = "top\n>first\n>%s\n>last\n".replace(">", indent).replace("\n", end);
    assertThat(
            new Edit("first\nold", "first\nnew\nmore", false, "").applyTo(frame.formatted("old")))
        .isEqualTo(frame.formatted("new" + end + indent + "more"));
  }

  @Property(seed = "15")
  void aMergeWithAnUnchangedOrEqualSideGivesTheOther(@ForAll Random random) {
    String base = noise(random);
    String changed = noise(random);
    assertThat(Merge.of(base, base, changed)).hasValue(changed);
    assertThat(Merge.of(base, changed, base)).hasValue(changed);
    assertThat(Merge.of(base, changed, changed)).hasValue(changed);
  }

  @Property(seed = "16")
  void changesToDifferentLinesAreBothKept(@ForAll Random random) {
    var base = new StringBuilder();
    var sides = List.of(new StringBuilder(), new StringBuilder());
    var both = new StringBuilder();
    for (int i = 0; i < 12; i++) {
      String line = "line " + i + "\n";
      String changed = random.nextBoolean() ? line : ("new " + i + "\n").repeat(random.nextInt(3));
      int side = random.nextInt(2);
      base.append(line);
      sides.get(side).append(changed);
      sides.get(1 - side).append(line);
      both.append(changed);
    }
    assertThat(Merge.of(base.toString(), sides.get(0).toString(), sides.get(1).toString()))
        .hasValue(both.toString());
  }

  @Property(seed = "17")
  void differentChangesToOneLineConflict(@ForAll Random random) {
    String head = noise(random) + "\n";
    String tail = "\n" + noise(random);
    assertThat(Merge.of(head + "BASE" + tail, head + "OURS" + tail, head + "THEIRS" + tail))
        .isEmpty();
  }

  @Property(seed = "18")
  void aMergeDoesNotDependOnWhichSideIsWhich(@ForAll Random random) {
    String base = noise(random);
    String ours = noise(random) + base;
    String theirs = base + noise(random);
    assertThat(Merge.of(base, ours, theirs)).isEqualTo(Merge.of(base, theirs, ours));
  }

  private static String noise(Random random) {
    return random
        .ints(random.nextInt(25), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }
}

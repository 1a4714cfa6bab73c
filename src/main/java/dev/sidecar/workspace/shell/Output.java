package dev.sidecar.workspace.shell;

import dev.sidecar.workspace.text.TextFile;
import java.util.regex.Pattern;

/** What a command printed since it was last asked: both ends, in bounded memory. */
final class Output {
  private static final Pattern ESCAPE_CODE =
      Pattern.compile(
          "\\e(?:\\[[0-?]*+[ -/]*+[@-~]|\\][^\\a\\e\\n]*+(?:\\a|\\e\\\\)?|\\(?[0-~])?|\\x00");

  /** Room for the line that says what was left out. */
  private static final int NOTE = 130;

  private final int kept;
  private final StringBuilder text = new StringBuilder();
  private long dropped;

  /** Keeps at least {@code kept} characters at each end. */
  Output(int kept) {
    this.kept = kept;
  }

  synchronized void append(char[] characters, int count) {
    text.append(characters, 0, count);
    if (text.length() > 4 * kept) {
      dropped += text.length() - 2 * kept;
      text.delete(kept, text.length() - kept);
    }
  }

  /** Removes and returns the text, cut in the middle to at most {@code limit} characters. */
  synchronized String take(int limit) {
    String taken;
    if (dropped == 0 && text.length() <= limit) {
      taken = text.toString();
    } else {
      int room = Math.clamp(limit - NOTE, 0, Math.min(text.length(), kept));
      int head = room / 3; // Errors and summaries come last.
      taken =
          "%s\n[… %d characters left out. To see them, send the output to a file and use grep or read_file …]\n%s"
              .formatted(
                  text.substring(0, head),
                  dropped + text.length() - room,
                  text.substring(text.length() - (room - head)));
    }
    text.setLength(0);
    dropped = 0;
    return TextFile.wellFormed(ESCAPE_CODE.matcher(taken).replaceAll(""))
        .replace("\r\n", "\n")
        .replace('\r', '\n');
  }
}

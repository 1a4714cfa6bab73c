package dev.sidecar.terminal.screen;

/** How text looks. Only the terminal's own sixteen colours are used, so any theme stays legible. */
public enum Style {
  BOLD(1),
  DIM(2),
  ITALIC(3),
  UNDERLINE(4),
  INVERSE(7),
  STRUCK(9),
  RED(31),
  GREEN(32),
  YELLOW(33),
  MAGENTA(35),
  CYAN(36);

  private final int code;

  Style(int code) {
    this.code = code;
  }

  int code() {
    return code;
  }

  boolean isColour() {
    return code >= RED.code;
  }
}

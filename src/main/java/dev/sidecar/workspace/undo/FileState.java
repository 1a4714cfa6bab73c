package dev.sidecar.workspace.undo;

/** What is at a path. */
sealed interface FileState {
  /** The states that have no content. */
  enum Plain implements FileState {
    ABSENT,
    /** A folder, whatever is in it. */
    FOLDER,
    /** Something of which there is no copy: too large, unreadable, or no ordinary file. */
    UNKEPT
  }

  /** A symbolic link. */
  record Link(String target) implements FileState {}

  /**
   * A regular file.
   *
   * @param mode such as {@code rw-r--r--}; empty where it is not known
   */
  record Content(String hash, String mode) implements FileState {}

  default boolean isFile() {
    return !equals(Plain.ABSENT) && !equals(Plain.FOLDER);
  }

  /** Whether the two differ in nothing but their mode. */
  default boolean holdsSameAs(FileState other) {
    return (this instanceof Content one && other instanceof Content two)
        ? one.hash().equals(two.hash())
        : equals(other);
  }

  default String encode() {
    return switch (this) {
      case Plain.ABSENT -> "absent";
      case Plain.FOLDER -> "folder";
      case Plain.UNKEPT -> "unkept";
      case Link link -> "link " + link.target();
      case Content content -> "file " + content.hash() + " " + content.mode();
    };
  }

  /** The reverse of {@link #encode}; any other text is an {@link IllegalArgumentException}. */
  static FileState decode(String text) {
    String[] words = text.split(" ", 3);
    if (words[0].equals("link") && words.length > 1) {
      return new Link(text.substring("link ".length()));
    }
    if (words[0].equals("file") && words.length == 3 && words[1].length() == 64) {
      return new Content(words[1], words[2]);
    }
    return switch (text) {
      case "absent" -> Plain.ABSENT;
      case "folder" -> Plain.FOLDER;
      case "unkept" -> Plain.UNKEPT;
      default -> throw new IllegalArgumentException(text);
    };
  }
}

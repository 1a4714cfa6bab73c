package dev.sidecar.agent.intent;

import java.util.Optional;

/**
 * What a request is taken to ask for.
 *
 * @param newFile one that it names, which is not there yet and has to be written
 */
public record Intent(Wording wording, Wish wish, Optional<String> newFile) {
  /** The kinds of thing that a model can tell apart in a request. */
  public enum Wish {
    /** To change what is there. */
    MEND,
    ADD,
    COMMAND,
    /** Also stands where the model was not asked. */
    WORDS
  }

  public static Intent byWording(Wording wording) {
    return new Intent(wording, Wish.WORDS, Optional.empty());
  }

  /** It counts only if the turn is about files: "write a haiku" is an order too. */
  public boolean asksForAChange() {
    return wording.asksForAChange() || wish == Wish.MEND || wish == Wish.ADD;
  }

  public boolean mendsTheProject() {
    return wish == Wish.MEND && !wording.holdsCode();
  }

  public Optional<String> fileToWrite() {
    return wording.fileToWrite().or(() -> newFile);
  }

  /** Whether the file to write is for something that has to be found out first. */
  public boolean asksToRecord() {
    return wording.asksToRecord() || newFile.filter(FileNames::isPlainText).isPresent();
  }
}

package dev.sidecar.acp;

import static dev.sidecar.testing.ScriptedModel.call;
import static dev.sidecar.testing.ScriptedModel.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sidecar.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UnsavedBuffersTest extends EditorFixture {
  private static final ScriptedModel.Line EDIT =
      call("edit_file", "path", "a.txt", "search", "one", "replace", "1");

  @BeforeEach
  void openAFile() throws Exception {
    restart("--mode", "autonomous");
    sandbox.write("a.txt", "one\n");
  }

  @Test
  void anEditKeepsUnsavedTextAndUndoReturnsToIt() {
    sandbox.write("a.txt", "\uFEFFone\r\n");
    editor.buffers.put(path("a.txt"), "one\ntyped\n");
    model.then(call("read_file", "path", "a.txt"), EDIT);
    editor.open(FakeEditor.BUFFERS);

    editor.prompt("Change it.");

    assertThat(model.results().getFirst()).contains("typed");
    assertThat(sandbox.read("a.txt")).isEqualTo("\uFEFF1\r\ntyped\r\n");
    assertThat(editor.buffers.get(path("a.txt"))).isEqualTo("1\r\ntyped\r\n");
    editor.prompt("/undo");
    assertThat(sandbox.read("a.txt")).isEqualTo("\uFEFFone\r\ntyped\r\n");
  }

  @Test
  void aCleanBufferThatLagsIsNotTakenForUnsavedText() {
    editor.buffers.put(path("a.txt"), "one");
    model.then(EDIT, call("edit_file", "path", "a.txt", "search", "1", "replace", "1!"));
    editor.open(FakeEditor.BUFFERS);

    editor.prompt("Change it.");

    assertThat(sandbox.read("a.txt")).isEqualTo("1!\n");
    assertThat(editor.requests("fs/write_text_file")).isEmpty();
  }

  @Test
  void aFolderOpenedThroughALinkIsAskedForByThatName() throws IOException {
    Path link = Files.createSymbolicLink(sandbox.home().resolve("link"), sandbox.root());
    editor.buffers.put(link.resolve("a.txt").toString(), "one\ntyped\n");
    model.then(EDIT);
    editor.open(FakeEditor.BUFFERS);
    editor.session =
        editor
            .call("session/new", editor.folder().put("cwd", link.toString()))
            .at("/result/sessionId")
            .asString();

    editor.prompt("Change it.");

    assertThat(sandbox.read("a.txt")).isEqualTo("1\ntyped\n");
  }

  @Test
  void anEmptyBufferIsNeverSavedOverAFile() {
    editor.buffers.put(path("a.txt"), "");
    model.then(call("write_file", "path", "a.txt", "content", "x"));
    editor.open(FakeEditor.BUFFERS);

    editor.prompt("Replace it.");

    assertThat(model.results().getLast()).contains("shows it empty");
    assertThat(sandbox.read("a.txt")).isEqualTo("one\n");
  }

  @Test
  void typingDuringAnApprovalStopsTheWrite() throws Exception {
    restart();
    editor.buffers.put(path("a.txt"), "one\n");
    editor.onMessage =
        message -> {
          if (message.at("/params/options").isArray()) {
            editor.buffers.put(path("a.txt"), "one\ntyped\n");
          }
        };
    editor.answers.add("Allow");
    model.then(EDIT);
    editor.open(FakeEditor.BUFFERS);

    editor.prompt("Change it.");

    assertUntouched("one\n", "changed in the meantime");
  }

  @Test
  void aFileThatChangedOnBothSidesIsLeftAlone() {
    editor.buffers.put(path("a.txt"), "one\ntyped\n");
    model.then(
        call("read_file", "path", "a.txt"),
        EDIT.after(() -> sandbox.write("a.txt", "one\npulled\n")));
    editor.open(FakeEditor.BUFFERS);

    editor.prompt("Change it.");

    assertUntouched("one\npulled\n", "changed on disk too");
  }

  @Test
  void unsavedTextIsNeverDeletedOrLeftBehind() {
    editor.buffers.put(path("a.txt"), "one\ntyped\n");
    editor.buffers.put(path("new.txt"), "draft");
    model.then(
        EDIT,
        call("delete_file", "path", "a.txt"),
        call("write_file", "path", "new.txt", "content", "x"),
        say("I could not."));
    editor.open("{\"fs\": {\"readTextFile\": true}}");

    editor.prompt("Change it.");

    assertThat(model.results()).hasSize(3).allMatch(result -> result.contains("unsaved text"));
    assertThat(sandbox.has("new.txt")).isFalse();
    assertUntouched("one\n", "unsaved text");
  }

  private void assertUntouched(String disk, String reason) {
    assertThat(model.results().getLast()).contains(reason);
    assertThat(sandbox.read("a.txt")).isEqualTo(disk);
    assertThat(editor.buffers.get(path("a.txt"))).isEqualTo("one\ntyped\n");
  }
}

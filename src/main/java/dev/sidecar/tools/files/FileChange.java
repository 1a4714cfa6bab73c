package dev.sidecar.tools.files;

import dev.sidecar.agent.Action;
import dev.sidecar.agent.ToolException;
import dev.sidecar.agent.ToolResult;
import dev.sidecar.base.AtomicFiles;
import dev.sidecar.base.Texts;
import dev.sidecar.permissions.Access;
import dev.sidecar.tools.paths.PathArgument;
import dev.sidecar.workspace.ProjectPath;
import dev.sidecar.workspace.text.Diff;
import dev.sidecar.workspace.text.TextFile;
import dev.sidecar.workspace.undo.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one path by which tools write a file. The change is worked out once, so what was previewed is
 * what is written, and only over the content that it was worked out from.
 */
final class FileChange {
  /** Works out a file's new content. */
  @FunctionalInterface
  interface Rewrite {
    /** {@code current} is null where there is no file yet. */
    byte[] apply(byte @Nullable [] current) throws ToolException;
  }

  /** What the model is told once the change is made. */
  @FunctionalInterface
  interface Report {
    String describe(boolean created, Diff diff);
  }

  private static final class Plan {
    final byte @Nullable [] before;
    final byte[] after;
    final Diff diff;

    Plan(byte @Nullable [] before, byte[] after) {
      this.before = before;
      this.after = after;
      diff =
          new Diff(
              before == null ? "" : TextFile.decode(before).text(), TextFile.decode(after).text());
    }
  }

  private final PathArgument file;
  private final ReadLedger ledger;
  private final History history;
  private final Rewrite rewrite;
  private @Nullable Plan plan;

  FileChange(PathArgument file, ReadLedger ledger, History history, Rewrite rewrite) {
    this.file = file;
    this.ledger = ledger;
    this.history = history;
    this.rewrite = rewrite;
  }

  Action action(Report report) {
    ProjectPath path = file.path();
    return new Action(
        path.shown(),
        List.of(new Access.Write(path)),
        () -> plan().diff.unified(path.shown()),
        context -> write(report, context.resultLimit()));
  }

  /** Refuses folders, and the pipes and devices that would block a read. */
  static void requireRegular(ProjectPath path) throws ToolException {
    if (Files.isDirectory(path.real())) {
      throw new ToolException(path + " is a folder. Use list_directory to see the files in it.");
    }
    if (!Files.isRegularFile(path.real())) {
      throw new ToolException(path + " is not a regular file. Choose another path.");
    }
  }

  /** Looks at the mode too, because the superuser may write anything. */
  static void requireWritable(ProjectPath path) throws ToolException, IOException {
    var posix = Files.getFileAttributeView(path.real(), PosixFileAttributeView.class);
    if (!Files.isWritable(path.real())
        || (posix != null
            && Collections.disjoint(
                posix.readAttributes().permissions(),
                Set.of(PosixFilePermission.OWNER_WRITE, PosixFilePermission.GROUP_WRITE)))) {
      throw new ToolException(path + " is read-only. Ask the user whether it may be changed.");
    }
  }

  private Plan plan() throws ToolException, IOException {
    if (plan == null) {
      byte[] before = current();
      byte[] after = rewrite.apply(before);
      if (Arrays.equals(before, after)) {
        throw new ToolException(
            "Nothing changed: %s already has exactly this text. Send different text, or go on to the next step."
                .formatted(file.path()));
      }
      if (after.length > TextFile.MAX_BYTES) {
        throw tooLarge();
      }
      MaskedText.refuseNewMarker(
          before == null ? "" : TextFile.decode(before).text(), TextFile.decode(after).text());
      plan = new Plan(before, after);
    }
    return plan;
  }

  private ToolResult write(Report report, int limit) throws ToolException, IOException {
    Plan change = plan();
    ProjectPath path = file.path();
    requireUnchanged(change);
    boolean knowsAll =
        change.before == null || ledger.view(path.real(), change.before) == ReadLedger.View.WHOLE;
    history.willWrite(path, change.after);
    requireUnchanged(change); // Again: journalling waits for the disk.
    AtomicFiles.write(path.real(), change.after);
    ledger.wrote(path.real(), change.after, knowsAll);
    String text = report.describe(change.before == null, change.diff);
    return new ToolResult(
        false,
        Texts.headAndTail(text, Math.min(limit / 2, 1500)),
        change.diff.summary(),
        change.diff.unified(path.shown()));
  }

  private void requireUnchanged(Plan change) throws ToolException, IOException {
    if (!Arrays.equals(current(), change.before)) {
      throw new ToolException(
          file.path()
              + " changed in the meantime, so nothing was written. Read it again, then retry.");
    }
  }

  private byte @Nullable [] current() throws ToolException, IOException {
    ProjectPath path = file.confirmed();
    if (!Files.exists(path.real())) {
      Path parent = path.real().getParent();
      while (parent != null && !Files.exists(parent)) {
        parent = parent.getParent();
      }
      if (parent != null && !Files.isDirectory(parent)) {
        throw new ToolException(
            parent.getFileName() + " is a file, not a folder. Choose another path.");
      }
      return null;
    }
    requireRegular(path);
    requireWritable(path);
    if (Files.size(path.real()) > TextFile.MAX_BYTES) {
      throw tooLarge();
    }
    return Files.readAllBytes(path.real());
  }

  private ToolException tooLarge() {
    return new ToolException(
        "%s is past the limit of %d MiB for file tools. Change it with run_command."
            .formatted(file.path(), TextFile.MAX_BYTES >> 20));
  }
}

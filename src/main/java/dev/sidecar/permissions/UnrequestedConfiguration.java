package dev.sidecar.permissions;

import dev.sidecar.base.Resources;
import dev.sidecar.workspace.ProjectPath;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Asks before a change to the project's configuration that the user's request does not call for.
 */
public final class UnrequestedConfiguration implements Restriction {
  private static final Pattern CLAUSE_END = Pattern.compile("[.!?](?:\\s|$)|[;\\n]|\\bbut\\b");

  /** How far from a mention, in characters, a word can still negate it. */
  private static final int REACH = 60;

  private final List<String> clauses;

  private enum Wish {
    UNSAID,
    WANTED,
    UNWANTED
  }

  /** In a class of its own, so that a turn which writes nothing does not load it. */
  private static final class Table {
    static final JsonNode JSON = Resources.json(Restriction.class, "configuration.json");

    static String regex(JsonNode parent, String name) {
      return parent.required(name).asString();
    }
  }

  public UnrequestedConfiguration(String request) {
    clauses = List.of(CLAUSE_END.split(request.toLowerCase(Locale.ROOT).replace('’', '\''), -1));
  }

  @Override
  public Decision judge(String tool, List<Access> accesses) {
    return Restriction.askingAbout(access ->
            access instanceof Access.Write write ? objection(write.path()) : Optional.empty())
        .judge(tool, accesses);
  }

  private Optional<String> objection(ProjectPath path) {
    String name = String.valueOf(path.real().getFileName()).toLowerCase(Locale.ROOT);
    return Table.JSON
        .required("kinds")
        .valueStream()
        .filter(kind -> name.matches(Table.regex(kind, "files")))
        .findFirst()
        .filter(kind -> !isRequested(name, kind, Files.notExists(path.real())))
        .map(kind ->
            "%s configures %s, and your request does not ask for a change there."
                .formatted(path, Table.regex(kind, "configures")));
  }

  /** What is said of the file outranks what is said of its kind. */
  private boolean isRequested(String name, JsonNode kind, boolean isNew) {
    return Stream.of(
                Pattern.quote(name.replaceFirst("^\\.", "")),
                Table.regex(kind, "words"),
                Table.regex(Table.JSON, "anyKind"),
                isNew ? Table.regex(Table.JSON, "newProject") : "(?!)")
            .map(this::wishAbout)
            .filter(wish -> wish != Wish.UNSAID)
            .findFirst()
            .orElse(Wish.UNSAID)
        == Wish.WANTED;
  }

  private Wish wishAbout(String subject) {
    Pattern mention = Pattern.compile("(?<![a-z])(?:" + subject + ")(?![a-z])");
    Pattern before = Pattern.compile(Table.regex(Table.JSON, "negatedBy"));
    Pattern after = Pattern.compile(Table.regex(Table.JSON, "negatedAfter"));
    Wish wish = Wish.UNSAID;
    for (String clause : clauses) {
      for (Matcher found = mention.matcher(clause); found.find(); wish = Wish.WANTED) {
        int end = Math.min(clause.length(), found.end() + REACH);
        if (before
                .matcher(clause.substring(Math.max(0, found.start() - REACH), found.start()))
                .find()
            || after.matcher(clause.substring(found.end(), end)).find()) {
          return Wish.UNWANTED;
        }
      }
    }
    return wish;
  }
}

package dev.sidecar.permissions;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The only tools that may run, besides {@code describe_tool}.
 *
 * @param source starts a sentence that names where the list comes from
 * @param commands if not empty, {@code run_command} runs only commands that start with one of these
 */
public record Allowlist(String source, Set<String> tools, List<String> commands)
    implements Restriction {
  @Override
  public Decision judge(String tool, List<Access> accesses) {
    boolean usesShell =
        tool.equals(Access.ActsAs.SHELL.tool()) || accesses.contains(Access.ActsAs.SHELL);
    if (!tool.equals("describe_tool") && !tools.contains(tool)) {
      return new Decision.Deny(
          "%s allows only: %s."
              .formatted(
                  source, tools.isEmpty() ? "replies" : String.join(", ", new TreeSet<>(tools))));
    }
    if (usesShell && !tools.contains(Access.ActsAs.SHELL.tool())) {
      return new Decision.Deny(
          "%s allows no command of your own. Call %s without one.".formatted(source, tool));
    }
    if (usesShell && !commands.isEmpty() && !accesses.stream().allMatch(this::isListed)) {
      return new Decision.Deny(
          "%s allows only these commands, with no redirection: %s."
              .formatted(source, String.join(", ", commands)));
    }
    return new Decision.Allow();
  }

  private boolean isListed(Access access) {
    return !(access instanceof Access.Part(List<String> words))
        || commands.stream()
            .anyMatch(start -> (String.join(" ", words) + " ").startsWith(start + " "));
  }
}

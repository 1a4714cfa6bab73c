package dev.sidecar.workspace.analysis;

import dev.sidecar.base.Environment;
import dev.sidecar.syntax.Syntax;
import dev.sidecar.workspace.Workspace;
import dev.sidecar.workspace.undo.Coverage;
import java.nio.file.Path;
import java.util.Map;

/**
 * Judges a command line by its parts. It sees the line and the programs in its tables, not what a
 * script or any other program does inside.
 */
public record CommandAnalysis(
    Workspace workspace, Environment environment, Syntax syntax, Coverage coverage) {

  /** {@code variables} are those that the shell would start with. */
  public Findings of(String line, Path folder, Map<String, String> variables) {
    var findings = new Findings();
    var targets = new Targets(workspace, environment, findings);
    var files = new FileEffects(targets, new Deletions(targets, coverage, findings), findings);
    var git = new GitEffects(environment, targets, files, findings, line);
    var risky = new RiskyCommands(targets, findings);
    var state = new ShellState(folder, variables);
    new Script(syntax, state, findings, new Launchers(state, git, files, risky, findings))
        .run(line);
    return findings;
  }
}

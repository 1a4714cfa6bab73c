package dev.sidecar.tools.index;

import dev.sidecar.agent.Tool;
import dev.sidecar.config.Configuration;
import dev.sidecar.config.Settings;
import dev.sidecar.index.CodeIndex;
import dev.sidecar.workspace.Workspace;
import java.util.stream.Stream;

/** The tools that know the project's structure, as far as the settings allow them. */
public final class IndexTools {
  private IndexTools() {}

  public static Stream<Tool> of(Workspace workspace, CodeIndex index, Configuration configuration) {
    return Stream.concat(
        index.isEnabled()
            ? Stream.of(
                new SearchCode(workspace, index, configuration),
                new AnalyzeImpact(workspace, index),
                new FindReferences(workspace, index),
                new QueryCodeGraph(workspace, index))
            : Stream.<Tool>empty(),
        configuration.get(Settings.MONOREPO_ENABLED)
            ? Stream.of(new MonorepoPackages(workspace))
            : Stream.<Tool>empty());
  }
}

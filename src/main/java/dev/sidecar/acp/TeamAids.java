package dev.sidecar.acp;

import dev.sidecar.base.Json;
import dev.sidecar.base.Texts;
import dev.sidecar.base.UserException;
import dev.sidecar.commands.Chat;
import dev.sidecar.parallel.Question;
import dev.sidecar.parallel.Result;
import dev.sidecar.parallel.Run;
import dev.sidecar.rpc.Params;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** The requests and events behind a dashboard of agents. */
final class TeamAids {
  private final Chat chat;

  TeamAids(Chat chat, Editor editor) {
    this.chat = chat;
    if (editor.isSidecars()) {
      var report = new Throttle(() -> editor.event(OwnEvents.typed("runs").set("runs", runs())));
      chat.team().runs().observe(_ -> report.ask());
    }
  }

  JsonNode output(Params params) {
    return Json.object().put("text", run(params).output());
  }

  JsonNode stop(Params params) {
    run(params).stop();
    return Json.object();
  }

  JsonNode answer(Params params) throws InterruptedException {
    Run run = run(params);
    Optional<Question> question = run.question();
    if (question.isPresent()) {
      question.get().putTo(chat.session().frontend(), run.label());
    }
    return Json.object();
  }

  JsonNode facets() {
    ArrayNode facets = Json.array();
    chat.team()
        .facets()
        .all()
        .forEach(facet ->
            facets
                .addObject()
                .put("id", facet.id())
                .put("name", facet.displayName())
                .put("writes", facet.mayWrite()));
    return Json.object().set("facets", facets);
  }

  JsonNode unsaved(Params params) {
    chat.team()
        .saves()
        .setUnsaved(params.objects("files").stream().map(file -> file.path("path")).toList());
    return Json.object();
  }

  private ArrayNode runs() {
    ArrayNode runs = Json.array();
    for (Run run : chat.team().runs().all()) {
      runs.addObject()
          .put("id", run.id())
          .put("label", run.label())
          .put("task", Texts.oneLine(run.task(), 300))
          .put("state", run.state().name().toLowerCase(Locale.ROOT))
          .put("status", run.status())
          .put("asks", run.question().isPresent())
          .put("finished", run.result().filter(Result::finished).isPresent());
    }
    return runs;
  }

  private Run run(Params params) {
    return chat.team()
        .runs()
        .find(params.integer("id"))
        .orElseThrow(() -> new UserException("That agent is no longer listed."));
  }
}

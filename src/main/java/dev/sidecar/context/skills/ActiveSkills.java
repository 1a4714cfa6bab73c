package dev.sidecar.context.skills;

import dev.sidecar.permissions.Access;
import dev.sidecar.permissions.Decision;
import dev.sidecar.permissions.Restriction;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The skills in force during a turn. One that the model loads binds it from then on. */
public final class ActiveSkills implements Restriction {
  private final List<Skill> skills = new CopyOnWriteArrayList<>();

  public void add(Skill skill) {
    skills.add(skill);
  }

  public void clear() {
    skills.clear();
  }

  public List<Skill> list() {
    return List.copyOf(skills);
  }

  @Override
  public Decision judge(String tool, List<Access> accesses) {
    return skills.stream()
        .flatMap(skill -> skill.terms().tools().stream())
        .map(allowlist -> allowlist.judge(tool, accesses))
        .filter(Decision.Deny.class::isInstance)
        .findFirst()
        .orElse(new Decision.Allow());
  }
}

package dev.headroom.bridge.advise;

import dev.headroom.bridge.plan.Change;
import dev.headroom.bridge.plan.Scenario;
import dev.headroom.bridge.plan.SiteChange;
import dev.headroom.data.user.Words;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A change that could be advised.
 *
 * @param summary what to do, as an imperative that begins in lower case
 * @param caveats sentences on what a replay does not show of it
 * @param raisesLimit whether it lets one user or account hold more
 */
record Step(
    Scenario scenario,
    String summary,
    Lines apply,
    Lines undo,
    long addedGpus,
    boolean raisesLimit,
    List<String> caveats) {

  static Step of(Change change, String summary, Lines apply, Lines undo) {
    return new Step(new Scenario(change.parts()), summary, apply, undo, 0, false, List.of());
  }

  /** What {@code plan --set KEY=VALUE} changes. */
  static Change setting(String key, Object value) {
    return new SiteChange.Setting("set " + key + "=" + value, key, value.toString());
  }

  static <T> List<T> union(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).distinct().toList();
  }

  Step adding(long gpus) {
    return new Step(scenario, summary, apply, undo, gpus, raisesLimit, caveats);
  }

  Step raisingLimit() {
    return new Step(scenario, summary, apply, undo, addedGpus, true, caveats);
  }

  Step withCaveat(String caveat) {
    return new Step(
        scenario, summary, apply, undo, addedGpus, raisesLimit, union(caveats, List.of(caveat)));
  }

  Step saying(String otherSummary) {
    return new Step(scenario, otherSummary, apply, undo, addedGpus, raisesLimit, caveats);
  }

  /** Both at once. They are undone in the other order. */
  Step plus(Step other) {
    return new Step(
        new Scenario(union(scenario.changes(), other.scenario.changes())),
        summary + ", and " + other.summary,
        apply.plus(other.apply),
        other.undo.plus(undo),
        addedGpus + other.addedGpus,
        raisesLimit || other.raisesLimit,
        union(caveats, other.caveats));
  }

  /** Whether it sets one thing in two ways, as the sum of two steps may. */
  boolean contradictsItself() {
    return scenario.changes().stream()
            .map(
                change ->
                    change instanceof SiteChange.Setting setting ? setting.key() : change.option())
            .distinct()
            .count()
        < scenario.changes().size();
  }

  /** As options of {@code plan}, quoted for a shell. */
  String options() {
    return scenario.changes().stream()
        .map(change -> option(change.option(), change.value()))
        .collect(Collectors.joining(" "));
  }

  static String option(String name, String value) {
    return name + (value.startsWith("-") ? "=" : " ") + Words.shellWord(value);
  }
}

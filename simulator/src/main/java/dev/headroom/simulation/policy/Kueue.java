package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.kueue.KueuePolicy;
import java.util.List;
import java.util.Set;

/**
 * Kueue's scheduler. Where no ClusterQueues are known, the pool is a single one, in which all jobs
 * have one priority.
 */
final class Kueue {

  private static final Setting STRICT = new Setting("strict", Setting.Kind.SWITCH, "false");

  static final PolicyType TYPE =
      new PolicyType(
          "kueue",
          Order.ARRIVAL,
          Set.of(PolicyType.Trait.RUNS_COHORTS),
          List.of(STRICT),
          Kueue::create);

  private Kueue() {}

  private static Policy create(Engine engine, Settings settings) {
    if (engine.source().rules().cohorts().queues().isEmpty()) {
      return (settings.isOn(STRICT) ? InOrderPolicy.FCFS : GreedyPolicy.FIRST_FIT)
          .factory()
          .create(engine, settings);
    }
    return new KueuePolicy(
        engine, settings.values().containsKey(STRICT.key()) ? settings.isOn(STRICT) : null);
  }
}

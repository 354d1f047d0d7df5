package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Policy;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Slurm's sched/backfill under priority/multifactor. The defaults are those of slurm.conf(5). */
final class Slurm {
  private static final Setting WINDOW =
      new Setting(BackfillPolicy.WINDOW, Setting.Kind.TIME, "24h");
  private static final Setting DEPTH = new Setting(BackfillPolicy.DEPTH, Setting.Kind.COUNT, "500");
  private static final Setting ARRAY_DEPTH = new Setting("array-depth", Setting.Kind.COUNT, "20");
  private static final Setting BACKFILL = new Setting("backfill", Setting.Kind.SWITCH, "true");
  private static final Setting YOUNGEST_FIRST =
      new Setting("youngest-first", Setting.Kind.SWITCH, "false");

  static final PolicyType TYPE =
      new PolicyType(
          "slurm",
          Order.PRIORITY,
          Set.of(PolicyType.Trait.PLANS_BY_LIMITS, PolicyType.Trait.RUNS_A_SITE),
          Stream.of(
                  List.of(WINDOW, DEPTH),
                  Priority.SETTINGS,
                  List.of(ARRAY_DEPTH, BACKFILL, YOUNGEST_FIRST))
              .flatMap(List::stream)
              .toList(),
          Slurm::create);

  private Slurm() {}

  private static Policy create(Engine engine, Settings settings) {
    BackfillPolicy.Reach reach =
        new BackfillPolicy.Reach(
            settings.ticks(WINDOW),
            settings.isOn(BACKFILL) ? settings.count(DEPTH) : 0,
            settings.count(ARRAY_DEPTH),
            true);
    Priority priority = new Priority(engine, settings, /* asSlurm= */ true);
    return engine
        .nodes()
        .filter(SlurmOnNodes::suits)
        .<Policy>map(
            nodes ->
                new SlurmOnNodes(engine, nodes, reach, priority, settings.isOn(YOUNGEST_FIRST)))
        .orElseGet(() -> new BackfillPolicy(engine, reach, Integer.MAX_VALUE, priority));
  }
}

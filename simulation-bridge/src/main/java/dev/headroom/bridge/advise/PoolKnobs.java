package dev.headroom.bridge.advise;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.plan.Change;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.simulation.policy.EasyOrder;
import dev.headroom.simulation.policy.PolicySpec;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;

/** What can be tried on any pool: more GPUs, and other schedulers. */
final class PoolKnobs {

  private PoolKnobs() {}

  /** Takes the GPUs that are bought at a time. */
  static Knob moreGpus(PoolRow pool, long node, Resource resource) {
    return Knob.of(
        NodeKnobs.PURCHASES.stream()
            .map(share -> (long) Math.ceil(share * pool.capacityGpus() / (double) node) * node)
            .map(
                more -> {
                  long milliGpus = pool.capacityMilliGpus() + more * JobRow.MILLI;
                  return Step.of(
                          new Change.Capacity(
                              "gpus "
                                  + BigDecimal.valueOf(milliGpus, 3)
                                      .stripTrailingZeros()
                                      .toPlainString(),
                              milliGpus),
                          "add " + resource.amount((double) more),
                          Lines.NONE,
                          Lines.NONE)
                      .adding(more);
                }));
  }

  /** None preempts, since a log does not tell what that would cost its jobs. */
  static Knob otherSchedulers(PolicySpec today, boolean hasTimeLimits) {
    Map<PolicySpec, String> schedulers = new LinkedHashMap<>();
    schedulers.put(PolicySpec.EASY, "backfill in order of arrival");
    schedulers.put(EasyOrder.LARGEST.policy(), "backfill with the largest job first");
    if (hasTimeLimits) {
      schedulers.put(EasyOrder.SMALLEST.policy(), "backfill with the smallest job first");
      schedulers.put(
          EasyOrder.EXPANSION.policy(),
          "backfill with the job first that has waited longest for its time limit");
      schedulers.put(
          PolicySpec.parse("srpt-np"),
          "start the job with the shortest time limit first, with no reservation");
    }
    schedulers.put(PolicySpec.FIRST_FIT, "start every job that fits, with no reservation");
    schedulers.put(PolicySpec.FCFS, "start jobs strictly in order of arrival");
    schedulers.remove(today);
    return Knob.of(
        schedulers.entrySet().stream()
            .map(
                other ->
                    Step.of(
                            new Change.OtherPolicy("try " + other.getKey(), other.getKey()),
                            other.getValue(),
                            Lines.NONE,
                            Lines.NONE)
                        .withCaveat(
                            "This is measured against "
                                + today
                                + ", which stands for today's scheduler. With the site's own files,"
                                + " the advice names its settings."))
            .map(
                step ->
                    hasTimeLimits
                        ? step
                        : step.withCaveat(
                            "The log has no time limits, so the scheduler was told each job's exact"
                                + " length. That flatters backfilling.")));
  }
}

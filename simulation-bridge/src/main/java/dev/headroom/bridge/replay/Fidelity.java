package dev.headroom.bridge.replay;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.data.table.Millis;
import dev.headroom.simulation.hardware.Hardware;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Timetable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Holds one replay at the real capacity against the waits that the log recorded. */
public record Fidelity(PoolRow pool, PolicySpec policy, Holds holds, Estimates estimates) {

  /** Added to both sides, so that waits of seconds and of minutes count as alike. */
  private static final double SLACK_SECONDS = 600;

  private static final int FEWEST_JOBS_FOR_A_GAP = 30;

  /** None if the log has no wait for any job. */
  public List<FidelityRow> rows(
      PoolJobs all, long restartCostMillis, AccountCaps caps, Hardware hardware) {
    ReplayPool replayed =
        new ReplayPool(all, pool.capacityMilliGpus(), estimates, holds, caps, hardware);
    PoolJobs jobs = replayed.jobs();
    if (jobs.indexes().noneMatch(job -> jobs.recordedWait(job) >= 0)) {
      return List.of();
    }
    Timetable timetable = replayed.schedule(policy, restartCostMillis);
    // On nodes, a delay also holds what slow cards and loading cost, which is no waiting.
    IntToLongFunction waits =
        job ->
            replayed.runsOnNodes(policy) && timetable.preemptions(job) == 0
                ? timetable.firstStart(job) - jobs.submit(job)
                : Math.max(0, jobs.delay(job, timetable.end(job)));
    long capacity = pool.capacityMilliGpus();
    List<FidelityRow> rows = new ArrayList<>();
    for (Band band : Band.values()) {
      row(band.label(), job -> Band.of(jobs.milliGpus(job), capacity) == band, jobs, waits, null)
          .ifPresent(rows::add);
    }
    Double gap =
        rows.stream()
            .filter(row -> row.jobs() >= FEWEST_JOBS_FOR_A_GAP)
            .map(row -> Math.max(row.factor(), 1 / row.factor()))
            .max(Double::compare)
            .orElse(null);
    rows.add(0, row(Band.ALL, job -> true, jobs, waits, gap).orElseThrow());
    return rows;
  }

  /** How many times as long a replayed wait is as the recorded one. Both are in seconds. */
  public static double factor(double replayed, double recorded) {
    return (replayed + SLACK_SECONDS) / (recorded + SLACK_SECONDS);
  }

  private Optional<FidelityRow> row(
      String band,
      IntPredicate inBand,
      PoolJobs jobs,
      IntToLongFunction waits,
      @Nullable Double gap) {
    int[] members =
        jobs.indexes().filter(job -> jobs.recordedWait(job) >= 0 && inBand.test(job)).toArray();
    if (members.length == 0) {
      return Optional.empty();
    }
    double recorded = ninetieth(members, jobs::recordedWait);
    double replayed = ninetieth(members, waits);
    return Optional.of(
        new FidelityRow(
            pool.trace(),
            pool.pool(),
            policy.toString(),
            holds,
            band,
            members.length,
            recorded,
            replayed,
            factor(replayed, recorded),
            gap,
            estimates));
  }

  private static double ninetieth(int[] members, IntToLongFunction millis) {
    long[] values = Arrays.stream(members).mapToLong(millis).toArray();
    Arrays.sort(values);
    return Millis.toSeconds(values[(int) ((90L * values.length + 99) / 100) - 1]);
  }
}

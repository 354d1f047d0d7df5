package dev.headroom.bridge.replay;

import dev.headroom.analysis.waits.Band;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** Holds one replay at the real capacity against the waits that the log recorded. */
public record Fidelity(PoolKey pool, PolicySpec policy, Holds holds, Estimates estimates) {
  /** Added to both sides, so that waits of seconds and of minutes count as alike. */
  private static final double SLACK_SECONDS = 600;

  /** How many times as long a replayed wait is as the recorded one. Both are in seconds. */
  public static double factor(double replayed, double recorded) {
    return (replayed + SLACK_SECONDS) / (recorded + SLACK_SECONDS);
  }

  /** The other way: the wait that has this factor against another. */
  public static double waitAt(double factor, double seconds) {
    return factor * (seconds + SLACK_SECONDS) - SLACK_SECONDS;
  }

  /** A factor or its inverse, whichever is 1 or more. */
  public static double miss(double factor) {
    return Math.max(factor, 1 / factor);
  }

  /** The 90th percentile of some jobs' times, in seconds. */
  public static double ninetieth(int[] jobs, IntToLongFunction millis) {
    return DelayCounts.of(Arrays.stream(jobs).mapToLong(millis)).percentileSeconds(90);
  }

  /** The rows of one replay, with its gap in the row of all bands. */
  public static List<FidelityRow> withGap(List<FidelityRow> rows) {
    Double gap =
        rows.stream()
            .filter(row -> !row.isOfAllBands() && row.jobs() >= FidelityRow.FEWEST_JOBS_FOR_A_GAP)
            .map(FidelityRow::miss)
            .max(Double::compare)
            .orElse(null);
    return rows.stream().map(row -> row.isOfAllBands() ? row.withGap(gap) : row).toList();
  }

  /** Takes the two 90th percentiles in seconds. */
  public FidelityRow row(String band, long jobs, double recorded, double replayed) {
    return new FidelityRow(
        pool.trace(),
        pool.pool(),
        policy.toString(),
        holds,
        band,
        jobs,
        recorded,
        replayed,
        factor(replayed, recorded),
        null,
        estimates);
  }

  /** None if the log has no wait for any job. */
  List<FidelityRow> rows(Replay replayed, Schedule schedule, int[] ofPool, long capacity) {
    JobTable jobs = replayed.jobs();
    IntToLongFunction waits = replayed.waits(policy, schedule);

    Map<String, IntPredicate> groups = new LinkedHashMap<>(Map.of(Band.ALL, job -> true));
    for (Band band : Band.values()) {
      groups.put(band.label(), job -> Band.of(jobs.milliGpus(job), capacity) == band);
    }
    List<FidelityRow> rows = new ArrayList<>();
    groups.forEach(
        (band, inBand) -> {
          int[] own =
              Arrays.stream(ofPool)
                  .filter(job -> jobs.recordedWait(job) >= 0)
                  .filter(inBand)
                  .toArray();
          if (own.length > 0) {
            rows.add(
                row(band, own.length, ninetieth(own, jobs::recordedWait), ninetieth(own, waits)));
          }
        });
    return withGap(rows);
  }
}

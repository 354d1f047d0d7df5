package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.Fidelity;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.Statistic;
import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Hides the recorded waits of every fourth large job, and predicts them as those of new jobs are.
 * The jobs stay in the replay, since the others' recorded waits felt them.
 */
final class Backtest {
  private final PoolKey pool;
  private final PolicySpec policy;
  private final Anchor anchor;

  private Backtest(PoolKey pool, PolicySpec policy, Anchor anchor) {
    this.pool = pool;
    this.policy = policy;
    this.anchor = anchor;
  }

  /** A row for all hidden jobs and one for each class of time limit, where they are enough. */
  static List<BacktestRow> rows(
      PoolKey pool, PolicySpec policy, List<Anchor.Observation> today, double cushion) {
    List<Anchor.Observation> hidden = new ArrayList<>();
    List<Anchor.Observation> seen = new ArrayList<>();
    int large = 0;
    for (Anchor.Observation one : today) {
      boolean counts = one.job().group() == JobGroup.LARGE && one.job().hasWholeWait();
      large += counts ? 1 : 0;
      (counts && large % BacktestRow.ONE_IN == 0 ? hidden : seen).add(one);
    }
    Backtest test = new Backtest(pool, policy, Anchor.of(seen, cushion));
    List<BacktestRow> rows = new ArrayList<>();
    test.row(null, hidden).ifPresent(rows::add);
    byLimit(hidden).forEach((limit, jobs) -> test.row(limit, jobs).ifPresent(rows::add));
    return rows;
  }

  private Optional<BacktestRow> row(@Nullable LimitClass limit, List<Anchor.Observation> jobs) {
    if (jobs.size() < FidelityRow.FEWEST_LARGE_JOBS) {
      return Optional.empty();
    }
    Map<Peers, DelayCounts> replayed = new HashMap<>();
    byLimit(jobs)
        .forEach(
            (own, alike) ->
                replayed.put(
                    new Peers(JobGroup.LARGE, own),
                    DelayCounts.of(alike.stream().mapToLong(Anchor.Observation::replayedMillis))));
    double predicted = requireNonNull(anchor.figures(replayed).get(Statistic.P90));
    long[] waits = jobs.stream().mapToLong(one -> one.job().recordedWait()).toArray();
    double recorded = Statistic.P90.of(DelayCounts.of(Arrays.stream(waits)));
    long covered = Arrays.stream(waits).filter(wait -> Millis.toSeconds(wait) <= predicted).count();
    return Optional.of(
        new BacktestRow(
            pool.trace(),
            pool.pool(),
            policy.toString(),
            waits.length,
            recorded,
            predicted,
            (double) covered / waits.length,
            Fidelity.factor(predicted, recorded),
            limit));
  }

  private static Map<LimitClass, List<Anchor.Observation>> byLimit(List<Anchor.Observation> jobs) {
    return jobs.stream()
        .collect(
            Collectors.groupingBy(
                one -> LimitClass.of(one.job().timeLimit()), TreeMap::new, Collectors.toList()));
  }
}

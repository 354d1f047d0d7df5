package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.bridge.replay.Fidelity;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.JobRow;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Takes every fourth large job out of a pool's log, adds them back as new jobs, and holds the
 * predicted waits against the recorded ones.
 */
final class Backtest {
  private static final int ONE_IN = 4;

  private record Draw(PoolRow pool, int number) implements Serializable {}

  /** In milliseconds, for each job that was taken out. */
  private record Waits(List<Long> recorded, DelayCounts predicted) implements Serializable {}

  private Backtest() {}

  /** Empty if the pool has too few large jobs with a recorded wait. */
  static Optional<BacktestRow> of(PlanTasks tasks, PoolRow pool) {
    PlanOptions options = tasks.input().options();
    List<Waits> draws =
        tasks
            .map(
                IntStream.range(0, options.seeds()).mapToObj(draw -> new Draw(pool, draw)).toList(),
                Backtest::run)
            .stream()
            .flatMap(List::stream)
            .toList();
    if (draws.isEmpty()) {
      return Optional.empty();
    }
    List<Long> waits = draws.get(0).recorded();
    double recorded = Statistic.P90.of(DelayCounts.of(waits.stream().mapToLong(Long::longValue)));
    double predicted =
        Statistic.P90.of(
            draws.stream().map(Waits::predicted).reduce(DelayCounts::plus).orElseThrow());
    long covered = waits.stream().filter(wait -> Millis.toSeconds(wait) <= predicted).count();
    return Optional.of(
        new BacktestRow(
            pool.trace(),
            pool.pool(),
            options.policy().toString(),
            waits.size(),
            recorded,
            predicted,
            (double) covered / waits.size(),
            Fidelity.factor(predicted, recorded)));
  }

  /**
   * One result, or none if there are too few jobs. The new jobs keep their sizes, lengths, limits
   * and owners, and nothing else.
   */
  private static List<Waits> run(PlanInput input, Draw draw) {
    LoggedPool pool = input.logged(draw.pool());
    int[] large =
        pool.jobs()
            .indexes()
            .filter(job -> pool.band(job) == Band.LARGE && pool.jobs().recordedWait(job) >= 0)
            .toArray();
    BitSet takenOut = new BitSet();
    for (int index = ONE_IN - 1; index < large.length; index += ONE_IN) {
      takenOut.set(large[index]);
    }
    if (takenOut.cardinality() < BacktestRow.FEWEST_JOBS) {
      return List.of();
    }
    List<PlannedJob> kept =
        pool.inOrder(Holds.KEEP).filter(job -> !takenOut.get(job)).mapToObj(pool::planned).toList();
    long capacity = draw.pool().capacityMilliGpus();
    JobSample log = new JobSample(kept, capacity);
    SplittableRandom random = input.random(PlanInput.Purpose.BACKTEST, 0, draw.number());
    List<PlannedJob> jobs = new ArrayList<>(kept);
    takenOut.stream().mapToObj(pool::planned).forEach(job -> jobs.add(log.asNew(job, random)));
    jobs.sort(Comparator.comparingLong(job -> job.ready(Holds.KEEP)));
    long[] ends =
        new ScenarioReplay(
                jobs,
                List.of(),
                Scenario.TODAY,
                Holds.KEEP,
                capacity % JobRow.MILLI == 0,
                input.hardware(List.of(draw.pool()), Scenario.TODAY),
                input.options())
            .ends(capacity);
    return List.of(
        new Waits(
            takenOut.stream().mapToObj(pool.jobs()::recordedWait).toList(),
            DelayCounts.of(
                IntStream.range(0, ends.length)
                    .filter(job -> jobs.get(job).group() == JobGroup.ADDED)
                    .mapToLong(job -> jobs.get(job).delay(ends[job])))));
  }
}

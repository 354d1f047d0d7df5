package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.Fidelity;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.Statistic;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * How near one model's replay of today comes to the recorded waits: over the whole log, in its
 * first two thirds, and in its last third.
 *
 * @param loss over the whole log
 * @param earlyLoss over its first two thirds alone
 * @param meanQueue how many jobs wait in the replay, on average
 */
record LogMatch(
    Model model,
    Loss loss,
    Loss earlyLoss,
    double meanQueue,
    Map<JobGroup, Ninetieths> whole,
    Map<JobGroup, Ninetieths> early,
    Map<JobGroup, Ninetieths> late)
    implements Serializable {
  private static final long CELL_MILLIS = Duration.ofDays(30).toMillis();

  /** The 90th percentile of some jobs' waits, in seconds. */
  record Ninetieths(long jobs, double recorded, double replayed) implements Serializable {
    double factor() {
      return Fidelity.factor(replayed, recorded);
    }
  }

  /**
   * Takes the jobs of the replay, the wait that each repeat gave each, and the indexes of those to
   * compare.
   */
  static LogMatch of(
      Model model, List<ReplayJob> jobs, List<long[]> waits, int[] about, SubmitWindow window) {
    long split = window.at(2, 3);
    Compared all =
        new Compared(
            jobs,
            waits,
            Arrays.stream(about).filter(job -> jobs.get(job).hasWholeWait()).toArray());
    Compared early = all.where(job -> job.submit() < split);
    return new LogMatch(
        model,
        all.loss(window),
        early.loss(window),
        Arrays.stream(waits.get(0)).asDoubleStream().sum() / (double) Math.max(1, window.length()),
        all.byGroup(),
        early.byGroup(),
        all.where(job -> job.submit() >= split).byGroup());
  }

  /** Some of the jobs, by their indexes. */
  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Compared(List<ReplayJob> jobs, List<long[]> waits, int[] members) {
    Compared where(Predicate<ReplayJob> wanted) {
      return new Compared(
          jobs, waits, Arrays.stream(members).filter(job -> wanted.test(jobs.get(job))).toArray());
    }

    Map<JobGroup, Ninetieths> byGroup() {
      Map<JobGroup, Ninetieths> groups = new EnumMap<>(JobGroup.class);
      for (JobGroup group : JobGroup.values()) {
        int[] own = where(job -> group.includes(requireNonNull(job.group()))).members;
        if (own.length > 0) {
          groups.put(group, ninetieths(own));
        }
      }
      return groups;
    }

    Loss loss(SubmitWindow window) {
      SortedMap<Long, IntStream.Builder> cells = new TreeMap<>();
      for (int member : members) {
        ReplayJob job = jobs.get(member);
        long period = Math.floorDiv(job.submit() - window.first(), CELL_MILLIS);
        long cell = period * JobGroup.BANDS.size() + JobGroup.BANDS.indexOf(job.group());
        cells.computeIfAbsent(cell, any -> IntStream.builder()).add(member);
      }
      return new Loss(
          cells.values().stream()
              .map(cell -> cell.build().toArray())
              .filter(cell -> cell.length >= FidelityRow.FEWEST_JOBS_FOR_A_GAP)
              .map(cell -> Math.abs(StrictMath.log(ninetieths(cell).factor())))
              .toList());
    }

    private Ninetieths ninetieths(int[] own) {
      return new Ninetieths(
          own.length,
          Fidelity.ninetieth(own, job -> jobs.get(job).recordedWait()),
          Statistic.P90.of(
              DelayCounts.of(
                  waits.stream()
                      .flatMapToLong(repeat -> Arrays.stream(own).mapToLong(job -> repeat[job])))));
    }
  }
}

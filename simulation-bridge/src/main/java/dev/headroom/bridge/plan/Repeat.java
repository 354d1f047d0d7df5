package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayJob;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * One replay of a scenario, summed up.
 *
 * @param peaks for each pool, the most that one user held of it at a time, in thousandths of a GPU
 */
public record Repeat(List<Sum> sums, Map<String, Long> peaks) implements Serializable {

  /**
   * The jobs of one size in one pool, in the log's first two thirds or in its last. Times are
   * totals, in milliseconds.
   *
   * @param recordedJobs those of them whose wait the log has
   */
  public record Sum(
      String pool,
      JobGroup band,
      boolean isLate,
      long jobs,
      long delay,
      long recordedJobs,
      long recordedWait,
      long length)
      implements Serializable {

    private Sum plus(Sum more) {
      return new Sum(
          pool,
          band,
          isLate,
          jobs + more.jobs,
          delay + more.delay,
          recordedJobs + more.recordedJobs,
          recordedWait + more.recordedWait,
          length + more.length);
    }
  }

  private record Holder(String pool, String owner) {}

  static Repeat of(ScenarioDraw draw, ScenarioDraw.Outcome outcome, int[] about, long lastThird) {
    Map<List<Object>, Sum> sums = new LinkedHashMap<>();
    Map<Holder, NavigableMap<Long, Long>> steps = new HashMap<>();
    for (int index : about) {
      ReplayJob job = draw.jobs().get(index);
      boolean isRecorded = job.recordedWait() != ReplayJob.UNRECORDED;
      Sum own =
          new Sum(
              draw.pool(index),
              requireNonNull(job.group()),
              job.submit() >= lastThird,
              1,
              outcome.delays()[index],
              isRecorded ? 1 : 0,
              isRecorded ? job.recordedWait() : 0,
              job.duration());
      sums.merge(List.of(own.pool, own.band, own.isLate), own, Sum::plus);
      String owner = job.user().isEmpty() ? job.account() : job.user();
      if (!owner.isEmpty()) {
        NavigableMap<Long, Long> held =
            steps.computeIfAbsent(new Holder(own.pool, owner), any -> new TreeMap<>());
        held.merge(outcome.starts()[index], job.milliGpus(), Long::sum);
        held.merge(outcome.ends()[index], -job.milliGpus(), Long::sum);
      }
    }
    Map<String, Long> peaks = new TreeMap<>();
    steps.forEach(
        (holder, own) -> {
          long held = 0;
          for (long step : own.values()) {
            held += step;
            peaks.merge(holder.pool, held, Math::max);
          }
        });
    return new Repeat(List.copyOf(sums.values()), peaks);
  }
}

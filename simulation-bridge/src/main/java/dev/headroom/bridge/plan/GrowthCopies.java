package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.simulation.engine.Owner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Makes more of a log's own work. Jobs come in sweeps and campaigns, and copying them one by one
 * would smooth away the bursts that queues come from. So the unit is a batch: one user's jobs of
 * one week or, for jobs without a user, a burst. A copy keeps its time of the week.
 */
final class GrowthCopies {
  private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
  private static final long LONGEST_GAP_IN_A_BURST = Duration.ofMinutes(10).toMillis();
  private static final long LONGEST_BURST = Duration.ofHours(1).toMillis();

  /** A log of under two days is cut into this many parts in place of weeks. */
  private static final long PARTS_OF_A_SHORT_LOG = 8;

  private final JobSample log;
  private final long period;
  private final List<List<ReplayJob>> batches = new ArrayList<>();
  private final double work;

  GrowthCopies(JobSample log) {
    this.log = log;
    period = periodMillis(log.window().length());
    work = work(log.jobs());
    Map<Owner, List<ReplayJob>> open = new HashMap<>();
    for (ReplayJob job :
        log.jobs().stream().sorted(Comparator.comparingLong(ReplayJob::submit)).toList()) {
      List<ReplayJob> batch = open.get(job.owner());
      if (batch == null || !continues(batch, job)) {
        batch = new ArrayList<>();
        batches.add(batch);
        open.put(job.owner(), batch);
      }
      batch.add(job);
    }
  }

  /** What batches are moved by: a week, or less in a log that does not cover two. */
  static long periodMillis(long spanMillis) {
    return spanMillis >= 2 * JobSample.WEEK_MILLIS
        ? JobSample.WEEK_MILLIS
        : spanMillis >= 2 * DAY_MILLIS ? DAY_MILLIS : spanMillis / PARTS_OF_A_SHORT_LOG + 1;
  }

  /**
   * Copies batches in a random order, each once before any twice, until one more would take the GPU
   * time further from the factor. A larger factor has the copies of a smaller one, and more.
   */
  List<ReplayJob> draw(double factor, SplittableRandom random) {
    List<ReplayJob> copies = new ArrayList<>();
    List<List<ReplayJob>> unused = new ArrayList<>();
    for (double missing = (factor - 1) * work; missing > 0; ) {
      if (unused.isEmpty()) {
        unused.addAll(batches);
      }
      Collections.swap(unused, random.nextInt(unused.size()), unused.size() - 1);
      List<ReplayJob> copy = moved(unused.remove(unused.size() - 1), random);
      double more = work(copy);
      if (more < 2 * missing) {
        copies.addAll(copy);
      }
      missing -= more;
    }
    return copies;
  }

  /** The factor by which copies raise the GPU time. */
  double factorOf(List<ReplayJob> copies) {
    return work == 0 ? 1 : 1 + work(copies) / work;
  }

  /**
   * The last period may be a part of one, and jobs that would come after the log's end are left
   * out.
   */
  private List<ReplayJob> moved(List<ReplayJob> batch, SplittableRandom random) {
    long periods = periodOf(log.window().last()) + 1;
    long from = periodOf(batch.get(0).submit());
    long to = periods == 1 ? from : (from + 1 + random.nextLong(periods - 1)) % periods;
    long shift = (to - from) * period;
    return batch.stream()
        .map(job -> job.submittedAt(job.submit() + shift))
        .filter(job -> job.submit() <= log.window().last())
        .toList();
  }

  private boolean continues(List<ReplayJob> batch, ReplayJob job) {
    long first = batch.get(0).submit();
    return periodOf(first) == periodOf(job.submit())
        && (!job.owner().user().isEmpty()
            || (job.submit() - batch.get(batch.size() - 1).submit() <= LONGEST_GAP_IN_A_BURST
                && job.submit() - first <= LONGEST_BURST));
  }

  private long periodOf(long time) {
    return (time - log.window().first()) / period;
  }

  private static double work(List<ReplayJob> jobs) {
    return jobs.stream().mapToDouble(ReplayJob::work).sum();
  }
}

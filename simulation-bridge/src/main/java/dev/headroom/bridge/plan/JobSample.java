package dev.headroom.bridge.plan;

import dev.headroom.analysis.waits.Band;
import dev.headroom.simulation.engine.Owner;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Some jobs of a log, as the source of what is drawn for a new job: when it comes, and how long it
 * is held.
 */
final class JobSample {
  static final long WEEK_MILLIS = Duration.ofDays(7).toMillis();

  /** The holds of fewer jobs say too little of their band. */
  private static final int FEWEST_IN_A_BAND = 30;

  private final List<PlannedJob> jobs;
  private final long capacity;
  private final long first;
  private final long last;
  private final Map<Band, List<PlannedJob>> byBand;

  /** Takes at least one job, and the capacity that bands go by. */
  JobSample(List<PlannedJob> jobs, long capacityMilliGpus) {
    this.jobs = jobs;
    capacity = capacityMilliGpus;
    LongSummaryStatistics submits = jobs.stream().mapToLong(PlannedJob::submit).summaryStatistics();
    first = submits.getMin();
    last = submits.getMax();
    byBand =
        jobs.stream()
            .collect(Collectors.groupingBy(job -> Band.of(job.milliGpus(), capacityMilliGpus)));
  }

  List<PlannedJob> jobs() {
    return jobs;
  }

  long firstSubmit() {
    return first;
  }

  long lastSubmit() {
    return last;
  }

  /** A new job at a time and with a hold that are both drawn. */
  PlannedJob newJob(
      long milliGpus, long duration, long estimate, Owner owner, SplittableRandom random) {
    return asNew(new PlannedJob(milliGpus, 0, 0, duration, estimate, owner, null), random);
  }

  /** The same for a job that exists. */
  PlannedJob asNew(PlannedJob job, SplittableRandom random) {
    return job.addedAt(drawTime(random), drawHold(job.milliGpus(), random));
  }

  /**
   * The hold of a job of the same band, or of the nearest band that has enough jobs; of two, the
   * larger. It takes one random number whatever the size, so that sizes share their other draws.
   */
  long drawHold(long milliGpus, SplittableRandom random) {
    Band own = Band.of(milliGpus, capacity);
    List<PlannedJob> alike =
        byBand.entrySet().stream()
            .filter(band -> band.getValue().size() >= FEWEST_IN_A_BAND)
            .min(
                Map.Entry.comparingByKey(
                    Comparator.<Band>comparingInt(band -> Math.abs(place(band) - place(own)))
                        .thenComparing(Comparator.reverseOrder())))
            .map(Map.Entry::getValue)
            .orElse(jobs);
    return alike.get((int) (random.nextDouble() * alike.size())).hold();
  }

  /** Any week of the log, at the time of the week of one of its jobs. */
  private long drawTime(SplittableRandom random) {
    long time;
    do {
      long ofWeek = (jobs.get(random.nextInt(jobs.size())).submit() - first) % WEEK_MILLIS;
      time = first + random.nextLong((last - first) / WEEK_MILLIS + 1) * WEEK_MILLIS + ofWeek;
    } while (time > last);
    return time;
  }

  private static int place(Band band) {
    return List.of(Band.values()).indexOf(band);
  }
}

package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.ReplayJob;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** The jobs of a log that were submitted in its window, as the source of what is drawn. */
final class JobSample {
  static final long WEEK_MILLIS = Duration.ofDays(7).toMillis();

  private final SubmitWindow window;
  private final List<ReplayJob> jobs;

  /** Takes at least one job. */
  JobSample(List<ReplayJob> all) {
    window = SubmitWindow.of(all.stream().mapToLong(ReplayJob::submit));
    jobs = all.stream().filter(job -> window.contains(job.submit())).toList();
  }

  List<ReplayJob> jobs() {
    return jobs;
  }

  SubmitWindow window() {
    return window;
  }

  /** When a new job comes: in any week of the log, at the time of the week of one of its jobs. */
  long drawTime(SplittableRandom random) {
    long time;
    do {
      long ofWeek = (jobs.get(random.nextInt(jobs.size())).submit() - window.first()) % WEEK_MILLIS;
      time =
          window.first()
              + random.nextLong(window.length() / WEEK_MILLIS + 1) * WEEK_MILLIS
              + ofWeek;
    } while (time > window.last());
    return time;
  }
}

package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.ReplayJob;
import java.util.Arrays;

/** Tells whether a queue is still growing when the log ends. */
final class QueueGrowth {
  /**
   * A queue counts as growing only if it ends with so many jobs, and such a share of their group
   * and of its GPU time.
   */
  private static final int FEWEST_WAITING = 5;

  private static final double LEAST_SHARE_WAITING = 0.02;

  /** And if it is so many times as long in the log's last quarter as in its second. */
  private static final double LEAST_GROWTH = 1.5;

  /** The queue is looked at after each eighth of the log. */
  private static final int LOOKS = 8;

  private final long[] times = new long[LOOKS + 1];
  private final double[] waitingWork = new double[LOOKS + 1];
  private long waitingAtEnd;
  private long jobs;
  private double work;

  QueueGrowth(SubmitWindow window) {
    Arrays.setAll(times, look -> window.at(look, LOOKS));
  }

  void add(ReplayJob job, long delay) {
    jobs++;
    work += job.work();
    for (int look = 0; look <= LOOKS && times[look] < job.submit() + delay; look++) {
      if (job.submit() <= times[look]) {
        waitingWork[look] += job.work();
        waitingAtEnd += look == LOOKS ? 1 : 0;
      }
    }
  }

  boolean isStillGrowing() {
    double lastQuarter = waitingWork[7] + waitingWork[8];
    return (double) waitingAtEnd >= Math.max(FEWEST_WAITING, LEAST_SHARE_WAITING * (double) jobs)
        && waitingWork[8] >= LEAST_SHARE_WAITING * work
        && Arrays.stream(waitingWork, 5, 8).allMatch(waiting -> waiting > 0)
        && lastQuarter > waitingWork[5] + waitingWork[6]
        && lastQuarter >= LEAST_GROWTH * (waitingWork[3] + waitingWork[4]);
  }
}

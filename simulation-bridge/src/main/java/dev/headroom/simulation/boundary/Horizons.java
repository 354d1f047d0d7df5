package dev.headroom.simulation.boundary;

import dev.headroom.data.user.Words;
import dev.headroom.simulation.workload.Workload;
import java.util.List;

/** The four run lengths from which alpha is read. */
public final class Horizons {
  /** The published study's shortest run. */
  private static final int PUBLISHED = 30_000;

  private static final int JOBS_FOR_EACH_RUNNING = 300;
  private static final int LARGE_JOBS = 60;

  /** Past this, one search would take hours on a small machine. */
  private static final int LONGEST = 3_000_000;

  private Horizons() {}

  /** A workload that would need longer runs than are simulated. */
  public static final class TooLongException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    TooLongException(String message) {
      super(message);
    }
  }

  /** H, 2H, 4H and 8H jobs, where H is long enough and holds enough large jobs. */
  public static List<Integer> of(Workload workload) {
    long forConcurrency = Math.round(JOBS_FOR_EACH_RUNNING * workload.concurrency());
    long forFrequency = Math.round(LARGE_JOBS / workload.frequency(0));
    if (forConcurrency > LONGEST) {
      throw new TooLongException(
          "a concurrency of "
              + Words.fixed(workload.concurrency(), 0)
              + " is above the "
              + Words.count(LONGEST / JOBS_FOR_EACH_RUNNING)
              + " that can be simulated");
    }
    if (forFrequency > LONGEST) {
      throw new TooLongException(
          "a frequency of "
              + Words.significant(workload.frequency(0), 2)
              + " is below the "
              + Words.significant((double) LARGE_JOBS / LONGEST, 2)
              + " that can be simulated");
    }
    int shortest = (int) Math.max(PUBLISHED, Math.max(forConcurrency, forFrequency));
    return List.of(shortest, 2 * shortest, 4 * shortest, 8 * shortest);
  }
}

package dev.headroom.bridge.replay;

import dev.headroom.data.user.Words;
import java.util.Optional;

/** The notes on a policy that does not suit its pool, as the tables of notes hold them. */
public final class PolicyWarnings {
  public static final String GAPS =
      "The filling policies are sure to fill a pool only where its capacity and all job sizes are"
          + " powers of two, which they are not here.";

  private PolicyWarnings() {}

  /** Empty unless a policy's window is shorter than the longest time limit of a pool's jobs. */
  public static Optional<String> shortWindow(
      String policy, double windowSeconds, double longestLimitSeconds) {
    return windowSeconds >= longestLimitSeconds
        ? Optional.empty()
        : Optional.of(
            "The backfill window (bf_window"
                + (policy.equals("slurm") ? "" : ", in " + policy)
                + ") is "
                + Words.duration(windowSeconds)
                + ", and time limits reach "
                + Words.duration(longestLimitSeconds)
                + ". A job that cannot start within it gets no reservation, and can starve.");
  }
}

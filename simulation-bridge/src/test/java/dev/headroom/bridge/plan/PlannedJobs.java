package dev.headroom.bridge.plan;

import dev.headroom.analysis.waits.Band;
import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayJob;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Jobs for tests. Sizes are shares of a pool of {@link #CAPACITY}, and times are in seconds. */
final class PlannedJobs {
  static final long CAPACITY = 100;
  static final long HOUR = 3_600;

  private PlannedJobs() {}

  static ReplayJob job(long size, long submit, long limit, long wait) {
    return ReplayJob.madeUp("", size, 1_000 * submit, 0, 0)
        .planned(
            JobGroup.of(Band.of(size, CAPACITY)), 1_000 * limit, 1_000 * limit, 1, 1_000 * wait);
  }

  /** So many jobs that recorded one wait, and get another in the replay. */
  static List<Anchor.Observation> observed(
      int count, long size, long limit, long recorded, long replayed) {
    return Collections.nCopies(
        count, new Anchor.Observation(job(size, 0, limit, recorded), 1_000 * replayed));
  }

  static DelayCounts delays(long... seconds) {
    return DelayCounts.of(Arrays.stream(seconds).map(delay -> 1_000 * delay));
  }
}

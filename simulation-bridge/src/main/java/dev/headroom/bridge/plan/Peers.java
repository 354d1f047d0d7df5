package dev.headroom.bridge.plan;

import dev.headroom.analysis.waits.Band;
import dev.headroom.bridge.replay.JobGroup;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Some of the log's jobs, whose recorded waits set the level for jobs like them.
 *
 * @param group all jobs, or a band
 * @param limit null for all of the group, whatever their time limits
 */
record Peers(JobGroup group, @Nullable LimitClass limit) implements Serializable {
  static Peers all(JobGroup group) {
    return new Peers(group, null);
  }

  /** Those of a new job. Takes the capacity that bands go by. */
  static Peers like(long milliGpus, long estimateMillis, long capacityMilliGpus) {
    return new Peers(
        JobGroup.of(Band.of(milliGpus, capacityMilliGpus)), LimitClass.of(estimateMillis));
  }
}

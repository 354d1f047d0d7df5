package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.Statistic;
import dev.headroom.data.table.Millis;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The delay that a pool is to be sized for.
 *
 * @param typed as in p95=4h
 * @param stepMilliGpus every capacity that is tried is a multiple of this; null for whole nodes
 *     more or fewer than today's, or else whole GPUs
 */
public record Target(
    String typed, Statistic statistic, long millis, JobGroup group, @Nullable Long stepMilliGpus)
    implements Serializable {
  public double seconds() {
    return Millis.toSeconds(millis);
  }
}

package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.nodes.Hardware;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a synthetic pool stands for, which gives a policy's settings their meaning.
 *
 * @param gpus the real GPUs of the whole pool; null where a need of 1 is one GPU
 * @param limits the time limits that its jobs come with; null if their estimates go by their
 *     durations
 * @param models how many models its jobs have, each as often; 0 if they have none
 */
public record PoolScale(
    double meanDurationSeconds,
    @Nullable Double gpus,
    @Nullable JobLimits limits,
    Hardware hardware,
    int models)
    implements Serializable {
  /** Without a log, the mean duration counts as one hour. */
  public static final PoolScale USUAL = new PoolScale(3_600, null, null, Hardware.NONE, 0);

  public PoolScale withGpus(double real) {
    return new PoolScale(meanDurationSeconds, real, limits, hardware, models);
  }

  public PoolScale withLimits(JobLimits others) {
    return new PoolScale(meanDurationSeconds, gpus, others, hardware, models);
  }

  public PoolScale on(Hardware otherHardware, int otherModels) {
    return new PoolScale(meanDurationSeconds, gpus, limits, otherHardware, otherModels);
  }

  /** For a pool whose needs add up to so much when it is full. */
  public Units units(long capacity) {
    return new Units(
        SyntheticArrivals.TICKS / meanDurationSeconds,
        SyntheticArrivals.TICKS,
        gpus == null ? 1 : (double) capacity / gpus);
  }
}

package dev.headroom.bridge.site;

import java.io.Serializable;

/**
 * Where a Slurm job or a Workload queued, and what it asked for besides GPUs. A text is empty, and
 * an amount 0, where the log does not say.
 *
 * @param askedGpuType the only type of card that it would take, or a Workload's flavors with commas
 *     between
 * @param gpuType the type that it got
 */
public record JobRequest(
    String pool,
    String partition,
    String qos,
    String askedGpuType,
    String gpuType,
    long cpus,
    long memoryMb,
    long nodes,
    long priority)
    implements Serializable {

  /** Of a job that is known only to be in some pool. */
  public static JobRequest in(String pool) {
    return new JobRequest(pool, "", "", "", "", 0, 0, 0, 0);
  }

  public static final JobRequest NONE = in("");

  public JobRequest with(long otherCpus, long otherMemoryMb) {
    return new JobRequest(
        pool, partition, qos, askedGpuType, gpuType, otherCpus, otherMemoryMb, nodes, priority);
  }
}

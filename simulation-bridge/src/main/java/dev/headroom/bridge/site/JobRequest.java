package dev.headroom.bridge.site;

import java.io.Serializable;

/**
 * Where a Slurm job queued, and what it asked for besides GPUs. A text is empty, and an amount 0,
 * where the log does not say.
 *
 * @param askedGpuType the only type of card that it would take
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
    long nodes)
    implements Serializable {
  public static final JobRequest NONE = new JobRequest("", "", "", "", "", 0, 0, 0);
}

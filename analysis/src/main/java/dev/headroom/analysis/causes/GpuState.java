package dev.headroom.analysis.causes;

import dev.headroom.analysis.queue.Reason;

/**
 * What a GPU is doing at one instant. From {@link #UNEXPLAINED} on it is idle, and those are in the
 * order in which idle GPUs are shared out among the causes of the jobs that wait.
 */
public enum GpuState {
  USED,
  /** In use by a job that others can preempt, or lent to another of Kueue's queues. */
  PREEMPTIBLE,
  /** Unused, on a node that is out of service or reserved. */
  DOWN,
  UNEXPLAINED,
  YIELDED,
  BEHIND,
  STRANDED,
  FRAGMENTED,
  TOO_FEW,
  DOWNTIME,
  LIMIT,
  NO_DEMAND;

  /** The state of a GPU that stands idle while a job waits for this reason. */
  public static GpuState idleFor(Reason.Kind kind) {
    return switch (kind) {
      case LIMIT -> LIMIT;
      case DOWNTIME -> DOWNTIME;
      case FULL, OVERTAKEN -> TOO_FEW;
      case FRAGMENTED -> FRAGMENTED;
      case STRANDED -> STRANDED;
      case BEHIND -> BEHIND;
      case YIELDED -> YIELDED;
      case UNEXPLAINED -> UNEXPLAINED;
    };
  }

  public boolean isIdle() {
    return compareTo(DOWN) > 0;
  }
}

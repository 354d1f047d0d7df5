package dev.headroom.bridge.replay;

/** Whether a replay applies the site's rules that keep a job waiting although there is room. */
public enum Holds {
  /** The plain replay: the scheduler and the GPUs alone. */
  DROP,
  /**
   * The limits, the downtime and the dependencies apply, stated or inferred. No job is ever delayed
   * by an amount taken from the log.
   */
  KEEP
}

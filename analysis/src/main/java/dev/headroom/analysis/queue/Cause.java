package dev.headroom.analysis.queue;

/**
 * Why a job was waiting at one instant. A job is older than another if it came first in arrival
 * order.
 */
public enum Cause {
  /** It needs more than is free, and older jobs alone leave too little. This is capacity. */
  FULL,
  /** It would fit, but for the GPUs held by jobs that came after it. This is starvation. */
  OVERTAKEN,
  /** It fits by count, and not on the fewest nodes. It then counts as not fitting. */
  FRAGMENTED,

  /** It fits, and an older waiting job does not. This is the price of the queue's order. */
  BEHIND,
  /**
   * It fits, and so does every older waiting job. A limit, downtime or something unknown kept it.
   */
  HELD
}

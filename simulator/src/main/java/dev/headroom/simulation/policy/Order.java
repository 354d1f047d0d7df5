package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.JobHeap;

/** What a policy ranks jobs by, least first. Arrival order breaks every tie. */
public enum Order {
  ARRIVAL(false),
  REMAINING_TIME(true),
  REMAINING_WORK(true),

  /** For these three, the policy gives the rank itself, as a job's precedence. */
  PRIORITY(false),
  ATTAINED_SERVICE(false),
  LARGEST_NEED(false);

  private final boolean byTimeLeft;

  Order(boolean byTimeLeft) {
    this.byTimeLeft = byTimeLeft;
  }

  /** In ticks, or in ticks x need; 0 for an order that does not go by the time left. */
  public long key(Engine engine, int job) {
    if (!byTimeLeft) {
      return 0;
    }
    long remaining = engine.estimatedRemaining(job);
    return this == REMAINING_TIME ? remaining : Math.multiplyExact(remaining, engine.need(job));
  }

  public boolean isBefore(Engine engine, int job, int other) {
    return JobHeap.isBefore(
        key(engine, job),
        engine.jobs().number(job),
        key(engine, other),
        engine.jobs().number(other));
  }
}

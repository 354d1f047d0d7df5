package dev.headroom.simulation.engine;

/** Decides which jobs run. */
public interface Policy {
  /** Learns of a job, which may be running already. Jobs come in arrival order. */
  void admit(int job);

  /** Learns that a running job has finished. */
  default void release(int job) {}

  /** Starts and preempts jobs, after all events of an instant. Called only while some job waits. */
  void decide();

  /**
   * Whether it always runs all jobs when all of them fit. The engine then starts them without
   * asking, which is faster. A policy that may hold a job back says no.
   */
  default boolean startsAllThatFit() {
    return true;
  }

  /**
   * Copies what the policy of a forked engine remembers of the past, such as each user's usage.
   * Queues need no copying: every unfinished job is admitted again afterwards.
   *
   * @param earlier may be of another kind, and goes on deciding for its own engine
   */
  default void inherit(Policy earlier) {}

  /**
   * What ranks a job now, least first, ahead of the order that the policy declares. Explanations
   * ask for it.
   */
  default long precedence(int job) {
    return 0;
  }

  /** What ranks a job after its precedence and before its arrival, least first. */
  default long key(int job) {
    return 0;
  }

  /**
   * The fault to report when the policy has left jobs waiting in an empty pool, and nothing more
   * will happen.
   */
  default RuntimeException stalled() {
    return new IllegalStateException("The policy has left jobs waiting in an empty pool");
  }
}

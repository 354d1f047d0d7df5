package dev.headroom.simulation.api;

/**
 * What a {@link SchedulingPolicy} sees and can do during one decision. Times are in seconds. Only
 * Headroom implements this interface, and it may gain methods.
 */
public interface PoolView {
  double now();

  /** The size of the pool. */
  double gpus();

  double freeGpus();

  /**
   * The jobs that are waiting, in arrival order. A loop over them may start and preempt jobs; it
   * skips a job that has started.
   */
  Iterable<PoolJob> waiting();

  /** The same for the jobs that are running. */
  Iterable<PoolJob> running();

  /** How long a job has held GPUs so far. */
  double timeRun(PoolJob job);

  /**
   * Whether a waiting job can start: it fits in the free GPUs, and in its account's cap if there is
   * one. On nodes it must also find a place.
   */
  boolean fits(PoolJob job);

  /** Starts a waiting job that {@link #fits}. */
  void start(PoolJob job);

  /** Takes a running job's GPUs away. It keeps its progress, and pays the restart cost. */
  void preempt(PoolJob job);

  /**
   * Asks for a decision at a later time, even if no job arrives or ends then. The request lapses at
   * the next decision.
   */
  void wakeAt(double time);
}

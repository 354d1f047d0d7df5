package dev.headroom.simulation.engine;

import java.util.List;

/** Watches a run. A job's handle is valid until {@link #finished} returns. */
public interface Listener {
  default void started(Engine engine, int job) {}

  default void preempted(Engine engine, int job) {}

  /** A policy that chooses GPUs itself has scored these candidates, and takes the first. */
  default void considered(Engine engine, List<Candidate> candidates) {}

  void finished(Engine engine, int job);
}

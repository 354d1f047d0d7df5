package dev.headroom.simulation.engine;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;

/** Copies of an engine that go on otherwise than it would have. */
public final class Forks {
  private Forks() {}

  /**
   * An engine in the same state, under any policy and on any GPUs that hold the jobs that are
   * running.
   */
  public static Engine copy(
      Engine engine, long capacity, Function<Engine, Policy> policy, Listener listener) {
    boolean loanEnds = capacity > engine.capacity();
    Engine fork =
        new Engine(
            capacity,
            engine.restartCost,
            engine.source(),
            engine.exactEstimates,
            engine.jobs.copy(),
            copy -> engine.nodes().map(nodes -> nodes.copyFor(copy, loanEnds)).orElse(null),
            policy,
            listener);
    if (engine.holdings != null && !loanEnds) {
      requireNonNull(fork.holdings).takeLoanOf(engine.holdings);
    }
    fork.resume(engine);
    return fork;
  }

  /**
   * Takes a job out of an engine. The policy is not told, so only a copy can go on from here. A
   * running job keeps its GPUs and its share of its limit, until a copy has a larger capacity.
   */
  public static void withdraw(Engine engine, int job) {
    if (engine.jobs.running[job]) {
      engine.nodes().ifPresent(nodes -> nodes.lend(job));
      engine.holdings().ifPresent(held -> held.lend(job));
      engine.stop(job);
    }
    engine.jobs.remove(job);
  }
}

package dev.headroom.simulation.engine;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;

/** Copies of an engine that go on otherwise than it would have. */
public final class Forks {
  /**
   * A job that was under way outside of any engine, and has an exact estimate.
   *
   * @param left the time that it has yet to run
   */
  public record Unfinished(
      int number,
      long submitTime,
      int sizeClass,
      long duration,
      int tag,
      long left,
      boolean runs) {}

  private Forks() {}

  /** A copy of an empty engine without nodes, at a time by which so many jobs have arrived. */
  public static Engine filled(Engine empty, long now, int arrived, List<Unfinished> unfinished) {
    Engine filled = empty.fork(empty.listener());
    for (Unfinished job : unfinished) {
      int handle =
          filled.jobs.add(
              job.number, job.submitTime, job.sizeClass, job.duration, job.duration, job.tag);
      filled.jobs.running[handle] = job.runs;
      filled.jobs.due[handle] = job.left + (job.runs ? now : 0);
    }
    filled.resumeAt(now, arrived);
    return filled;
  }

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

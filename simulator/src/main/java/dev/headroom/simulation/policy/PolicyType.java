package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Policy;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A kind of policy: its name, what it declares about itself, and how one is made.
 *
 * @param order what it ranks jobs by
 * @param settings the keys that {@code NAME:key=value} may have
 */
public record PolicyType(
    String name, Order order, Set<Trait> traits, List<Setting> settings, Factory factory) {

  /** More than any priority comes to. A job's precedence counts its tier in multiples of this. */
  public static final long TIER = 1L << 44;

  /** What others need to know of a policy, in place of asking which one it is. */
  public enum Trait {
    /** It takes GPUs away from running jobs. */
    PREEMPTS,
    /** It is sure to fill a pool only where the capacity and all needs are powers of two. */
    FILLS_POWERS_OF_TWO,

    /**
     * It plans the future from the time limits that users give, so a model must give it limits like
     * theirs.
     */
    PLANS_BY_LIMITS,

    /** It can run linked pools together, with their partitions, CPUs, memory and preemption. */
    RUNS_A_SITE,
    /** It can run ClusterQueues together, with their borrowing and preemption. */
    RUNS_COHORTS,
    /** It chooses each job's GPUs itself, and so always runs on nodes. */
    CHOOSES_GPUS
  }

  /** Makes a policy for one engine. */
  @FunctionalInterface
  public interface Factory {
    Policy create(Engine engine, Settings settings);
  }

  /** A policy that has no settings. */
  static PolicyType of(
      String name, Order order, BiFunction<Engine, Order, Policy> factory, Trait... traits) {
    return new PolicyType(
        name, order, Set.of(traits), List.of(), (engine, settings) -> factory.apply(engine, order));
  }
}

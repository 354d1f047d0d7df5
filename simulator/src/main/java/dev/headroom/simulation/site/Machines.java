package dev.headroom.simulation.site;

import java.util.BitSet;
import java.util.List;

/**
 * What is known of a pool's nodes besides their GPUs. Times are in ticks.
 *
 * @param all by the nodes' numbers; none if nothing is known
 * @param requeueDelay how long a preempted job is held before it queues again
 */
public record Machines(
    List<Machine> all, List<Downtime> downtime, List<Load> loads, long requeueDelay) {
  public static final Machines UNKNOWN = new Machines(List.of(), List.of(), List.of(), 0);

  /**
   * One node. An amount that is not known is 0.
   *
   * @param weight nodes of a lower one are used first
   */
  public record Machine(long cpus, long memory, long weight) {}

  /**
   * A time in which some nodes take no job.
   *
   * @param foreseen true for a reservation, which the scheduler plans around once it is announced;
   *     false for drained nodes, whose return it does not expect
   */
  public record Downtime(BitSet nodes, SiteRules.Outage when, boolean foreseen) {}

  /** What a job without GPUs took of a node. It is not replayed. */
  public record Load(int node, long from, long to, long cpus, long memory) {}
}

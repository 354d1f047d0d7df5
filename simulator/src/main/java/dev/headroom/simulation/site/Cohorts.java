package dev.headroom.simulation.site;

import dev.headroom.simulation.quota.Ledger;
import java.util.List;

/**
 * Kueue's ClusterQueues and their cohorts, for one replay.
 *
 * @param quotas one for each flavor of each queue and cohort
 */
public record Cohorts(List<Ledger.Limit> quotas, List<Queue> queues) {

  public static final Cohorts NONE = new Cohorts(List.of(), List.of());

  /**
   * One ClusterQueue.
   *
   * @param tree a number that the queues under one root cohort share, from 0
   * @param isStrict whether its first job blocks those behind it
   * @param within which of its own jobs a job may preempt
   * @param reclaims which jobs of queues that borrow
   * @param preemptsToBorrowUpTo the highest priority that a job may preempt in other queues though
   *     it borrows itself; or {@link #NEVER}
   */
  public record Queue(
      int tree,
      boolean isStrict,
      Victims within,
      Victims reclaims,
      long preemptsToBorrowUpTo,
      Search search) {
    public static final long NEVER = Long.MIN_VALUE;
  }

  /** Whom a job may preempt. */
  public enum Victims {
    NEVER,
    LOWER_PRIORITY,
    LOWER_OR_NEWER_EQUAL_PRIORITY,
    ANY
  }

  /** When the search through a queue's flavors ends, and what it prefers if it does not. */
  public record Search(boolean stopsToBorrow, boolean stopsToPreempt, boolean prefersPreemption) {
    public static final Search USUAL = new Search(true, false, false);
  }

  /**
   * What some jobs ask of their queue.
   *
   * @param quotas those of the flavors that they can run on, in the queue's order
   * @param amount in the unit of the quotas
   */
  public record Claim(int queue, List<Integer> quotas, long amount, long priority) {}
}

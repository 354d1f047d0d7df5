package dev.headroom.simulation.kueue;

import dev.headroom.simulation.quota.Ledger;
import dev.headroom.simulation.site.Cohorts;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The flavor that a Workload would get, and at what price.
 *
 * @param borrowing how far up its cohorts it would borrow, once the victims are gone; 0 for not at
 *     all
 */
record Assignment(Workload workload, int quota, Mode mode, int borrowing, List<Workload> victims) {

  /** From worst to best. */
  enum Mode {
    /** The flavor is full, and no preemption would help. */
    BLOCKED,
    /** It preempts some job of its own queue. */
    PREEMPTS,
    /** It preempts only jobs of other queues. */
    RECLAIMS,
    FITS
  }

  /** The order in which a cycle serves the heads of the queues. */
  static final Comparator<Assignment> ORDER =
      Comparator.comparingInt(Assignment::borrowing)
          .thenComparing(Assignment::workload, Workload.FIRST_TO_ADMIT);

  /** Tries the flavors in their order. Null if the job is too large to preempt for in any. */
  static @Nullable Assignment of(Admitted admitted, Cohorts.Queue queue, Workload workload) {
    Assignment best = null;
    for (int quota : workload.claim.quotas()) {
      Assignment tried = on(quota, admitted, queue, workload);
      if (tried != null && tried.endsSearch(queue.search())) {
        return tried;
      }
      best =
          tried != null && (best == null || tried.isBetterThan(best, queue.search()))
              ? tried
              : best;
    }
    return best;
  }

  /** A quick test, which is false for most jobs of a long queue. */
  static boolean mayStart(Admitted admitted, Cohorts.Queue queue, Workload workload) {
    List<Integer> quotas = workload.claim.quotas();
    for (int index = 0; index < quotas.size(); index++) {
      if (workload.amount <= admitted.ledger.room(quotas.get(index))
          || VictimSearch.mayHaveAny(admitted, queue, workload, quotas.get(index))) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Assignment on(
      int quota, Admitted admitted, Cohorts.Queue queue, Workload workload) {
    Ledger ledger = admitted.ledger;
    long amount = workload.amount;
    int borrowing = admitted.borrowingLevel(quota, amount);
    if (amount <= ledger.room(quota)) {
      return new Assignment(workload, quota, Mode.FITS, borrowing, List.of());
    }
    boolean mayPreempt =
        amount <= ledger.total(quota)
            || borrowing < ledger.height(ledger.root(quota))
            || queue.preemptsToBorrowUpTo() != Cohorts.Queue.NEVER;
    if (!mayPreempt || amount > ledger.reach(quota)) {
      return null;
    }
    List<Workload> victims = VictimSearch.find(admitted, queue, workload, quota);
    if (victims.isEmpty()) {
      return new Assignment(workload, quota, Mode.BLOCKED, borrowing, victims);
    }
    victims.forEach(victim -> ledger.charge(victim.quota, -victim.amount));
    int borrowingAfter = admitted.borrowingLevel(quota, amount);
    victims.forEach(victim -> ledger.charge(victim.quota, victim.amount));
    return new Assignment(
        workload,
        quota,
        victims.stream().anyMatch(victim -> victim.quota == quota) ? Mode.PREEMPTS : Mode.RECLAIMS,
        borrowingAfter,
        victims);
  }

  private boolean endsSearch(Cohorts.Search search) {
    return mode != Mode.BLOCKED
        && (mode == Mode.FITS || search.stopsToPreempt())
        && (borrowing == 0 || search.stopsToBorrow());
  }

  private boolean isBetterThan(Assignment other, Cohorts.Search search) {
    boolean goesByBorrowing =
        mode == other.mode
            || (search.prefersPreemption()
                && borrowing != other.borrowing
                && mode != Mode.BLOCKED
                && other.mode != Mode.BLOCKED);
    return goesByBorrowing ? borrowing < other.borrowing : mode.compareTo(other.mode) > 0;
  }
}

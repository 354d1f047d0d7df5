package dev.headroom.simulation.kueue;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.engine.Preemptor;
import dev.headroom.simulation.quota.Ledger;
import dev.headroom.simulation.site.Cohorts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Finds whom one Workload must preempt to get one quota, as Kueue's classic preemption does. Jobs
 * of other queues go before the queue's own, then those of the lowest priority, then those admitted
 * last.
 */
final class VictimSearch {

  /**
   * Whose jobs go first. A queue has a claim on another where some cohort without that other could
   * hold its job.
   */
  private enum Standing {
    HAS_CLAIM,
    NO_CLAIM,
    OWN
  }

  /** The holders of one quota that may be preempted, read one at a time. */
  private final class Candidates implements Comparable<Candidates> {
    final int source;
    final int commonCohort;
    final Standing standing;
    private final Iterator<Workload> rest;
    private @Nullable Workload next;

    Candidates(int source, int commonCohort, Standing standing) {
      this.source = source;
      this.commonCohort = commonCohort;
      this.standing = standing;
      rest = admitted.holders(source).iterator();
    }

    /** False if there is no other. */
    boolean advance() {
      Cohorts.Victims rule = standing == Standing.OWN ? queue.within() : queue.reclaims();
      while (rule != Cohorts.Victims.NEVER && rest.hasNext()) {
        next = rest.next();
        if (workload.mayPreempt(next, rule)) {
          return true;
        }
        if (next.priority > workload.priority || rule == Cohorts.Victims.LOWER_PRIORITY) {
          break;
        }
      }
      return false;
    }

    Workload next() {
      return requireNonNull(next);
    }

    @Override
    public int compareTo(Candidates other) {
      return standing != other.standing
          ? standing.compareTo(other.standing)
          : Workload.FIRST_TO_EVICT.compare(next(), other.next());
    }
  }

  private final Admitted admitted;
  private final Ledger ledger;
  private final Cohorts.Queue queue;
  private final Workload workload;
  private final int quota;

  private VictimSearch(Admitted admitted, Cohorts.Queue queue, Workload workload, int quota) {
    this.admitted = admitted;
    ledger = admitted.ledger;
    this.queue = queue;
    this.workload = workload;
    this.quota = quota;
  }

  /** None if no preemption would let it start. Nothing is changed. */
  static List<Workload> find(Admitted admitted, Cohorts.Queue queue, Workload workload, int quota) {
    return mayHaveAny(admitted, queue, workload, quota)
        ? new VictimSearch(admitted, queue, workload, quota).find()
        : List.of();
  }

  /**
   * A quick test that spares most searches in a long queue. A job that would borrow can preempt
   * only in its own queue, unless that is allowed.
   */
  static boolean mayHaveAny(Admitted admitted, Cohorts.Queue queue, Workload workload, int quota) {
    Ledger ledger = admitted.ledger;
    long lowest = admitted.lowestPriority(quota);
    boolean mayHaveOwn =
        queue.within() == Cohorts.Victims.LOWER_PRIORITY
            ? lowest < workload.priority
            : queue.within() != Cohorts.Victims.NEVER && lowest <= workload.priority;
    if (mayHaveOwn || queue.reclaims() == Cohorts.Victims.NEVER) {
      return mayHaveOwn;
    }
    int lender = ledger.lowestWithRoom(quota, workload.amount);
    return queue.preemptsToBorrowUpTo() != Cohorts.Queue.NEVER
        || (lender != Ledger.NONE && ledger.parent(lender) != Ledger.NONE);
  }

  private List<Workload> find() {
    PriorityQueue<Candidates> candidates = candidates();
    Standing first = candidates.isEmpty() ? Standing.OWN : candidates.element().standing;
    boolean borrowsOnlyFromIdle = queue.preemptsToBorrowUpTo() == Cohorts.Queue.NEVER;
    boolean triesOnce =
        first == Standing.OWN || (borrowsOnlyFromIdle && ledger.held(quota) >= ledger.total(quota));
    boolean borrowsFirst = triesOnce || !borrowsOnlyFromIdle || first == Standing.HAS_CLAIM;
    List<Workload> victims = take(candidates, borrowsFirst);
    return victims.isEmpty() && !triesOnce ? take(candidates(), !borrowsFirst) : victims;
  }

  private PriorityQueue<Candidates> candidates() {
    PriorityQueue<Candidates> candidates = new PriorityQueue<>();
    offer(new Candidates(quota, quota, Standing.OWN), candidates);
    int lender = ledger.lowestWithRoom(quota, workload.amount);
    boolean hasClaim = false;
    for (int below = quota;
        queue.reclaims() != Cohorts.Victims.NEVER && ledger.parent(below) != Ledger.NONE;
        below = ledger.parent(below)) {
      hasClaim |= below == lender;
      int cohort = ledger.parent(below);
      for (int child : admitted.children(cohort)) {
        if (child != below) {
          offerBorrowers(
              child, cohort, hasClaim ? Standing.HAS_CLAIM : Standing.NO_CLAIM, candidates);
        }
      }
    }
    return candidates;
  }

  private void offerBorrowers(
      int source, int commonCohort, Standing standing, PriorityQueue<Candidates> candidates) {
    if (admitted.borrows(source)) {
      offer(new Candidates(source, commonCohort, standing), candidates);
      admitted
          .children(source)
          .forEach(child -> offerBorrowers(child, commonCohort, standing, candidates));
    }
  }

  private static void offer(Candidates some, PriorityQueue<Candidates> candidates) {
    if (some.advance()) {
      candidates.add(some);
    }
  }

  /** Takes candidates away until the job fits, and then spares each that it can do without. */
  private List<Workload> take(PriorityQueue<Candidates> candidates, boolean mayBorrow) {
    List<Workload> victims = new ArrayList<>();
    boolean fits = false;
    while (!fits && !candidates.isEmpty()) {
      Candidates some = candidates.remove();
      if (isStillFair(some, mayBorrow)) {
        victims.add(some.next());
        ledger.charge(some.source, -some.next().amount);
        fits = fits(mayBorrow);
        offer(some, candidates);
      }
    }
    if (fits) {
      Preemptor.spare(victims, victim -> isSpared(victim, mayBorrow));
    }
    victims.forEach(victim -> ledger.charge(victim.quota, victim.amount));
    return fits ? victims : List.of();
  }

  /** Once one of some candidates is out of reach, so are those behind it. */
  private boolean isStillFair(Candidates some, boolean mayBorrow) {
    for (int level = some.source; level != some.commonCohort; level = ledger.parent(level)) {
      if (!admitted.borrows(level)) {
        return false;
      }
    }
    long priority = some.next().priority;
    return !mayBorrow
        || some.standing != Standing.NO_CLAIM
        || (priority < workload.priority && priority <= queue.preemptsToBorrowUpTo());
  }

  private boolean isSpared(Workload victim, boolean mayBorrow) {
    ledger.charge(victim.quota, victim.amount);
    boolean isSpared = fits(mayBorrow);
    ledger.charge(victim.quota, isSpared ? 0 : -victim.amount);
    return isSpared;
  }

  private boolean fits(boolean mayBorrow) {
    return workload.amount <= ledger.room(quota)
        && (mayBorrow || ledger.held(quota) + workload.amount <= ledger.total(quota));
  }
}

package dev.headroom.simulation.kueue;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.quota.Ledger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** The Workloads that hold quota, and the ledger of what they hold. */
final class Admitted {

  final Ledger ledger;

  /**
   * For each quota: those under it in its tree, and its Workloads with the first to be evicted
   * first.
   */
  private final List<List<Integer>> children = new ArrayList<>();

  private final List<NavigableSet<Workload>> holders = new ArrayList<>();

  /** For each quota, the lowest priority that holds any of it. */
  private final long[] lowestPriority;

  /** By their tags. */
  private final Map<Integer, Workload> all = new HashMap<>();

  Admitted(List<Ledger.Limit> quotas) {
    ledger = new Ledger(quotas);
    lowestPriority = new long[quotas.size()];
    Arrays.fill(lowestPriority, Long.MAX_VALUE);
    for (Ledger.Limit quota : quotas) {
      if (quota.parent() != Ledger.NONE) {
        children.get(quota.parent()).add(children.size());
      }
      children.add(new ArrayList<>());
      holders.add(new TreeSet<>(Workload.FIRST_TO_EVICT));
    }
  }

  void add(Workload workload, int quota, long time) {
    workload.quota = quota;
    workload.admitted = time;
    ledger.charge(quota, workload.amount);
    holders.get(quota).add(workload);
    lowestPriority[quota] = Math.min(lowestPriority[quota], workload.priority);
    all.put(workload.tag, workload);
  }

  void remove(Workload workload) {
    ledger.charge(workload.quota, -workload.amount);
    NavigableSet<Workload> others = holders.get(workload.quota);
    others.remove(workload);
    lowestPriority[workload.quota] = others.isEmpty() ? Long.MAX_VALUE : others.first().priority;
    all.remove(workload.tag);
  }

  Workload withTag(int tag) {
    return requireNonNull(all.get(tag));
  }

  List<Integer> children(int quota) {
    return children.get(quota);
  }

  NavigableSet<Workload> holders(int quota) {
    return holders.get(quota);
  }

  /** {@code Long.MAX_VALUE} if none holds any. */
  long lowestPriority(int quota) {
    return lowestPriority[quota];
  }

  boolean borrows(int quota) {
    return ledger.held(quota) > ledger.total(quota);
  }

  /** How far up its tree so much more would have to borrow; 0 for not at all. */
  int borrowingLevel(int quota, long amount) {
    int lender = ledger.lowestWithRoom(quota, amount);
    return ledger.height(lender == Ledger.NONE ? ledger.root(quota) : lender);
  }
}

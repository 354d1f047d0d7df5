package dev.headroom.analysis.causes;

import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.quota.BorrowingRow;
import dev.headroom.analysis.quota.Loans;
import dev.headroom.analysis.quota.QuotaTree;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.simulation.quota.Ledger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ClusterQueues of a Kueue site: what is free for a job is what its queue has unused or may
 * borrow, in any flavor that it would take.
 */
final class QuotaRoom implements Room {

  private record Key(int pool, String flavors, long gpus) {}

  private final class Claim extends Need {
    private final Key key;
    private final List<Integer> quotas;

    Claim(Key key) {
      super(spaces.get(key.pool), key.gpus);
      this.key = key;
      quotas = tree.quotas(name(key.pool), key.flavors);
    }

    @Override
    @Nullable Reason findObstacle(long now) {
      if (missing() <= 0) {
        return null;
      }
      return quotas.stream()
          .filter(quota -> loans.unusedAround(quota) >= gpus)
          .findFirst()
          .map(quota -> limitOn(quota, gpus))
          .orElse(Reason.FULL);
    }

    @Override
    long missing() {
      return gpus - quotas.stream().mapToLong(ledger::room).max().orElseThrow();
    }

    @Override
    long findOvertakenBefore() {
      return quotas.stream()
          .mapToLong(quota -> holdersOf(quota).overtakenBefore(gpus - loans.unusedAround(quota)))
          .max()
          .orElseThrow();
    }

    @Override
    long nextChange() {
      return Long.MAX_VALUE;
    }

    @Override
    void drop() {
      claims.remove(key);
    }
  }

  private final LinkedPools linked;
  private final QuotaTree tree;
  private final Ledger ledger;
  private final Loans loans;

  /** By the pool. A job stands behind only those of its own queue. */
  private final List<Space> spaces;

  private final List<List<Integer>> quotasOfPool;

  /** Who holds each flavor of each tree, by its root. */
  private final Map<Integer, Space> holders = new HashMap<>();

  private final Map<Key, Claim> claims = new HashMap<>();
  private final Map<String, Reason> reasons = new HashMap<>();
  private long settledUntil = Long.MIN_VALUE;
  private boolean hasChanged = true;

  QuotaRoom(LinkedPools linked) {
    this.linked = linked;
    tree = new QuotaTree(linked.queues());
    ledger = new Ledger(tree.limits());
    loans = new Loans(tree, ledger);
    spaces = Stream.generate(Space::new).limit(linked.pools().size()).toList();
    quotasOfPool =
        IntStream.range(0, spaces.size())
            .mapToObj(
                pool ->
                    linked.queues().queues().containsKey(name(pool))
                        ? tree.quotas(name(pool), "")
                        : List.<Integer>of())
            .toList();
  }

  /** Whether a pool is a queue that has a quota of GPUs. */
  boolean has(int pool) {
    return !quotasOfPool.get(pool).isEmpty();
  }

  List<BorrowingRow> borrowing() {
    return loans.rows(linked.pools().get(0).key().trace());
  }

  @Override
  public void arrive(Visit visit) {
    spacesOfRuns(visit).forEach(space -> space.holdings.join(visit.number));
  }

  @Override
  public void change(Visit visit, int index, int sign) {
    QueuedJob.Run run = visit.job.runs().get(index);
    long now = sign > 0 ? run.start() : run.end();
    if (settledUntil != Long.MIN_VALUE) {
      loans.elapse(
          Math.min(now, linked.clock().to()) - Math.max(settledUntil, linked.clock().from()));
    }
    settledUntil = now;
    int quota = quotaOf(visit, run);
    ledger.charge(quota, sign * run.gpus());
    holdersOf(quota).holdings.addTo(visit.number, sign * run.gpus());
    hasChanged = true;
  }

  @Override
  public void leave(Visit visit) {
    spacesOfRuns(visit).forEach(space -> space.holdings.leave(visit.number));
  }

  @Override
  public Need need(Visit visit) {
    return claims.computeIfAbsent(
        new Key(visit.job.pool(), visit.job.request().askedGpuType(), visit.job.need()),
        Claim::new);
  }

  @Override
  public long advanceTo(long now) {
    if (hasChanged) {
      loans.update();
      hasChanged = false;
    }
    return Long.MAX_VALUE;
  }

  /** Only its own quota is divided among the states, so what it borrows counts for the lender. */
  @Override
  public long claimUse(int pool, GpuHours hours) {
    boolean hasOwnQuota = false;
    long used = 0;
    long own = 0;
    double lent = 0;
    for (int quota : quotasOfPool.get(pool)) {
      hasOwnQuota |= ledger.total(quota) > 0;
      used += ledger.held(quota);
      own += Math.min(ledger.held(quota), ledger.total(quota));
      lent += loans.lent(quota);
    }
    hours.claim(GpuState.USED, hasOwnQuota ? own : used);
    hours.claim(GpuState.PREEMPTIBLE, Math.round(lent));
    return linked.pools().get(pool).capacity();
  }

  @Override
  public boolean missesPlaces(int pool) {
    return false;
  }

  /**
   * Which limit keeps a job from GPUs that its cohorts have unused: the nearest on borrowing, or
   * else one on lending.
   */
  private Reason limitOn(int quota, long gpus) {
    long rest = gpus;
    for (int level = quota; ledger.parent(level) != Ledger.NONE; level = ledger.parent(level)) {
      if (ledger.held(level) + rest > ledger.total(level) + ledger.limit(level).mayBorrow()) {
        return limit(level, "borrowed", ledger.limit(level).mayBorrow());
      }
      rest -= ledger.unusedOwn(level);
    }
    int hoarder = loans.greatestHoarder(quota);
    return limit(hoarder, "lent", ledger.limit(hoarder).mayLend());
  }

  private Reason limit(int quota, String what, long most) {
    QuotaTree.Entry entry = tree.entry(quota);
    return reasons.computeIfAbsent(
        quota + what,
        any ->
            new Reason(
                Reason.Kind.LIMIT,
                (entry.isQueue() ? "ClusterQueue " : "Cohort ")
                    + entry.holder().name()
                    + ": "
                    + Resource.GPU.amount((double) most / JobRow.MILLI)
                    + " "
                    + what
                    + " of flavor "
                    + entry.flavor(),
                false));
  }

  /**
   * A run's flavor stands in the place of its nodes. One that the queue no longer has counts as its
   * first.
   */
  private int quotaOf(Visit visit, QueuedJob.Run run) {
    List<Integer> own = quotasOfPool.get(visit.job.pool());
    return own.stream()
        .filter(quota -> tree.entry(quota).flavor().equals(run.nodeList()))
        .findFirst()
        .orElse(own.get(0));
  }

  private Stream<Space> spacesOfRuns(Visit visit) {
    return visit.job.runs().stream().map(run -> holdersOf(quotaOf(visit, run))).distinct();
  }

  private Space holdersOf(int quota) {
    return holders.computeIfAbsent(ledger.root(quota), any -> new Space());
  }

  private String name(int pool) {
    return linked.pools().get(pool).key().pool();
  }
}

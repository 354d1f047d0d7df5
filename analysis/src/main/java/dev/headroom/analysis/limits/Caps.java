package dev.headroom.analysis.limits;

import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.Periods;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.queue.Request;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.LimitBook;
import dev.headroom.simulation.quota.Ledger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All limits of some linked pools, stated or inferred, in one ledger. */
public final class Caps {
  /** What a waiting job would add under a limit. */
  public record Ask(Cap cap, long amount) {}

  /**
   * The limits of one kind of job.
   *
   * @param charged those that it counts towards
   * @param checked those of them that can stop it, in the order in which they are asked
   */
  public record Claim(List<Cap> charged, List<Cap> checked) {
    static final Claim NONE = new Claim(List.of(), List.of());

    /** Takes 1 at a run's start, and -1 at its end. */
    public void charge(QueuedJob job, int run, int sign) {
      for (Cap cap : charged) {
        cap.charge(job.request(), job.runs().get(run), sign);
      }
    }

    public List<Ask> asks(QueuedJob job) {
      List<Ask> asks = new ArrayList<>(checked.size());
      for (Cap cap : checked) {
        long amount = cap.ask(job.request(), job.need());
        if (cap.mayStop(amount)) {
          asks.add(new Ask(cap, amount));
        }
      }
      return asks;
    }
  }

  private record Owner(int pool, String user, String account, String qos, String partition) {}

  private final LinkedPools linked;
  private final LimitBook book;
  private final boolean anyStated;
  private final Map<String, Periods> passed;
  private final Ledger ledger = new Ledger(List.of());
  private final Map<List<String>, Cap> stated = new HashMap<>();

  /** By pool and user. */
  private final Map<List<String>, List<Cap>> inferred = new HashMap<>();

  private final Map<Owner, Claim> claims = new HashMap<>();

  /** Takes, by subject, the periods in which the log shows a stated limit passed. */
  public Caps(LinkedPools linked, Map<String, Periods> passed, List<InferredLimitRow> found) {
    this.linked = linked;
    this.passed = passed;
    book = new LimitBook(linked.limits(), linked.preemption().partitions());
    anyStated = !linked.limits().isEmpty();
    for (InferredLimitRow row : found) {
      Limit limit = row.limit();
      inferred
          .computeIfAbsent(List.of(row.pool(), row.user()), any -> new ArrayList<>())
          .add(
              new Cap(
                  limit,
                  new Reason(Reason.Kind.LIMIT, limit.describe() + " for the user", true),
                  new Periods().add(Long.MIN_VALUE, row.fromMs()).add(row.toMs(), Long.MAX_VALUE),
                  ledger));
    }
  }

  public Claim of(QueuedJob job) {
    Request request = job.request();
    return !anyStated && inferred.isEmpty()
        ? Claim.NONE
        : claims.computeIfAbsent(
            new Owner(
                job.pool(), request.user(), request.account(), request.qos(), request.partition()),
            this::claim);
  }

  private Claim claim(Owner owner) {
    Claim claim = new Claim(new ArrayList<>(), new ArrayList<>());
    for (LimitBook.Applied applied :
        book.of(owner.user, owner.account, owner.qos, owner.partition)) {
      Cap cap =
          stated.computeIfAbsent(
              List.of(applied.subject(), applied.holder()),
              any ->
                  new Cap(
                      applied.limit(),
                      new Reason(Reason.Kind.LIMIT, applied.subject(), false),
                      passed.getOrDefault(applied.subject(), new Periods()),
                      ledger));
      claim.charged.add(cap);
      if (applied.decides()) {
        claim.checked.add(cap);
      }
    }
    if (owner.pool != QueuedJob.NO_POOL) {
      List<Cap> own =
          inferred.getOrDefault(
              List.of(linked.pools().get(owner.pool).key().pool(), owner.user), List.of());
      claim.charged.addAll(own);
      claim.checked.addAll(own);
    }
    return claim;
  }
}

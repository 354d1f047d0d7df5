package dev.headroom.bridge.site;

import dev.headroom.analysis.limits.InferredLimitRow;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.LimitBook;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.SiteRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Numbers the limits of one replay, stated or inferred, and says what each job adds under them. */
final class Charges {
  /** A limit on nodes is counted in these parts of one. */
  private static final long PARTS_OF_A_NODE = 1_000;

  final List<SiteRules.Limit> limits = new ArrayList<>();

  private final ReplayedSite site;
  private final Map<String, Long> caps;
  private final double stretch;
  private final LimitBook book;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final Map<List<String>, List<LimitBook.Applied>> applied = new HashMap<>();
  private final Map<String, List<InferredLimitRow>> inferred;
  private final long largestNode;

  /** Takes the most that some accounts hold, in thousandths of a GPU. */
  Charges(ReplayedSite site, Map<String, Long> caps, double stretch) {
    this.stretch = stretch;
    this.site = site;
    this.caps = caps;
    SiteModel model = site.model();
    book = new LimitBook(site.keepsHolds() ? model.limits() : UsageLimits.NONE, model.partitions());
    inferred =
        model.evidence().limits().stream()
            .filter(
                row ->
                    site.keepsHolds() && !model.statesLimits() && site.pools().contains(row.pool()))
            .collect(Collectors.groupingBy(InferredLimitRow::user));
    largestNode =
        model.nodes().values().stream()
                .flatMap(List::stream)
                .mapToLong(ListedNode::gpus)
                .max()
                .orElse(0)
            * JobRow.MILLI;
  }

  boolean mayHaveAny() {
    return !caps.isEmpty()
        || !inferred.isEmpty()
        || (site.keepsHolds() && !site.model().limits().isEmpty());
  }

  boolean booksTime(List<JobKind.Charge> charges) {
    return charges.stream()
        .anyMatch(charge -> limits.get(charge.limit()).counts() == SiteRules.Counts.BOOKED_TIME);
  }

  List<JobKind.Charge> of(Owner owner, JobRequest request, long milliGpus) {
    List<JobKind.Charge> charges = new ArrayList<>();
    for (LimitBook.Applied one : stated(owner, request)) {
      long amount = amount(one.limit(), request, milliGpus);
      if (amount > 0 && one.limit().per() != Limit.Per.JOB) {
        charges.add(
            new JobKind.Charge(
                number(
                    List.of(one.subject(), one.holder()), one.limit(), () -> passed(one.subject())),
                amount,
                one.decides()));
      }
    }
    for (InferredLimitRow row : inferred.getOrDefault(owner.user(), List.of())) {
      if (!site.isTogether() || row.pool().equals(site.poolOf(request))) {
        charges.add(
            new JobKind.Charge(
                number(
                    row,
                    row.limit(),
                    () ->
                        List.of(
                            new SiteRules.Period(Long.MIN_VALUE, row.fromMs()),
                            new SiteRules.Period(row.toMs(), Long.MAX_VALUE))),
                row.kind() == InferredLimitRow.Kind.JOBS ? 1 : milliGpus,
                true));
      }
    }
    Long cap = caps.get(owner.accountOrUser());
    if (cap != null) {
      // A cap is on what an account holds of one pool.
      charges.add(
          new JobKind.Charge(
              number(
                  List.of(owner.accountOrUser(), site.isTogether() ? site.poolOf(request) : ""),
                  new Limit(Limit.Per.GROUP, Limit.Counted.GPUS, "", false, cap),
                  List::of),
              milliGpus,
              true));
    }
    return charges;
  }

  /** The stated limits that a job passes all by itself. */
  Stream<String> passedAlone(Owner owner, JobRequest request, long milliGpus, long timeLimit) {
    return stated(owner, request).stream()
        .filter(
            one ->
                one.decides()
                    && (double) amount(one.limit(), request, milliGpus)
                            * (double) (one.limit().booked() ? timeLimit : 1)
                        > (double) most(one.limit()))
        .map(LimitBook.Applied::subject);
  }

  private List<LimitBook.Applied> stated(Owner owner, JobRequest request) {
    return applied.computeIfAbsent(
        List.of(owner.user(), owner.account(), request.qos(), request.partition()),
        key -> book.of(key.get(0), key.get(1), key.get(2), key.get(3)));
  }

  private List<SiteRules.Period> passed(String subject) {
    return site.model().evidence().passed().stream()
        .filter(row -> row.subject().equals(subject))
        .map(row -> new SiteRules.Period(row.fromMs(), row.toMs()))
        .toList();
  }

  private int number(Object key, Limit limit, Supplier<List<SiteRules.Period>> pauses) {
    return numbers.computeIfAbsent(
        key,
        any -> {
          // Time limits are stretched with the run times, and must not book more for that.
          limits.add(
              new SiteRules.Limit(
                  limit.booked() ? Math.round(stretch * (double) most(limit)) : most(limit),
                  limit.booked()
                      ? SiteRules.Counts.BOOKED_TIME
                      : limit.counted() == Limit.Counted.JOBS
                          ? SiteRules.Counts.JOBS
                          : SiteRules.Counts.RESOURCES,
                  pauses.get()));
          return limits.size() - 1;
        });
  }

  private static long most(Limit limit) {
    return limit.counted() == Limit.Counted.NODES
        ? Math.min(limit.most(), Long.MAX_VALUE / 2 / PARTS_OF_A_NODE) * PARTS_OF_A_NODE
        : limit.most();
  }

  /**
   * Slurm counts a node once for all of a holder's jobs, and packs those together. So a job on one
   * node counts for its share of it.
   */
  private long amount(Limit limit, JobRequest request, long milliGpus) {
    String type = request.askedGpuType().isEmpty() ? request.gpuType() : request.askedGpuType();
    return switch (limit.counted()) {
      case JOBS -> 1;
      case GPUS ->
          site.model().countsGpus()
                  && (limit.gpuType().isEmpty() || limit.gpuType().equalsIgnoreCase(type))
              ? milliGpus
              : 0;
      case CPUS -> request.cpus();
      case MEMORY -> request.memoryMb();
      case NODES ->
          request.nodes() > 1 || milliGpus >= largestNode
              ? PARTS_OF_A_NODE * Math.max(1, request.nodes())
              : PARTS_OF_A_NODE * milliGpus / largestNode;
    };
  }
}

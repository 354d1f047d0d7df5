package dev.headroom.benchmarks;

import dev.headroom.analysis.census.Quotas;
import dev.headroom.analysis.evidence.Evidence;
import dev.headroom.analysis.evidence.InferredOutageRow;
import dev.headroom.analysis.limits.InferredLimitRow;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.LogClock;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Request;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.ingest.rules.Preemption;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How many planted limits and outages are found in made-up logs, and how many where there are none.
 */
final class Inference {
  private static final int NODES = 32;
  private static final int USERS = 40;
  private static final int JOBS = 50_000;
  private static final int LOGS = 24;

  /** The thresholds of the rules were chosen on lower seeds. */
  private static final int FIRST_SEED = 100;

  private static final int LIMITED_USERS = 6;
  private static final long DAY = 86_400;

  /**
   * A limit on booked time moves in steps as large as a job, and counts as found within this share.
   */
  private static final double BOOKED_TOLERANCE = 0.15;

  /**
   * What was found in some logs.
   *
   * @param otherLimits users with an inferred limit who have none
   * @param misread users with a limit, for whom only another kind or value was inferred
   */
  record Score(
      int users,
      int limits,
      int limitsFound,
      int misread,
      int otherLimits,
      int outages,
      int outagesFound,
      int otherOutages) {
    Score plus(Score more) {
      return new Score(
          users + more.users,
          limits + more.limits,
          limitsFound + more.limitsFound,
          misread + more.misread,
          otherLimits + more.otherLimits,
          outages + more.outages,
          outagesFound + more.outagesFound,
          otherOutages + more.otherOutages);
    }
  }

  private Inference() {}

  static Document report() {
    return new Document()
        .table(
            new Grid<>(
                    List.of(
                        Map.entry("nothing planted", score(LOGS, JOBS, false)),
                        Map.entry("planted", score(LOGS, JOBS, true))))
                .text(LOGS + " logs with", Map.Entry::getKey)
                .amount("Users", row -> row.getValue().users)
                .amount("Limits", row -> row.getValue().limits)
                .amount("Found", row -> row.getValue().limitsFound)
                .amount("Misread", row -> row.getValue().misread)
                .amount("Invented", row -> row.getValue().otherLimits)
                .amount("Outages", row -> row.getValue().outages)
                .amount("Found", row -> row.getValue().outagesFound)
                .amount("Invented", row -> row.getValue().otherOutages));
  }

  /**
   * The logs differ in their seed and their load, and every fourth has a scheduler that does not
   * backfill.
   */
  static Score score(int logs, int jobs, boolean planted) {
    return IntStream.range(FIRST_SEED, FIRST_SEED + logs)
        .parallel()
        .mapToObj(seed -> score(site(seed, jobs, planted)))
        .reduce(Score::plus)
        .orElseThrow();
  }

  private static MadeUpSite site(int seed, int jobs, boolean planted) {
    SplittableRandom random = new SplittableRandom(-seed);
    Map<Integer, MadeUpSite.UserLimit> limits = new HashMap<>();
    List<MadeUpSite.Outage> outages = new ArrayList<>();
    for (int index = 0; planted && index < LIMITED_USERS; index++) {
      InferredLimitRow.Kind kind = List.of(InferredLimitRow.Kind.values()).get(index % 3);
      int most =
          switch (kind) {
            case JOBS -> 10 + random.nextInt(8);
            case GPUS -> 16 + random.nextInt(16);
            case BOOKED_GPU_HOURS -> 200 + random.nextInt(200);
          };
      limits.put(4 + 2 * index, new MadeUpSite.UserLimit(kind, most));
    }
    for (int day = 10; planted && day < jobs / 1_000; day += 15) {
      long from = day * DAY + random.nextLong(5 * DAY);
      outages.add(new MadeUpSite.Outage(from, from + DAY / 12 + random.nextLong(DAY)));
    }
    boolean backfills = seed % 4 != 3;
    return new MadeUpSite(
        seed,
        NODES,
        USERS,
        jobs,
        (backfills ? 0.65 : 0.5) + 0.1 * (seed % 3),
        backfills,
        limits,
        outages);
  }

  private static Score score(MadeUpSite site) {
    Evidence evidence = evidence(site);
    Map<String, List<InferredLimitRow>> byUser =
        evidence.limits().stream().collect(Collectors.groupingBy(InferredLimitRow::user));
    int found = 0;
    int misread = 0;
    for (Map.Entry<Integer, MadeUpSite.UserLimit> planted : site.limits().entrySet()) {
      List<InferredLimitRow> rows =
          Objects.requireNonNullElse(byUser.remove("u" + planted.getKey()), List.of());
      boolean isRight = rows.stream().anyMatch(row -> matches(row, planted.getValue()));
      found += isRight ? 1 : 0;
      misread += isRight || rows.isEmpty() ? 0 : 1;
    }
    BiPredicate<MadeUpSite.Outage, InferredOutageRow> overlap =
        (outage, row) -> row.fromMs() < 1_000 * outage.to() && row.toMs() > 1_000 * outage.from();
    return new Score(
        site.users(),
        site.limits().size(),
        found,
        misread,
        byUser.size(),
        site.outages().size(),
        (int)
            site.outages().stream()
                .filter(
                    outage ->
                        evidence.outages().stream().anyMatch(row -> overlap.test(outage, row)))
                .count(),
        (int)
            evidence.outages().stream()
                .filter(
                    row -> site.outages().stream().noneMatch(outage -> overlap.test(outage, row)))
                .count());
  }

  private static boolean matches(InferredLimitRow row, MadeUpSite.UserLimit limit) {
    double tolerance =
        limit.kind() == InferredLimitRow.Kind.BOOKED_GPU_HOURS ? BOOKED_TOLERANCE : 0;
    return row.kind() == limit.kind()
        && Math.abs(row.most() - limit.most()) <= tolerance * limit.most();
  }

  /** Only the log is given, and the pool's size. */
  private static Evidence evidence(MadeUpSite site) {
    WalkedPool pool =
        new WalkedPool(
            new PoolKey("made-up", "all"),
            JobRow.MILLI * NODES * MadeUpSite.NODE_GPUS,
            new Quotas(List.of()),
            List.of(),
            site.jobs(),
            true,
            false,
            0,
            0);
    return Evidence.of(
        new LinkedPools(
            List.of(pool),
            new LogClock(ZoneOffset.UTC, 0, 0, Long.MIN_VALUE, Long.MAX_VALUE),
            SiteNodes.none(1),
            UsageLimits.NONE,
            Preemption.NONE,
            true,
            true),
        site.run().stream()
            .map(
                job ->
                    new QueuedJob(
                        0,
                        0,
                        1_000 * job.submit,
                        "",
                        new Request("u" + job.user, "", "", "", "", "", 0, 0, 0, 1_000 * job.limit),
                        JobRow.MILLI * job.gpus,
                        QueuedJob.Fate.STARTED,
                        1_000 * job.start,
                        List.of(
                            new QueuedJob.Run(
                                1_000 * job.start,
                                1_000 * (job.start + job.duration),
                                JobRow.MILLI * job.gpus,
                                ""))))
            .iterator());
  }
}

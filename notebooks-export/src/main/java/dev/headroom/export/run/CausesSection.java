package dev.headroom.export.run;

import dev.headroom.analysis.causes.GpuState;
import dev.headroom.analysis.causes.IdleRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Shares;
import dev.headroom.export.wording.CauseShares;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.PoolStatus;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.WaitSentences;
import dev.headroom.ingest.tables.PreemptionRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Why each pool's jobs waited, and why its GPUs stood idle. */
final class CausesSection {
  /** A mean wait under this is the scheduler's own pace, and no trouble. */
  private static final double NOTICEABLE_WAIT_SECONDS = 10;

  private CausesSection() {}

  /**
   * The pools whose jobs waited, those that starve large jobs first, then those with the most
   * waiting, and preemptible ones last.
   */
  static List<PoolResult> waiting(Results results) {
    return results.pools().stream()
        .filter(
            pool ->
                pool.waits()
                    .all()
                    .filter(all -> all.waitS() > NOTICEABLE_WAIT_SECONDS * (double) all.jobs())
                    .isPresent())
        .sorted(
            Comparator.comparing((PoolResult pool) -> pool.waits().preemptible())
                .thenComparing(pool -> pool.status() != PoolStatus.STARVING)
                .thenComparingDouble(pool -> -pool.waits().all().orElseThrow().waitS()))
        .toList();
  }

  /** The greatest causes of the pool whose waiting matters most. */
  static Document ofFirst(Results results, int mostCauses) {
    return waiting(results).stream()
        .findFirst()
        .map(pool -> of(pool, mostCauses))
        .orElse(new Document());
  }

  /** The greatest causes of the first few pools. */
  static Document of(Results results, int mostPools, int mostCauses) {
    List<PoolResult> pools = waiting(results);
    Document document = new Document();
    pools.stream().limit(mostPools).forEach(pool -> document.add(of(pool, mostCauses)));
    return new Document()
        .section(
            "causes",
            document.text(
                pools.size() > mostPools
                    ? "... and "
                        + Words.count(pools.size() - mostPools, "more pool")
                        + ", under each pool in the report and in "
                        + WaitCauseRow.TABLE.csvPath()
                        + "."
                    : ""));
  }

  /** Empty where none of its jobs waited. */
  static Document of(PoolResult pool, int mostCauses) {
    CauseShares shares = pool.waits().shares(Band.ALL);
    Document document = new Document();
    if (shares.all().isEmpty()) {
      return document;
    }

    document.subheading(
        "Why jobs waited in "
            + pool.shortName()
            + ", for "
            + Words.duration(pool.waits().meanSeconds())
            + " on average");
    List<CauseShares.Share> shown = shares.greatest(mostCauses);
    double rest = 1 - shown.stream().mapToDouble(CauseShares.Share::share).sum();
    List<Shares.Part> parts =
        shown.stream()
            .map(share -> new Shares.Part(share.share(), share.words()))
            .collect(Collectors.toCollection(ArrayList::new));
    if (rest >= 0.005) {
      parts.add(new Shares.Part(rest, "other causes"));
    }
    document.shares(parts);
    return document.text(WaitSentences.beyondCauses(pool)).text(gpus(pool));
  }

  /** What the pool's GPUs were doing or, for a preemptible pool, what its jobs lost. */
  private static String gpus(PoolResult pool) {
    List<IdleRow> idle = pool.waits().idle();
    double total = idle.stream().mapToDouble(IdleRow::gpuHours).sum();
    String lost =
        pool.waits().preemptions().isEmpty()
            ? ""
            : "Preemption, failure or requeueing cut "
                + Words.count(
                    pool.waits().preemptions().stream().mapToLong(PreemptionRow::runs).sum(), "run")
                + " short, after "
                + Words.amount(
                    Double.parseDouble(
                        Words.significant(
                            pool.waits().preemptions().stream()
                                .mapToDouble(PreemptionRow::gpuHours)
                                .sum(),
                            3)))
                + " GPU hours.";
    if (total == 0 || pool.waits().preemptible()) {
      return lost;
    }
    ToDoubleFunction<Predicate<GpuState>> share =
        states ->
            idle.stream()
                    .filter(row -> states.test(row.state()))
                    .mapToDouble(IdleRow::gpuHours)
                    .sum()
                / total;
    Predicate<GpuState> whileJobsWait = state -> state.isIdle() && state != GpuState.NO_DEMAND;

    List<String> parts = new ArrayList<>();
    BiConsumer<Predicate<GpuState>, String> part =
        (states, words) -> {
          if (share.applyAsDouble(states) >= 0.005) {
            parts.add(Words.share(share.applyAsDouble(states)) + " " + words);
          }
        };
    part.accept(GpuState.USED::equals, "in use");
    part.accept(
        GpuState.PREEMPTIBLE::equals,
        pool.row().meanBorrowedGpus() == null
            ? "lent to preemptible jobs"
            : "lent to other queues");
    part.accept(GpuState.DOWN::equals, "down or reserved");
    part.accept(GpuState.NO_DEMAND::equals, "idle with no demand");
    part.accept(whileJobsWait, "idle while jobs waited");
    return ("Its "
            + pool.trace().resource().plural()
            + " were "
            + String.join(", ", parts)
            + ". "
            + lost)
        .strip();
  }
}

package dev.headroom.export.run;

import dev.headroom.analysis.causes.GpuState;
import dev.headroom.analysis.causes.IdleRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Item;
import dev.headroom.export.wording.CauseShares;
import dev.headroom.export.wording.CauseWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.WaitSentences;
import dev.headroom.ingest.tables.PreemptionRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Why each pool's jobs waited, and why its GPUs stood idle. */
final class CausesSection {
  /** A mean wait under this is the scheduler's own pace, and no trouble. */
  private static final double NOTICEABLE_WAIT_SECONDS = 10;

  private CausesSection() {}

  /** The pools whose jobs waited, those with the most waiting first and preemptible ones last. */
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
                .thenComparingDouble(pool -> -pool.waits().all().orElseThrow().waitS()))
        .toList();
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
                    ? "The report and "
                        + WaitCauseRow.TABLE.csvPath()
                        + " have the causes in "
                        + Words.count(pools.size() - mostPools, "more pool")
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
    WaitRow all = pool.waits().all().orElseThrow();
    document.subheading(
        "Why jobs waited in "
            + pool.shortName()
            + ", for "
            + Words.duration(all.waitS() / (double) all.jobs())
            + " on average");
    List<CauseShares.Share> shown = shares.greatest(mostCauses);
    shown.forEach(
        share -> document.item(new Item(Words.fixed(100 * share.share(), 0) + "%", share.words())));
    double rest = 1 - shown.stream().mapToDouble(CauseShares.Share::share).sum();
    if (rest >= 0.005) {
      document.item(new Item(Words.fixed(100 * rest, 0) + "%", "other causes"));
    }
    return document.text(WaitSentences.beyondCauses(pool)).text(gpus(pool));
  }

  /** What the pool's GPUs were doing or, for a preemptible pool, what its jobs lost. */
  private static String gpus(PoolResult pool) {
    List<IdleRow> idle = pool.waits().idle();
    double total = idle.stream().mapToDouble(IdleRow::gpuHours).sum();
    String lost =
        pool.waits().preemptions().isEmpty()
            ? ""
            : Words.count(
                    pool.waits().preemptions().stream().mapToLong(PreemptionRow::runs).sum(), "run")
                + " ended early by preemption, failure or requeueing, after "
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
    Map<String, Double> byName =
        idle.stream()
            .filter(row -> whileJobsWait.test(row.state()))
            .collect(
                Collectors.groupingBy(
                    row -> CauseWords.name(row.state()),
                    TreeMap::new,
                    Collectors.summingDouble(IdleRow::gpuHours)));
    String main =
        Collections.max(byName.entrySet(), Map.Entry.comparingByValue())
            .getKey()
            .replace("idle: ", "");
    List<String> parts = new ArrayList<>();
    BiConsumer<Predicate<GpuState>, String> part =
        (states, words) -> {
          if (share.applyAsDouble(states) >= 0.005) {
            parts.add(Words.fixed(100 * share.applyAsDouble(states), 0) + "% " + words);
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
    part.accept(whileJobsWait, "idle while jobs waited (above all: " + main + ")");
    return ("Its "
            + pool.trace().resource().plural()
            + " were "
            + String.join(", ", parts)
            + ". "
            + lost)
        .strip();
  }
}

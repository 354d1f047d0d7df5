package dev.headroom.export.compare;

import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.compare.Comparison;
import dev.headroom.bridge.compare.Comparison.Pair;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.wording.Outlook;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Two output folders side by side, for the terminal. */
public final class ComparisonSummary {
  private final Comparison comparison;
  private final Document page = new Document();

  private ComparisonSummary(Comparison comparison) {
    this.comparison = comparison;
  }

  public static Document of(Comparison comparison) {
    ComparisonSummary summary = new ComparisonSummary(comparison);
    summary.changes();
    comparison.policies().forEach(summary::verdicts);
    summary.pools();
    summary.waits();
    return summary.page.paragraph(
        "An arrow leads from "
            + comparison.before().name()
            + " to "
            + comparison.after().name()
            + ". A value that stands alone is the same in both.");
  }

  private void changes() {
    page.text("From " + comparison.before().name() + " to " + comparison.after().name() + ":");
    if (comparison.policies().isEmpty()) {
      page.item("No scheduler was assessed in both, so there are no verdicts to compare.");
    }
    for (String policy : comparison.policies()) {
      List<Pair<VerdictRow>> pairs = comparison.verdicts(policy);
      if (!list("Worse with " + policy, pairs, Comparison::isWorse)) {
        page.item("No verdict with " + policy + " got worse.");
      }
      list("Better with " + policy, pairs, Comparison::isBetter);
      list("No longer assessed with " + policy, pairs, Comparison::lostItsVerdict);
    }
    List<Pair<WaitRow>> waits = comparison.waits();
    list("The p90 wait rose", waits, pair -> Comparison.waitTrend(pair) > 0);
    list("The p90 wait fell", waits, pair -> Comparison.waitTrend(pair) < 0);
    list(
        "More jobs starved",
        waits,
        pair ->
            pair.before().isPresent()
                && pair.after().map(WaitRow::starvedJobs).orElse(0L)
                    > pair.before().get().starvedJobs());
    list("New pools", comparison.pools(), pair -> pair.before().isEmpty());
    list("Pools that are gone", comparison.pools(), pair -> pair.after().isEmpty());
    if (!comparison.changedOptions().isEmpty()) {
      page.item(
          "These options differ, which may itself change an answer: "
              + String.join(", ", comparison.changedOptions())
              + ". Each folder's manifest.json has them.");
    }
  }

  /** Names the pools of which something is true, and gives whether there are any. */
  private <R> boolean list(String what, List<Pair<R>> pairs, Predicate<Pair<R>> test) {
    List<String> pools = pairs.stream().filter(test).map(Pair::pool).toList();
    if (!pools.isEmpty()) {
      page.item(what + ": " + Words.some(pools, 15) + ".");
    }
    return !pools.isEmpty();
  }

  private void verdicts(String policy) {
    page.table(
        table(comparison.verdicts(policy))
            .text("Verdict with " + policy, change(row -> Outlook.name(row.verdict())))
            .text("Urgency", change(row -> Words.label(row.urgency())))
            .text(
                "Safe job",
                change(row -> row.safeGpus() == null ? "none" : Words.amount(row.safeGpus()))));
  }

  private void pools() {
    page.table(
        table(comparison.pools())
            .text("Jobs", change(row -> Words.count(row.jobs())))
            .text("Capacity", change(row -> Words.amount(row.capacityGpus())))
            .text("Largest job", change(row -> Words.amount(row.maxJobGpus())))
            .text("Load", change(row -> Words.fixed(row.load(), 2))));
  }

  private void waits() {
    page.table(
        table(comparison.waits())
            .text(
                "p90 wait",
                change(row -> row.p90WaitS() == null ? "none" : Words.duration(row.p90WaitS())))
            .text("Longest wait", change(row -> Words.duration(row.longestWaitS())))
            .text("Starved jobs", change(row -> Words.count(row.starvedJobs()))));
  }

  private static <R> Grid<Pair<R>> table(List<Pair<R>> pairs) {
    return new Grid<>(pairs)
        .text("Pool", pair -> Words.cut(pair.pool(), pairs.stream().map(Pair::pool).toList()));
  }

  private static <R> Function<Pair<R>, @Nullable String> change(Function<R, String> spelling) {
    return pair -> {
      String before = pair.before().map(spelling).orElse("none");
      String after = pair.after().map(spelling).orElse("none");
      return before.equals(after) ? after : before + " -> " + after;
    };
  }
}

package dev.headroom.export.terminal;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.compare.Comparison;
import dev.headroom.export.compare.Comparison.Pair;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Two output folders side by side, for the terminal. */
public final class ComparisonSummary {
  private final Comparison comparison;
  private final TerminalPage page = new TerminalPage();

  private ComparisonSummary(Comparison comparison) {
    this.comparison = comparison;
  }

  public static String of(Comparison comparison) {
    ComparisonSummary summary = new ComparisonSummary(comparison);
    summary.changes();
    comparison.policies().forEach(summary::verdicts);
    summary.pools();
    summary.waits();
    summary
        .page
        .block()
        .text(
            "An arrow leads from "
                + comparison.before().name()
                + " to "
                + comparison.after().name()
                + ". A value that stands alone is the same in both.");
    return summary.page.toString();
  }

  private void changes() {
    page.text("From " + comparison.before().name() + " to " + comparison.after().name() + ":");
    if (comparison.policies().isEmpty()) {
      page.item("No policy was placed in both, so there are no verdicts to compare.");
    }
    for (String policy : comparison.policies()) {
      List<Pair<VerdictRow>> pairs = comparison.verdicts(policy);
      if (!list("Worse under " + policy, pairs, Comparison::isWorse)) {
        page.item("No verdict under " + policy + " got worse.");
      }
      list("Better under " + policy, pairs, Comparison::isBetter);
      list("No longer judged under " + policy, pairs, Comparison::lostItsVerdict);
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
    TextTable table = new TextTable("Pool", "Verdict under " + policy, "Urgency", "Safe job");
    for (Pair<VerdictRow> pair : comparison.verdicts(policy)) {
      table.add(
          pair.pool(),
          cell(pair, row -> Words.label(row.verdict())),
          cell(pair, row -> Words.label(row.urgency())),
          cell(pair, row -> row.safeGpus() == null ? "none" : Words.amount(row.safeGpus())));
    }
    page.block().table(table);
  }

  private void pools() {
    TextTable table = new TextTable("Pool", "Jobs", "Capacity", "Largest job", "Load");
    for (Pair<PoolRow> pair : comparison.pools()) {
      table.add(
          pair.pool(),
          cell(pair, row -> Words.count(row.jobs())),
          cell(pair, row -> Words.amount(row.capacityGpus())),
          cell(pair, row -> Words.amount(row.maxJobGpus())),
          cell(pair, row -> Words.fixed(row.load(), 2)));
    }
    page.block().table(table);
  }

  private void waits() {
    TextTable table = new TextTable("Pool", "p90 wait", "Longest wait", "Starved jobs");
    for (Pair<WaitRow> pair : comparison.waits()) {
      table.add(
          pair.pool(),
          cell(pair, row -> row.p90WaitS() == null ? "none" : Words.duration(row.p90WaitS())),
          cell(pair, row -> Words.duration(row.longestWaitS())),
          cell(pair, row -> Words.count(row.starvedJobs())));
    }
    if (!comparison.waits().isEmpty()) {
      page.block().table(table);
    }
  }

  private static <R> String cell(Pair<R> pair, Function<R, String> spelling) {
    String before = pair.before().map(spelling).orElse("none");
    String after = pair.after().map(spelling).orElse("none");
    return before.equals(after) ? after : before + " -> " + after;
  }
}

package dev.headroom.export.html;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.Disagreement;
import dev.headroom.export.wording.Outlook;
import dev.headroom.export.wording.PlainAnswer;
import dev.headroom.export.wording.PolicyWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.RiskSentences;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.simulation.boundary.Crossing;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one policy would do to the pools: in sentences, in the key figure and in a table. */
record Answer(
    String policy,
    String headline,
    String meaning,
    List<String> notPlaced,
    List<Finding> findings,
    String rest,
    List<Finding> warnings,
    List<Figure> figures,
    Grid table,
    String maxSlowdown) {
  /** More than these would bury the figure; the table has them all. */
  private static final int MOST_FINDINGS = 8;

  /** A sentence on a pool, with a badge in the class {@code style} of the style sheet. */
  record Finding(String pool, String anchor, String style, String badge, String text) {
    static Finding of(PoolResult pool, String policy, String text) {
      Outlook outlook = new Outlook(pool, policy);
      return new Finding(
          Words.printable(pool.shortName()),
          Report.anchor(pool),
          Answer.style(outlook),
          outlook.label(),
          Words.printable(text));
    }
  }

  /** Red is for a pool at risk now, and amber for one at risk when busy. */
  static String style(Outlook outlook) {
    return !outlook.isAtRisk()
        ? outlook.label()
        : outlook.urgency() == VerdictRow.Urgency.NOW ? "past" : "near";
  }

  static Answer of(Results results, String policy) {
    List<PoolResult> atRisk =
        results.pools().stream().filter(pool -> pool.verdict(policy).isAtRisk()).toList();
    List<PoolResult> told =
        atRisk.isEmpty()
            ? results.pools().stream()
                .filter(pool -> pool.verdict(policy) != Verdict.NOT_PLACED)
                .limit(results.pools().size() <= MOST_FINDINGS ? MOST_FINDINGS : 3)
                .toList()
            : atRisk.stream().limit(MOST_FINDINGS).toList();
    Stream<Finding> disagreements =
        results.pools().stream()
            .flatMap(
                pool ->
                    Disagreement.of(pool, policy).stream()
                        .map(text -> Finding.of(pool, policy, text)));
    return new Answer(
        policy,
        RiskSentences.headline(results, policy),
        "The scheduler "
            + policy
            + " is "
            + PolicyWords.of(policy)
            + (atRisk.isEmpty() || policy.equals("easy")
                ? "."
                : "; easy is " + PolicyWords.of("easy") + "."),
        Outlook.notPlaced(results, policy).stream()
            .limit(MOST_FINDINGS)
            .map(Words::printable)
            .toList(),
        told.stream()
            .map(
                pool ->
                    Finding.of(
                        pool,
                        policy,
                        (pool.verdict(policy).isAtRisk()
                                ? new Outlook(pool, policy).inFull()
                                : PlainAnswer.of(pool, policy))
                            + SchedulerSentences.fidelity(pool, policy)
                                .map(text -> " " + text)
                                .orElse("")))
            .toList(),
        rest(results.pools().size(), atRisk.size(), told.size()),
        Stream.concat(disagreements, warnings(results, policy)).limit(MOST_FINDINGS).toList(),
        KeyFigure.of(results, policy).stream().toList(),
        table(results, policy),
        results.maxSlowdown());
  }

  /** A warning that several pools share stands once, with a link to the first. */
  private static Stream<Finding> warnings(Results results, String policy) {
    return PoolResult.bySentence(results.pools(), Caveats::of, pool -> pool).entrySet().stream()
        .map(
            warning ->
                Finding.of(
                    warning.getValue().get(0),
                    policy,
                    warning.getKey()
                        + (warning.getValue().size() > 1
                            ? " The same holds for "
                                + Words.count(warning.getValue().size() - 1, "other pool")
                                + "."
                            : "")));
  }

  private static String rest(int pools, int atRisk, int told) {
    if (atRisk > told) {
      return "The table below has the other " + Words.count(atRisk - told) + " at risk.";
    }
    return atRisk == 0 && pools > told
        ? "Those come closest to their boundary. The table below has all "
            + Words.count(pools)
            + "."
        : "";
  }

  private static Grid table(Results results, String policy) {
    Grid grid =
        Grid.of(
            "Sizes are in "
                + results.unit()
                + ". A star marks a capacity that is inferred from peak use. Select a heading to"
                + " sort.",
            "Pool",
            ">Safe job",
            "Risk",
            ">Largest job",
            "Matched view",
            "Busy view",
            ">Capacity",
            ">Ratio",
            ">Load",
            ">Critical load",
            ">Concurrency",
            ">Boundary, matched",
            ">Boundary, busy",
            ">Jobs");
    for (PoolResult pool : results.pools()) {
      PlacementRow matched = pool.placement(policy, View.MATCHED).orElseThrow();
      PlacementRow busy = pool.placement(policy, View.BUSY).orElseThrow();
      PoolRow row = pool.row();
      grid.add(
          new Grid.Cell(Words.printable(pool.shortName()), "", "", Report.anchor(pool)),
          Grid.number(pool.maxSafeGpus(policy), Words::amount),
          risk(new Outlook(pool, policy)),
          Grid.number(
              busy.jobGpus(), Words.amount(busy.jobGpus()) + (busy.jobStated() ? " (new)" : "")),
          verdict(matched.verdict()),
          verdict(busy.verdict()),
          Grid.number(
              row.capacityGpus(),
              Words.amount(row.capacityGpus()) + (pool.isCapacityInferred() ? "*" : "")),
          Grid.fixed(busy.ratio(), 2),
          Grid.fixed(row.load(), 2),
          crossing(
              busy.criticalLoad(),
              busy.criticalLoadOutcome(),
              RiskSentences.criticalLoad(busy, false)),
          Grid.fixed(row.meanConcurrency(), 1),
          crossing(matched.boundary(), matched.boundaryOutcome(), RiskSentences.boundary(matched)),
          crossing(busy.boundary(), busy.boundaryOutcome(), RiskSentences.boundary(busy)),
          Grid.count(row.jobs()));
    }
    return grid;
  }

  /**
   * No crossing sorts above every value, and one below the range under them. An interval has a line
   * of its own.
   */
  private static Grid.Cell crossing(
      @Nullable Double value, Crossing.@Nullable Outcome outcome, String text) {
    return outcome == null
        ? Grid.text("")
        : Grid.number(
            value != null ? value : outcome == Crossing.Outcome.NONE ? 2 : 0,
            text.replace(" (", "\n("));
  }

  private static Grid.Cell verdict(Verdict verdict) {
    return new Grid.Cell(
        Words.label(verdict), String.valueOf(List.of(Verdict.values()).indexOf(verdict)), "", "");
  }

  private static Grid.Cell risk(Outlook outlook) {
    return new Grid.Cell(
        outlook.label(),
        String.valueOf(List.of(VerdictRow.Urgency.values()).indexOf(outlook.urgency())),
        "verdict " + style(outlook),
        "");
  }
}

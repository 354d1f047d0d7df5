package dev.headroom.export.run;

import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.Item;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.Disagreement;
import dev.headroom.export.wording.FolderOption;
import dev.headroom.export.wording.Outlook;
import dev.headroom.export.wording.PolicyWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.export.wording.SiteSentences;
import dev.headroom.export.wording.WaitSentences;
import dev.headroom.ingest.tables.TraceRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A whole run on one screen: what needs attention, a row for each pool, and what to do next. */
public final class Overview {
  private static final int MOST_POOLS = 15;
  private static final int MOST_CAUSES = 3;

  private Overview() {}

  /** The answer, the pools and the warnings. */
  public static Document of(Results results) {
    List<PoolResult> shown = results.worstFirst(MOST_POOLS);
    boolean hasWaits = !WaitSentences.walked(results).isEmpty();
    Document document = new Document();
    results
        .traces()
        .forEach(
            trace -> document.text(trace.synthetic() ? Caveats.SYNTHETIC : Caveats.records(trace)));
    if (hasWaits) {
      document
          .text(SiteSentences.found(results))
          .add(WaitsSection.findings(results, WaitSentences.notable(results), MOST_POOLS))
          .add(CausesSection.of(results, 1, MOST_CAUSES));
    }
    results
        .placedPolicies()
        .forEach(policy -> document.add(new RiskSection(results, policy).findings(shown)));
    for (String policy : results.placedPolicies()) {
      Grid<Outlook> table = new RiskSection(results, policy).verdicts(shown);
      if (hasWaits) {
        table.duration(
            "Longest wait",
            outlook -> outlook.pool().waits().all().map(WaitRow::longestWaitS).orElse(null));
      }
      document.table(table).more(results.pools().size() - shown.size(), VerdictRow.TABLE);
    }
    return document
        .text(legend(results, shown))
        .add(Findings.readWithCare(warnings(results, shown)));
  }

  /** Where the files are, and the command that would best follow, with these options added. */
  public static String nextStep(
      Results results, String folder, boolean hasDetails, List<String> options) {
    String map =
        "Next, the wait by size of job: headroom plan --map"
            + (results.pools().size() > 1
                ? " --pool=" + Words.shellWord(results.worstFirst(1).get(0).name())
                : "")
            + options.stream()
                .map(option -> " " + Words.shellWord(option))
                .collect(Collectors.joining());
    // Advice rests on recorded waits.
    String next = WaitSentences.walked(results).isEmpty() ? map : "What to change: headroom advise";
    return new Document()
            .text(
                "Open "
                    + folder
                    + "/"
                    + Report.FILE
                    + ". The tables are beside it"
                    + (hasDetails ? "." : ", and --details prints more."))
        + Words.printable(next + FolderOption.of(folder))
        + "\n";
  }

  private static String legend(Results results, List<PoolResult> shown) {
    return "Sizes are in "
        + results.unit()
        + ". Load is the share in use, and a safe job the largest to admit, at the pool's mean"
        + " length of job. "
        + results.placedPolicies().stream()
            .map(policy -> policy + " is " + PolicyWords.of(policy) + ".")
            .collect(Collectors.joining(" "))
        + (shown.stream().anyMatch(PoolResult::isCapacityInferred)
            ? " * Estimated from peak use; state it with --capacity POOL=N."
            : "");
  }

  private static Document warnings(Results results, List<PoolResult> shown) {
    Document warnings = new Document().items(Caveats.simulated(results));
    if (WaitSentences.walked(results).isEmpty()) {
      warnings.item(WaitSentences.headline(results));
    }
    for (TraceRow trace : results.traces()) {
      Stream.concat(Caveats.skips(results, trace, true).stream(), Caveats.of(trace).stream())
          .forEach(
              text ->
                  warnings.item(new Item(results.traces().size() > 1 ? trace.trace() : "", text)));
    }
    long others =
        results.pools().stream()
            .filter(pool -> !shown.contains(pool) && !warningsOf(results, pool).isEmpty())
            .count();
    return warnings
        .add(Findings.bySentence(shown, pool -> warningsOf(results, pool), Integer.MAX_VALUE))
        .text(
            others == 0
                ? ""
                : "The report has warnings on " + Words.count(others, "pool") + " not shown here.");
  }

  private static List<String> warningsOf(Results results, PoolResult pool) {
    List<String> warnings = new ArrayList<>();
    for (String policy : results.placedPolicies()) {
      if (pool.verdict(policy) == Verdict.CLEAR) {
        Disagreement.of(pool, policy).ifPresent(warnings::add);
      }
      SchedulerSentences.fidelity(pool, policy).ifPresent(warnings::add);
    }
    warnings.addAll(Caveats.of(pool));
    if (pool.waits().hasStarvedLargeJobs() || results.pools().size() == 1) {
      warnings.addAll(WaitSentences.ownCaveats(pool));
    }
    return warnings;
  }
}

package dev.headroom.export.terminal;

import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.data.user.Words;
import dev.headroom.export.ExportStage;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.Disagreement;
import dev.headroom.export.wording.HardwareSentences;
import dev.headroom.export.wording.Outlook;
import dev.headroom.export.wording.PolicyWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.RiskSentences;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.export.wording.WaitSentences;
import dev.headroom.ingest.tables.TraceRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A whole run on one screen: what needs attention, a row for each pool, and what to do next. */
public final class Overview {
  private static final int MOST_POOLS = 15;

  private final Results results;
  private final List<PoolResult> shown;
  private final TerminalPage page = new TerminalPage();

  private Overview(Results results) {
    this.results = results;
    shown = worstFirst(results).limit(MOST_POOLS).toList();
  }

  private static Stream<PoolResult> worstFirst(Results results) {
    return results.pools().stream()
        .sorted(
            Comparator.comparing(
                pool -> !pool.worstVerdict().isAtRisk() && !pool.waits().hasStarvedLargeJobs()));
  }

  /** The answer, the pools and the warnings. */
  public static String of(Results results) {
    Overview overview = new Overview(results);
    if (results.isSynthetic()) {
      overview.page.text(Caveats.SYNTHETIC);
    } else {
      results.traces().forEach(trace -> overview.page.text(Caveats.records(trace)));
    }
    if (!WaitSentences.walked(results).isEmpty()) {
      overview.recordedWaits();
    }
    results.placedPolicies().forEach(overview::risks);
    overview.pools();
    overview.warnings();
    return overview.page.toString();
  }

  /** Where the files are, and the command that would best follow, with these options added. */
  public static String nextStep(
      Results results, String folder, boolean hasDetails, List<String> options) {
    PoolResult worst = worstFirst(results).findFirst().orElseThrow();
    String command =
        "headroom plan --map"
            + (results.pools().size() > 1 ? " --pool=" + shellWord(worst.name()) : "")
            + options.stream().map(option -> " " + shellWord(option)).collect(Collectors.joining())
            + " --out "
            + shellWord(folder);
    return new TerminalPage()
            .text(
                "Open "
                    + folder
                    + "/"
                    + ExportStage.REPORT
                    + ". The tables are beside it"
                    + (hasDetails ? "." : ", and --details prints more."))
        + "Next, the wait by size of job: "
        + Words.printable(command)
        + "\n";
  }

  private void recordedWaits() {
    page.text(WaitSentences.headline(results));
    List<PoolResult> notable = WaitSentences.notable(results);
    List<PoolResult> told = notable.stream().filter(shown::contains).toList();
    told.forEach(pool -> page.item(pool.shortName() + ": " + WaitSentences.of(pool).orElseThrow()));
    page.more(notable.size() - told.size(), WaitRow.TABLE);
  }

  private void risks(String policy) {
    page.block().text(RiskSentences.headline(results, policy));
    List<Outlook> atRisk =
        results.pools().stream()
            .map(pool -> new Outlook(pool, policy))
            .filter(Outlook::isAtRisk)
            .toList();
    List<Outlook> told = atRisk.stream().filter(outlook -> shown.contains(outlook.pool())).toList();
    told.forEach(
        outlook ->
            page.item(
                outlook.pool().shortName() + ", " + outlook.label() + ": " + outlook.inFull()));
    page.more(atRisk.size() - told.size(), VerdictRow.TABLE);
    Outlook.notPlaced(results, policy).stream().limit(MOST_POOLS).forEach(page::item);
  }

  private void pools() {
    for (String policy : results.placedPolicies()) {
      TextTable table =
          new TextTable(
              "Pool",
              "Under " + Words.cut(policy),
              ">Safe job",
              ">Largest job",
              ">Capacity",
              ">Load",
              WaitSentences.walked(results).isEmpty() ? "" : ">Longest wait");
      for (PoolResult pool : shown) {
        PlacementRow busy = pool.placement(policy, View.BUSY).orElseThrow();
        Double safe = pool.maxSafeGpus(policy);
        table.add(
            pool.name(),
            new Outlook(pool, policy).label(),
            safe == null ? "" : Words.amount(safe),
            Words.amount(busy.jobGpus()) + (busy.jobStated() ? " new" : ""),
            Summary.capacity(pool),
            Words.fixed(pool.row().load(), 2),
            pool.waits().all().map(all -> Words.duration(all.longestWaitS())).orElse(""));
      }
      page.block().table(table).more(results.pools().size() - shown.size(), VerdictRow.TABLE);
    }
    page.text(
        "Sizes are in "
            + results.unit()
            + ". Load is the share in use, and a safe job the largest to admit, at the pool's mean"
            + " length of job. "
            + results.placedPolicies().stream()
                .map(policy -> policy + " is " + PolicyWords.of(policy) + ".")
                .collect(Collectors.joining(" "))
            + (shown.stream().anyMatch(PoolResult::isCapacityInferred)
                ? " * Estimated from peak use; state it with --capacity POOL=N."
                : ""));
  }

  private void warnings() {
    List<String> warnings = new ArrayList<>(SchedulerSentences.origins(results));
    warnings.addAll(HardwareSentences.of(results));
    if (WaitSentences.walked(results).isEmpty()) {
      warnings.add(WaitSentences.headline(results));
    }
    for (TraceRow trace : results.traces()) {
      String where = results.traces().size() > 1 ? trace.trace() + ": " : "";
      String defects = Caveats.skips(results, trace, true);
      if (!defects.isEmpty()) {
        warnings.add(
            where
                + "Skipped as defects, of "
                + Words.count(trace.recordsRead(), "record")
                + ": "
                + defects
                + ".");
      }
      Caveats.of(trace).forEach(caveat -> warnings.add(where + caveat));
    }
    PoolResult.bySentence(shown, this::warningsOf, PoolResult::shortName)
        .forEach((warning, pools) -> warnings.add(Words.some(pools, 5) + ": " + warning));
    long others =
        results.pools().stream()
            .filter(pool -> !shown.contains(pool) && !warningsOf(pool).isEmpty())
            .count();
    if (others > 0) {
      warnings.add(
          "The report has warnings on " + Words.count(others, "pool") + " not shown here.");
    }
    if (!warnings.isEmpty()) {
      page.block().text("Read with care:");
      warnings.forEach(page::item);
    }
  }

  private List<String> warningsOf(PoolResult pool) {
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

  /** Text as one word of a shell's command line. */
  private static String shellWord(String text) {
    return text.matches("[\\w./:-][\\w./:=-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}

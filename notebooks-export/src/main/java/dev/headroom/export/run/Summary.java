package dev.headroom.export.run;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.export.wording.SiteSentences;
import dev.headroom.ingest.tables.TraceRow;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What a stage has found, for someone who has not read the manual. */
public final class Summary {
  /**
   * The rest of a longer list is in the tables. Pools that need attention come first, and all of
   * those are shown.
   */
  private static final int MOST_POOLS = 40;

  /** The parts that a command can show, in the order in which they are printed. */
  public enum Section {
    POOLS,
    WAITS,
    REPLAY,
    PLACEMENTS
  }

  private Summary() {}

  public static Document of(Results results, Set<Section> sections) {
    List<PoolResult> shown =
        results.worstFirst(Math.max(MOST_POOLS, results.needingAttention().size()));
    Document document = new Document().banner(results.isSynthetic() ? Caveats.SYNTHETIC : "");
    for (TraceRow trace : results.traces()) {
      document
          .paragraph(Caveats.records(trace))
          .items(Caveats.skips(results, trace, false))
          .items(Caveats.skips(results, trace, true))
          .items(Caveats.of(trace));
    }
    if (sections.contains(Section.POOLS)) {
      document
          .table(pools(results, shown))
          .more(results.pools().size() - shown.size(), PoolRow.TABLE)
          .text(star(results));
      Caveats.correlations(results).forEach(document::text);
    }
    if (sections.contains(Section.WAITS)) {
      document.text(SiteSentences.found(results)).add(WaitsSection.inFull(results, MOST_POOLS));
    }
    if (sections.contains(Section.REPLAY) || sections.contains(Section.PLACEMENTS)) {
      Caveats.simulated(results).forEach(document::paragraph);
    }
    if (sections.contains(Section.REPLAY)) {
      document.add(ReplaySection.summary(results, shown));
    }
    if (sections.contains(Section.PLACEMENTS)) {
      for (String policy : results.placedPolicies()) {
        RiskSection risks = new RiskSection(results, policy);
        document
            .add(risks.findings(shown.size()))
            .add(Findings.bySentence(shown, risks::doubts, MOST_POOLS))
            .table(risks.verdicts(shown).caption("Sizes are in " + results.unit() + "."))
            .text(star(results))
            .table(risks.views(shown))
            .more(results.pools().size() - shown.size(), PlacementRow.TABLE);
      }
      document.add(
          Findings.bySentence(
              shown,
              pool ->
                  Stream.of(SchedulerSentences.ofSiteScheduler(results, pool))
                      .filter(text -> !text.isEmpty())
                      .toList(),
              MOST_POOLS));
      document.paragraph("The terms:").add(RiskSection.terms(results));
    }
    return sections.isEmpty()
        ? document
        : document.add(
            Findings.readWithCare(Findings.bySentence(results.pools(), Caveats::of, MOST_POOLS)));
  }

  private static String star(Results results) {
    return Caveats.inferredCapacity(results).map(text -> "* " + text).orElse("");
  }

  private static Grid<PoolResult> pools(Results results, List<PoolResult> shown) {
    return Findings.table(shown, pool -> pool)
        .caption(
            "Sizes are in "
                + results.unit()
                + ". Load is the share in use while the pool has jobs. Concurrency is the mean"
                + " number of running jobs; ratio is the largest job's share of the capacity.")
        .amount("Jobs", pool -> pool.row().jobs())
        .spelled("Capacity", pool -> pool.row().capacityGpus(), Findings::capacity)
        .fixed("Load", pool -> pool.row().load(), 2)
        .fixed("Concurrency", pool -> pool.row().meanConcurrency(), 1)
        .amount("Peak", pool -> pool.row().peakGpus())
        .amount("Largest job", pool -> pool.row().maxJobGpus())
        .fixed("Ratio", pool -> pool.row().maxJobRatio(), 2)
        .amount("Never started", pool -> pool.row().neverStartedJobs());
  }
}

package dev.headroom.export.run;

import dev.headroom.analysis.causes.IdleTimelineRow;
import dev.headroom.analysis.walk.TimelineRow;
import dev.headroom.bridge.place.AlphaRow;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Item;
import dev.headroom.export.document.WebPage;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.PolicyWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SiteSentences;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.policy.Policies;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The page that a colleague is sent: the answer first, then the evidence, then its limits. */
public final class Report {
  public static final String FILE = "report.html";

  /** More than these would bury what follows; the tables have them all. */
  private static final int MOST_NEEDING_ATTENTION = 12;

  private static final int MOST_AT_RISK = 4;
  private static final int MOST_DOUBTS = 6;
  private static final int MOST_WAITING = 2;
  private static final int MOST_CAUSES = 4;

  /**
   * Beyond these, only pools that need attention start unfolded, and no more than these of them.
   */
  private static final int UNFOLDED_POOLS = 8;

  private Report() {}

  public static String html(Results results, Tables tables) throws IOException {
    Map<PoolKey, List<IdleTimelineRow>> states = Results.byPool(tables.read(IdleTimelineRow.TABLE));
    FirstScreen screen = new FirstScreen(results);
    Document page =
        new Document()
            .banner(results.isSynthetic() ? Caveats.SYNTHETIC : "")
            .add(screen.attention(MOST_NEEDING_ATTENTION))
            .add(screen.doubts(results.pools(), MOST_DOUBTS))
            .heading("All pools");
    results.traces().forEach(trace -> page.caption(Caveats.contents(results, trace)));
    page.caption(SiteSentences.found(results))
        .section("pools", new Document().table(screen.table(results.pools())))
        .add(CausesSection.of(results, MOST_WAITING, MOST_CAUSES));
    for (String policy : results.placedPolicies()) {
      RiskSection risk = new RiskSection(results, policy);
      page.add(risk.findings(MOST_AT_RISK))
          .caption(
              "This is simulated. The scheduler " + policy + " is " + PolicyWords.of(policy) + ".");
      KeyFigure.of(results, policy).ifPresent(page::figure);
    }
    page.add(RiskSection.terms(results))
        .add(poolByPool(results, tables, states))
        .heading("Demand")
        .paragraph(
            "The share of jobs, and of their time, at each size or above. The dashed line is a"
                + " geometric mix of the same mean, which is what the published method assumes.")
        .figures(TailFigures.of(results));
    Caveats.correlations(results).forEach(page::paragraph);
    return WebPage.render(
        "report",
        "Headroom report",
        Words.some(results.traces().stream().map(TraceRow::trace).toList(), 4),
        page.add(EvidenceSection.of(results)));
  }

  private static Document poolByPool(
      Results results, Tables tables, Map<PoolKey, List<IdleTimelineRow>> states)
      throws IOException {
    Document terms = new Document();
    Stream.concat(
            results.placedPolicies().stream(),
            results.pools().stream().flatMap(pool -> pool.replayedPolicies().stream()))
        .distinct()
        .sorted(Policies.ORDER)
        .forEach(policy -> terms.item(new Item(policy, PolicyWords.of(policy) + ".")));
    terms
        .item(new Item("Replay", "The log's own jobs, run again under another scheduler."))
        .item(
            new Item(
                "Wait",
                "In a replay, the time from a job's submission to its end, less its own length."));
    Document document = new Document().heading("Pool by pool").section("terms", terms);
    Map<PoolKey, List<TimelineRow>> timelines = Results.byPool(tables.read(TimelineRow.TABLE));
    Map<PoolKey, List<AlphaRow>> probes = Results.byPool(tables.read(AlphaRow.TABLE));
    int number = 0;
    for (PoolResult pool : results.pools()) {
      boolean open =
          results.pools().size() <= UNFOLDED_POOLS
              || (pool.status().needsAttention() && number++ < UNFOLDED_POOLS);
      PoolSection section = new PoolSection(results, pool);
      document.fold(
          Findings.anchor(pool),
          section.summary(),
          open,
          section.body(
              timelines.getOrDefault(pool.row().key(), List.of()),
              states.getOrDefault(pool.row().key(), List.of()),
              probes.getOrDefault(pool.row().key(), List.of())));
    }
    return document;
  }
}

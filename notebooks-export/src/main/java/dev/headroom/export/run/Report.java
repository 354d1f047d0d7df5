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
import dev.headroom.export.wording.WaitSentences;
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

  /** More than these would bury the key figure; the tables have them all. */
  private static final int MOST_FINDINGS = 8;

  private static final int MOST_STARVING = 3;
  private static final int MOST_WAITING = 2;
  private static final int MOST_CAUSES = 4;

  /** Beyond these, only pools at risk start unfolded, and no more than these of them. */
  private static final int UNFOLDED_POOLS = 12;

  private Report() {}

  public static String html(Results results, Tables tables) throws IOException {
    Map<PoolKey, List<IdleTimelineRow>> states = Results.byPool(tables.read(IdleTimelineRow.TABLE));
    Document page =
        new Document()
            .caption(
                "Schedulers that run the shortest job first cut the mean wait, and can starve the"
                    + " largest jobs. This page says what each pool's own scheduler did to them,"
                    + " and how close the pool is to starving them under another.")
            .banner(results.isSynthetic() ? Caveats.SYNTHETIC : "")
            .add(WaitsSection.findings(results, WaitSentences.notable(results), MOST_STARVING))
            .caption(WaitSentences.walked(results).isEmpty() ? "" : WaitSentences.terms(results))
            .add(CausesSection.of(results, MOST_WAITING, MOST_CAUSES))
            .caption(SiteSentences.found(results));
    List<RiskSection> risks =
        results.placedPolicies().stream().map(policy -> new RiskSection(results, policy)).toList();
    for (RiskSection risk : risks) {
      page.add(risk.findings(results.worstFirst(MOST_FINDINGS)))
          .caption(
              "This part is simulated. The scheduler "
                  + risk.policy()
                  + " is "
                  + PolicyWords.of(risk.policy())
                  + ". A pool's load is the share of it in use, and it is placed if it could be"
                  + " simulated.");
    }
    page.add(
        Findings.readWithCare(
            Findings.bySentence(
                results.pools(),
                pool ->
                    Stream.concat(
                            risks.stream().flatMap(risk -> risk.doubts(pool).stream()),
                            Caveats.of(pool).stream())
                        .toList(),
                MOST_FINDINGS)));
    for (RiskSection risk : risks) {
      KeyFigure.of(results, risk.policy()).ifPresent(page::figure);
      page.subheading("All pools under " + risk.policy())
          .section(
              "pools",
              new Document()
                  .table(
                      risk.verdicts(results.pools())
                          .amount("Jobs", outlook -> outlook.pool().row().jobs())
                          .caption(
                              "Sizes are in "
                                  + results.unit()
                                  + ". A star marks a capacity that is inferred from peak use."
                                  + " Select a heading to sort.")))
          .table(risk.views(results.pools()).caption("The two views behind each verdict."));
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
                "Delay",
                "The time from a job's submission to its end, less its own length. 95% of jobs stay"
                    + " within the p95."));
    Document document = new Document().heading("Pool by pool").section("terms", terms);
    Map<PoolKey, List<TimelineRow>> timelines = Results.byPool(tables.read(TimelineRow.TABLE));
    Map<PoolKey, List<AlphaRow>> probes = Results.byPool(tables.read(AlphaRow.TABLE));
    int number = 0;
    for (PoolResult pool : results.pools()) {
      boolean open =
          results.pools().size() <= UNFOLDED_POOLS
              || (pool.worstVerdict().isAtRisk() && number++ < UNFOLDED_POOLS);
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

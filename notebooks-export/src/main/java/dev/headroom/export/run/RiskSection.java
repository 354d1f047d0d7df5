package dev.headroom.export.run;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.Item;
import dev.headroom.export.wording.CrossingWords;
import dev.headroom.export.wording.Disagreement;
import dev.headroom.export.wording.Outlook;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.boundary.Crossing;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What one policy would do to the pools' largest jobs. */
record RiskSection(Results results, String policy) {
  /** The first few pools at risk, and the pools without a verdict. */
  Document findings(int most) {
    List<Outlook> atRisk = outlooks(results.pools()).stream().filter(Outlook::isAtRisk).toList();
    List<Outlook> listed = atRisk.stream().limit(most).toList();
    Document document = new Document().heading(Outlook.headline(results, policy));
    listed.forEach(
        outlook ->
            document
                .subheading(outlook.pool().shortName() + ": " + outlook.label())
                .items(outlook.inFull()));
    document.more(atRisk.size() - listed.size(), VerdictRow.TABLE);
    Outlook.notAssessed(results, policy).forEach(document::paragraph);
    return document;
  }

  /** What a pool's verdict must be read with. */
  List<String> doubts(PoolResult pool) {
    return Stream.concat(
            Disagreement.of(pool, policy).stream(),
            SchedulerSentences.fidelity(pool, policy).stream())
        .toList();
  }

  /** A row for each pool, with its verdict and its safe job. */
  Grid<Outlook> verdicts(List<PoolResult> pools) {
    return Findings.table(outlooks(pools), Outlook::pool)
        .column(
            "Verdict",
            false,
            outlook -> new Grid.Cell(outlook.label(), Findings.order(outlook.urgency()), "", ""))
        .spelled("Largest job", outlook -> outlook.busy().jobGpus(), outlook -> job(outlook.busy()))
        .amount("Safe up to", outlook -> outlook.pool().maxSafeGpus(policy))
        .spelled(
            StringUtils.capitalize(results.unit()),
            outlook -> outlook.pool().row().capacityGpus(),
            outlook -> Findings.capacity(outlook.pool()))
        .number("In use", outlook -> outlook.pool().shareInUse(), Words::share);
  }

  /** A row for each view of each pool, with the boundary behind the verdict. */
  Grid<PlacementRow> views(List<PoolResult> pools) {
    Map<PoolKey, PoolResult> byKey =
        pools.stream().collect(Collectors.toMap(pool -> pool.row().key(), pool -> pool));
    return Findings.table(
            pools.stream()
                .flatMap(pool -> pool.placements().stream())
                .filter(row -> row.policy().equals(policy))
                .toList(),
            row -> requireNonNull(byKey.get(row.key())))
        .text("View", row -> Words.label(row.view()))
        .fixed("Ratio", PlacementRow::ratio, 2)
        .fixed("Concurrency", PlacementRow::concurrency, 1)
        .column(
            "Boundary (90%)",
            false,
            row -> crossing(row.boundary(), row.boundaryOutcome(), CrossingWords.boundary(row)))
        .fixed("Margin", PlacementRow::margin, 2)
        .amount("Safe up to", PlacementRow::maxSafeGpus)
        .column(
            "Critical load",
            false,
            row ->
                crossing(
                    row.criticalLoad(), row.criticalLoadOutcome(), CrossingWords.criticalLoad(row)))
        .column(
            "Verdict",
            false,
            row ->
                new Grid.Cell(Outlook.name(row.verdict()), Findings.order(row.verdict()), "", ""));
  }

  /** The terms of those two tables. */
  static Document terms(Results results) {
    return new Document()
        .section(
            "terms",
            new Document()
                .item(
                    new Item(
                        "Risk",
                        "A pool that is near or past the boundary in either view is at risk: now,"
                            + " if its load has reached the critical load, and otherwise when"
                            + " busy."))
                .item(new Item("Ratio", "The largest job's share of the pool."))
                .item(
                    new Item(
                        "Concurrency",
                        "The mean number of running jobs. The more there are, the more rarely"
                            + " enough of the pool is free at once."))
                .item(
                    new Item(
                        "Boundary",
                        "The simulated ratio past which a job's wait grows without end, with its"
                            + " 90% interval. A pool is clear under the interval, near inside it,"
                            + " and past above it."))
                .item(
                    new Item(
                        "Matched view",
                        "The published method's mix of jobs, matched to the pool's measured"
                            + " concurrency."))
                .item(new Item("Busy view", "The pool filled up with its own mix of jobs."))
                .item(
                    new Item(
                        "Load and critical load",
                        "The share of the pool in use, and the share at which its largest job would"
                            + " reach the boundary."))
                .item(
                    new Item(
                        "Safe up to",
                        "The largest that is clear in both views, and takes at most "
                            + results.maxSlowdown()
                            + " times its own length to finish. That holds for a job of the pool's"
                            + " mean length; plan has other lengths, under --map.")));
  }

  private List<Outlook> outlooks(List<PoolResult> pools) {
    return pools.stream().map(pool -> new Outlook(pool, policy)).toList();
  }

  private static String job(PlacementRow row) {
    return Words.amount(row.jobGpus()) + (row.jobStated() ? " new" : "");
  }

  /** No crossing sorts above every value, and one below the range under them. */
  private static Grid.Cell crossing(
      @Nullable Double value, Crossing.@Nullable Outcome outcome, String text) {
    return new Grid.Cell(
        text, value != null ? value : outcome == Crossing.Outcome.NONE ? 2 : 0, "number", "");
  }
}

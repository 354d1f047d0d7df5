package dev.headroom.export.run;

import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.Item;
import dev.headroom.export.wording.Attention;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.HardwareSentences;
import dev.headroom.export.wording.PolicyWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.export.wording.WaitSentences;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.TraceRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a reader sees first, in the terminal and in the report: the pools that need attention, and
 * then a row for each pool.
 */
record FirstScreen(Results results) {

  /** A line for each pool that needs attention, as far as there is room. */
  Document attention(int most) {
    List<PoolResult> pools = results.needingAttention();
    Document document = new Document().headline(Attention.headline(results));
    pools.stream()
        .limit(most)
        .forEach(pool -> document.item(Findings.withStatus(pool, new Attention(pool).line())));
    return new Document()
        .section(
            "findings",
            document.text(
                pools.size() > most
                    ? "... and "
                        + Words.count(pools.size() - most)
                        + " more, in the report's table of pools."
                    : ""));
  }

  Grid<PoolResult> table(List<PoolResult> pools) {
    List<String> policies = results.placedPolicies();
    Grid<PoolResult> table =
        Findings.table(pools, pool -> pool)
            .column(
                "Status",
                false,
                pool ->
                    new Grid.Cell(
                        pool.status().words(),
                        Findings.order(pool.status()),
                        "verdict " + pool.status().style(),
                        ""))
            .spelled(
                StringUtils.capitalize(results.unit()),
                pool -> pool.row().capacityGpus(),
                Findings::capacity)
            .number("In use", PoolResult::shareInUse, Words::share);
    if (!WaitSentences.walked(results).isEmpty()) {
      table
          .duration("Mean wait", pool -> pool.waits().all().map(WaitRow::meanWaitS).orElse(null))
          .duration(
              "Large jobs wait",
              pool ->
                  pool.waits()
                      .large()
                      .filter(large -> large.jobs() > 0)
                      .map(WaitRow::meanWaitS)
                      .orElse(null))
          .amount(
              "Over " + WaitSentences.maxWait(results.options()),
              pool -> pool.waits().all().map(WaitRow::starvedJobs).orElse(null))
          .onPageOnly();
    }
    table.spelled(
        "Largest job",
        pool -> pool.row().maxJobGpus(),
        pool -> Words.amount(pool.row().maxJobGpus()));
    policies.forEach(
        policy ->
            table.amount(
                policies.size() == 1 ? "Safe up to" : "Safe with " + policy,
                pool -> pool.maxSafeGpus(policy)));
    return table.amount("Jobs", pool -> pool.row().jobs()).onPageOnly().caption(legend(pools));
  }

  /** The warnings that change what the first screen says. */
  Document doubts(List<PoolResult> shown, int most) {
    Document doubts =
        new Document()
            .items(HardwareSentences.wasAsked(results) ? HardwareSentences.of(results) : List.of())
            .items(SchedulerSentences.originsOfVerdicts(results));
    if (WaitSentences.walked(results).isEmpty()) {
      doubts.item(WaitSentences.NO_WAITS);
    }
    for (TraceRow trace : results.traces()) {
      Stream.concat(Caveats.skips(results, trace, true).stream(), Caveats.of(trace).stream())
          .forEach(
              text ->
                  doubts.item(
                      new Item(
                          results.traces().size() > 1 && !trace.synthetic() ? trace.trace() : "",
                          text)));
    }
    long others =
        results.pools().stream()
            .filter(pool -> !shown.contains(pool) && !doubtsOf(pool).isEmpty())
            .count();
    return Findings.readWithCare(
        doubts
            .add(Findings.bySentence(shown, this::doubtsOf, most))
            .text(
                others == 0
                    ? ""
                    : "The report has warnings on "
                        + Words.count(others, "pool")
                        + " not shown here."));
  }

  private String legend(List<PoolResult> pools) {
    List<String> policies = results.placedPolicies();
    return "A large job takes a quarter of its pool or more."
        + (policies.isEmpty()
            ? ""
            : " Safe: the largest job to admit "
                + (policies.size() == 1
                    ? PolicyWords.condition(policies.get(0))
                    : "with that scheduler")
                + ".")
        + (pools.stream().anyMatch(PoolResult::isCapacityInferred)
            ? " * Estimated from peak use; state it with --capacity POOL=N."
            : "");
  }

  private List<String> doubtsOf(PoolResult pool) {
    List<String> doubts = new ArrayList<>();
    results
        .placedPolicies()
        .forEach(policy -> SchedulerSentences.fidelity(pool, policy).ifPresent(doubts::add));
    // No figure here is from a replay, and a short window matters only where it has done harm.
    doubts.addAll(
        Caveats.of(
            pool,
            note ->
                note.code() != NoteCode.FIDELITY_WITHOUT_LIMITS
                    && note.code() != NoteCode.NO_LIMIT
                    && (note.code() != NoteCode.SHORT_WINDOW
                        || pool.waits().hasStarvedLargeJobs())));
    if (pool.status().needsAttention() || results.pools().size() == 1) {
      doubts.addAll(WaitSentences.ownCaveats(pool));
    }
    return doubts;
  }
}

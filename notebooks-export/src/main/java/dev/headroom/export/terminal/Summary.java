package dev.headroom.export.terminal;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.View;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.Disagreement;
import dev.headroom.export.wording.FidelitySentences;
import dev.headroom.export.wording.HardwareSentences;
import dev.headroom.export.wording.PlacementSentences;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.ReplaySentences;
import dev.headroom.export.wording.Results;
import dev.headroom.export.wording.RiskSentences;
import dev.headroom.export.wording.SchedulerSentences;
import dev.headroom.ingest.tables.TraceRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a stage has found, for someone who has not read the manual. */
public final class Summary {
  /**
   * The rest of a longer list is in the tables. Pools at risk come first, and all are shown, as are
   * all that starve large jobs.
   */
  private static final int MOST_POOLS = 40;

  /** The parts that a command can show, in the order in which they are printed. */
  public enum Section {
    POOLS,
    WAITS,
    REPLAY,
    PLACEMENTS
  }

  private final Results results;
  private final List<PoolResult> shown;
  private final TerminalPage page = new TerminalPage();

  private Summary(Results results) {
    this.results = results;
    long atRisk = results.pools().stream().filter(pool -> pool.worstVerdict().isAtRisk()).count();
    shown =
        Stream.concat(
                results.pools().stream().limit(Math.max(MOST_POOLS, atRisk)),
                results.pools().stream()
                    .skip(Math.max(MOST_POOLS, atRisk))
                    .filter(pool -> pool.waits().hasStarvedLargeJobs()))
            .toList();
  }

  public static String of(Results results, Set<Section> sections) {
    Summary summary = new Summary(results);
    summary.input();
    if (sections.contains(Section.POOLS)) {
      summary.pools();
    }
    if (sections.contains(Section.WAITS)) {
      WaitsSummary.addTo(summary.page, results, MOST_POOLS);
    }
    if (sections.contains(Section.REPLAY) || sections.contains(Section.PLACEMENTS)) {
      SchedulerSentences.origins(results).forEach(origin -> summary.page.block().text(origin));
      HardwareSentences.of(results).forEach(sentence -> summary.page.block().text(sentence));
    }
    if (sections.contains(Section.REPLAY)) {
      summary.replay();
    }
    if (sections.contains(Section.PLACEMENTS)) {
      results.placedPolicies().forEach(summary::placements);
    }
    if (!sections.isEmpty()) {
      summary.warnings();
    }
    return summary.page.toString();
  }

  private void input() {
    if (results.isSynthetic()) {
      page.text(Caveats.SYNTHETIC);
    }
    for (TraceRow trace : results.traces()) {
      page.block().text(Caveats.records(trace));
      for (boolean defects : new boolean[] {false, true}) {
        String skips = Caveats.skips(results, trace, defects);
        if (!skips.isEmpty()) {
          page.item((defects ? "Defects: " : "Normal: ") + skips + ".");
        }
      }
      Caveats.of(trace).forEach(page::item);
    }
  }

  private void pools() {
    TextTable table =
        new TextTable(
            "Pool",
            ">Jobs",
            ">Capacity",
            ">Load",
            ">Concurrency",
            ">Peak",
            ">Largest job",
            ">Ratio",
            ">Never started");
    for (PoolResult pool : shown) {
      PoolRow row = pool.row();
      table.add(
          pool.name(),
          Words.count(row.jobs()),
          capacity(pool),
          Words.fixed(row.load(), 2),
          Words.fixed(row.meanConcurrency(), 1),
          Words.amount(row.peakGpus()),
          Words.amount(row.maxJobGpus()),
          Words.fixed(row.maxJobRatio(), 2),
          Words.count(row.neverStartedJobs()));
    }
    page.block().table(table);
    more(PoolRow.TABLE);
    page.block()
        .text(
            "Sizes are in "
                + results.unit()
                + ". Concurrency is the mean number of running jobs; ratio is the largest job's"
                + " share of the capacity.");
    Caveats.inferredCapacity(results).ifPresent(text -> page.text("* " + text));
    Caveats.correlations(results).forEach(page::text);
  }

  private void replay() {
    List<PoolResult> replayed =
        shown.stream().filter(pool -> !pool.replayCapacities().isEmpty()).toList();
    if (replayed.isEmpty()) {
      page.block()
          .text(
              "No pool was replayed: none has the jobs that --min-jobs asks for, within its"
                  + " capacity.");
      return;
    }
    ReplayOptions options = results.options().replaying().orElseThrow();
    page.block()
        .text(
            "Replay of each pool's own arrivals"
                + (options.caps().under(options.holds()).isEmpty()
                    ? ""
                    : ", under the caps of --max-gpus")
                + " (every policy and capacity is in csv/replay.csv):");
    TextTable table =
        new TextTable(
            "Pool",
            ">Capacity",
            "Policy",
            ">Mean delay",
            "Largest jobs",
            ">Their mean",
            ">Their longest",
            ">Gap");
    boolean anySentence = false;
    for (PoolResult pool : replayed) {
      Optional<String> sentence = ReplaySentences.of(pool);
      sentence.ifPresent(text -> page.item(pool.name() + ": " + text));
      anySentence |= sentence.isPresent();
      if (sentence.isEmpty()) {
        FidelitySentences.warning(pool, pool.replayedPolicies())
            .ifPresent(text -> page.item(pool.name() + ": " + text));
      }
      double capacity = ReplaySentences.tellingCapacity(pool).orElseThrow();
      for (String policy : pool.replays().stream().map(ReplayRow::policy).distinct().toList()) {
        List<ReplayRow> rows =
            policy.equals(ReplayRow.RECORDED) ? pool.recorded() : pool.replay(policy, capacity);
        ReplayRow largest = ReplaySentences.largest(rows);
        table.add(
            pool.name(),
            Words.amount(largest.capacityGpus()),
            policy,
            Words.duration(rows.get(0).meanDelayS()),
            largest.sizeClass(),
            Words.duration(largest.meanDelayS()),
            Words.duration(largest.maxDelayS()),
            TextTable.number(
                capacity == pool.row().capacityGpus() ? FidelitySentences.gap(pool, policy) : null,
                1));
      }
    }
    if (!anySentence || replayed.size() == 1) {
      page.block().table(table);
      page.text(
          "Gap is the factor by which a replay at the real capacity misses the recorded waits"
              + " (csv/fidelity.csv).");
    }
    more(ReplayRow.TABLE);
    FidelitySentences.exactEstimates(results).ifPresent(text -> page.block().text(text));
  }

  private void placements(String policy) {
    TextTable table =
        new TextTable(
            "Pool",
            ">Capacity",
            ">Load",
            ">Largest job",
            ">Ratio",
            "View",
            ">Concurrency",
            "Boundary (90%)",
            ">Margin",
            ">Safe job",
            "Critical load",
            "Verdict");
    for (PoolResult pool : shown) {
      boolean first = true;
      for (View view : View.values()) {
        PlacementRow row = pool.placement(policy, view).orElseThrow();
        List<String> cells =
            new ArrayList<>(
                first
                    ? List.of(
                        pool.name(),
                        capacity(pool),
                        Words.fixed(pool.row().load(), 2),
                        Words.amount(row.jobGpus()) + (row.jobStated() ? " new" : ""),
                        Words.fixed(row.ratio(), 2))
                    : Collections.nCopies(5, ""));
        cells.addAll(
            List.of(
                Words.label(view),
                TextTable.number(row.concurrency(), 1),
                RiskSentences.boundary(row),
                TextTable.number(row.margin(), 2),
                row.maxSafeGpus() == null ? "" : Words.amount(row.maxSafeGpus()),
                RiskSentences.criticalLoad(row, false),
                Words.label(row.verdict())));
        table.add(cells);
        first = false;
      }
    }
    page.block()
        .text(
            "Where "
                + policy
                + " would starve the largest job. Sizes are in "
                + results.unit()
                + ".");
    page.item(
        "Ratio is that job's share of the pool; past the boundary ratio, its wait grows without"
            + " end.");
    page.item(
        "The matched view keeps the pool's measured concurrency (running jobs). The busy view fills"
            + " it with its own mix of jobs; at the critical load, that job reaches the boundary.");
    page.item(
        "A safe job is clear of the boundary, and takes at most "
            + results.maxSlowdown()
            + " times its own length to finish. That holds for a job of the pool's mean length;"
            + " 'headroom plan --map' has other lengths.");
    Caveats.inferredCapacity(results).ifPresent(text -> page.item("* " + text));
    page.block().table(table);
    more(PlacementRow.TABLE);

    verdicts(policy);
  }

  private void verdicts(String policy) {
    page.block().text(RiskSentences.headline(results, policy));

    for (PoolResult pool : shown) {
      RiskSentences.of(pool, policy).ifPresent(text -> page.item(pool.name() + ": " + text));
      Disagreement.of(pool, policy).ifPresent(text -> page.item(pool.name() + ": " + text));
      SchedulerSentences.fidelity(pool, policy)
          .ifPresent(text -> page.item(pool.name() + ": " + text));
    }
    PoolResult.bySentence(shown, pool -> whyNotPlaced(pool, policy), PoolResult::name)
        .forEach(
            (reason, pools) -> page.item("Not placed: " + Words.some(pools, 10) + ". " + reason));
  }

  private List<String> whyNotPlaced(PoolResult pool, String policy) {
    return pool.placements().stream()
        .filter(row -> row.policy().equals(policy) && row.verdict() == Verdict.NOT_PLACED)
        .map(row -> PlacementSentences.forSeveral(row, pool.row(), results.placing().orElseThrow()))
        .distinct()
        .toList();
  }

  private void warnings() {
    Map<String, List<String>> poolsByWarning =
        PoolResult.bySentence(results.pools(), Caveats::of, PoolResult::name);
    if (!poolsByWarning.isEmpty()) {
      page.block().text("Read with care:");
      poolsByWarning.entrySet().stream()
          .limit(MOST_POOLS)
          .forEach(
              warning -> page.item(Words.some(warning.getValue(), 10) + ": " + warning.getKey()));
      if (poolsByWarning.size() > MOST_POOLS) {
        page.item("The report has " + Words.count(poolsByWarning.size() - MOST_POOLS) + " more.");
      }
    }
  }

  private void more(Table<?> table) {
    page.more(results.pools().size() - shown.size(), table);
  }

  static String capacity(PoolResult pool) {
    return Words.amount(pool.row().capacityGpus()) + (pool.isCapacityInferred() ? "*" : " ");
  }
}

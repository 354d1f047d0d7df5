package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitCaveatRow;
import dev.headroom.bridge.plan.Change;
import dev.headroom.bridge.plan.JobGroup;
import dev.headroom.bridge.plan.PlanOptions;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.PlanStage;
import dev.headroom.bridge.plan.PlanTables;
import dev.headroom.bridge.plan.PlannedPools;
import dev.headroom.bridge.plan.Scenario;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A plan in plain sentences, for the terminal and the page alike. */
public record PlanSentences(
    PlanTables plan,
    PlannedPools pools,
    PlanOptions options,
    Resource resource,
    boolean synthetic,
    List<WaitCaveatRow> waitCaveats,
    List<NodeRow> nodes) {
  /** With more scenarios, only the best and the worst get sentences. */
  private static final int MOST_TOLD = 3;

  /** A band whose mean delay rises by less pays nothing that is worth a sentence. */
  private static final double NOTICEABLE_SECONDS = 60;

  private static final String TODAY = Scenario.TODAY.label();

  public static PlanSentences read(
      Tables tables, PlannedPools pools, PlanOptions options, PlanTables plan) throws IOException {
    return new PlanSentences(
        plan,
        pools,
        options,
        PlanStage.resource(tables, pools),
        tables.read(TraceRow.TABLE).stream().anyMatch(TraceRow::synthetic),
        ofMembers(tables.read(WaitCaveatRow.TABLE), pools),
        ofMembers(tables.read(NodeRow.TABLE), pools));
  }

  /** The way with holds that the answer leads with. */
  public Holds lead() {
    return pools.holds().get(0);
  }

  /** The answer: what was asked for most directly comes first. */
  public List<String> answer() {
    List<String> sentences = new ArrayList<>(new SizingSentences(this).answers());
    List<PlanRow> changed =
        rows(JobGroup.ALL).stream().filter(row -> !row.scenario().equals(TODAY)).toList();
    if (changed.size() > MOST_TOLD) {
      List<PlanRow> ranked =
          changed.stream().sorted(Comparator.comparingDouble(PlanRow::p95DelayS)).toList();
      sentences.add(
          "The best of "
              + changed.size()
              + " scenarios for today's jobs: "
              + scenario(ranked.get(0)));
      sentences.add("The worst: " + scenario(ranked.get(ranked.size() - 1)));
    } else if (changed.isEmpty()) {
      sentences.add(
          "Today, on "
              + resource.amount(today().capacityGpus())
              + " under "
              + options.policy()
              + ", jobs wait "
              + waits(today())
              + ".");
    } else {
      changed.forEach(row -> sentences.add(scenario(row)));
    }
    sentences.addAll(new MapSentences(this).answers());
    return sentences;
  }

  /**
   * The rows of the table that the terminal shows: today and each scenario, for the new jobs and
   * for the log's own.
   */
  public List<PlanRow> keyRows() {
    return options.scenarios().stream()
        .flatMap(
            scenario ->
                Stream.of(JobGroup.ADDED, JobGroup.ALL)
                    .flatMap(group -> row(scenario.label(), lead(), group).stream()))
        .toList();
  }

  /** Every row with the leading holds for one group of jobs. */
  public List<PlanRow> rows(JobGroup group) {
    return plan.rows().stream()
        .filter(row -> row.holds() == lead() && row.band() == group)
        .toList();
  }

  /** The same jobs with holds dropped; empty if this row has them dropped already. */
  public Optional<PlanRow> withHoldsDropped(PlanRow row) {
    return row.holds() == Holds.DROP
        ? Optional.empty()
        : row(row.scenario(), Holds.DROP, row.band());
  }

  public String[] headings() {
    return new String[] {
      "Scenario",
      ">" + capitalised(resource.plural()),
      "Jobs",
      ">Count",
      ">Mean delay",
      ">p95",
      ">p95 over draws",
      ">p95, holds dropped"
    };
  }

  public List<String> cells(PlanRow row) {
    return List.of(
        row.scenario(),
        Words.amount(row.capacityGpus()),
        row.band() == JobGroup.ADDED
            ? "new"
            : row.band() == JobGroup.ALL ? "the log's own" : Words.label(row.band()),
        Words.count(row.jobs()),
        Words.duration(row.meanDelayS()),
        Words.duration(row.p95DelayS()) + (row.stillGrowing() ? "+" : ""),
        row.draws() > 1 ? range(row.p95LowS(), row.p95HighS()) : "",
        Words.duration(withHoldsDropped(row).orElse(row).p95DelayS()));
  }

  public String caption() {
    return "Pool "
        + pools.key().pool()
        + ", whose scheduler today is taken to be "
        + options.policy()
        + " (--policy names another). 95% of jobs wait no longer than p95. A draw is one repeat of"
        + " whatever is left to chance. "
        + (pools.hasWaits()
            ? "A hold is waiting that no scheduler ends, such as a dependency. The figures keep the"
                + " log's holds; the last column drops them, which usually makes it too short."
            : "The log shows no holds, such as dependencies, so none are in these figures.");
  }

  /** What might mislead. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    Map<String, List<String>> growing = new LinkedHashMap<>();
    plan.rows().stream()
        .filter(row -> row.holds() == lead() && row.stillGrowing())
        .forEach(
            row ->
                growing
                    .computeIfAbsent(row.scenario(), any -> new ArrayList<>())
                    .add(Words.label(row.band())));
    if (!growing.isEmpty()) {
      warnings.add(
          "The queue is still growing when the log ends (+), so a longer log would show longer"
              + " delays: "
              + Words.some(
                  growing.entrySet().stream()
                      .map(
                          entry ->
                              entry.getKey()
                                  + " ("
                                  + (entry.getValue().contains(Band.ALL)
                                      ? Band.ALL
                                      : String.join(", ", entry.getValue()))
                                  + " jobs)")
                      .toList(),
                  6)
              + ".");
    }
    for (PoolRow pool : pools.members()) {
      if (pool.capacitySource() == PoolRow.CapacitySource.PEAK) {
        warnings.add(
            "The capacity of "
                + pool.pool()
                + ", "
                + resource.amount(pool.capacityGpus())
                + ", is inferred from its peak use, and every figure rests on it. State it with"
                + " --capacity "
                + pool.pool()
                + "=N.");
      }
    }
    waitCaveats.stream()
        .filter(row -> row.caveat() != WaitCaveatRow.Kind.INFERRED_CAPACITY)
        .forEach(row -> warnings.add(about(row.pool()) + WaitSentences.caveat(row.caveat())));
    plan.notes().forEach(note -> warnings.add(about(requireNonNull(note.pool())) + note.note()));
    HardwareSentences.of(nodes, options.hardware()).ifPresent(warnings::add);
    return warnings;
  }

  /** The start of a sentence about one pool, where the plan has several. */
  String about(String pool) {
    return pools.members().size() > 1 ? pool + ": " : "";
  }

  PlanRow today() {
    return row(TODAY, lead(), JobGroup.ALL).orElseThrow();
  }

  /** The start of a sentence about a scenario, as in "With 30% more work and on 80 GPUs". */
  String under(String label) {
    List<Change> changes =
        options.scenarios().stream()
            .flatMap(scenario -> Stream.of(scenario, scenario.withoutCapacity()))
            .filter(scenario -> scenario.label().equals(label))
            .findFirst()
            .orElseThrow()
            .changes();
    return changes.isEmpty()
        ? "Today"
        : capitalised(changes.stream().map(this::words).collect(Collectors.joining(" and ")));
  }

  private String words(Change change) {
    if (change instanceof Change.Growth growth) {
      return "with " + Words.amount(100 * (growth.factor() - 1)) + "% more work";
    }
    if (change instanceof Change.Capacity capacity) {
      return "on " + resource.amount((double) capacity.milliGpus() / JobRow.MILLI);
    }
    if (change instanceof Change.Card card) {
      return "with new nodes of " + card.type();
    }
    if (change instanceof Change.MaxTime) {
      return "with jobs cut at " + change.value();
    }
    if (change instanceof Change.OtherPolicy) {
      return "under " + change.value();
    }
    return "with " + change.value() + (change instanceof Change.Merge ? " merged" : " added");
  }

  private static <R extends OfPool> List<R> ofMembers(List<R> rows, PlannedPools pools) {
    return rows.stream()
        .filter(row -> pools.members().stream().anyMatch(pool -> pool.key().equals(row.key())))
        .toList();
  }

  private static String range(double low, double high) {
    return Words.duration(low).equals(Words.duration(high))
        ? Words.duration(low)
        : Words.duration(low) + " to " + Words.duration(high);
  }

  private static String capitalised(String word) {
    return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
  }

  private Optional<PlanRow> row(String scenario, Holds holds, JobGroup group) {
    return plan.rows().stream()
        .filter(
            row -> row.scenario().equals(scenario) && row.holds() == holds && row.band() == group)
        .findFirst();
  }

  private String scenario(PlanRow all) {
    return under(all.scenario())
        + ", "
        + row(all.scenario(), lead(), JobGroup.ADDED)
            .map(added -> "the new jobs wait " + waits(added) + ". For everyone else, ")
            .orElse("")
        + "the mean delay "
        + move(today().meanDelayS(), all.meanDelayS())
        + ", and p95 "
        + move(today().p95DelayS(), all.p95DelayS())
        + "."
        + payer(all.scenario());
  }

  private static String move(double from, double to) {
    return Words.duration(from).equals(Words.duration(to))
        ? "stays at " + Words.duration(from)
        : "goes " + ReplaySentences.change(from, to);
  }

  private static String waits(PlanRow row) {
    return Words.duration(row.meanDelayS())
        + " on average, and 95% of them at most "
        + Words.duration(row.p95DelayS());
  }

  /** The band whose mean delay rises most; empty if none rises noticeably. */
  private String payer(String scenario) {
    ToDoubleFunction<PlanRow> before =
        row -> row(TODAY, lead(), row.band()).orElseThrow().meanDelayS();
    ToDoubleFunction<PlanRow> rise = row -> row.meanDelayS() - before.applyAsDouble(row);
    return plan.rows().stream()
        .filter(
            row -> row.scenario().equals(scenario) && row.holds() == lead() && row.band().isBand())
        .max(Comparator.comparingDouble(rise))
        .filter(row -> rise.applyAsDouble(row) >= NOTICEABLE_SECONDS)
        .map(
            row ->
                " "
                    + capitalised(Words.label(row.band()))
                    + " jobs pay most: their mean "
                    + move(before.applyAsDouble(row), row.meanDelayS())
                    + ".")
        .orElse("");
  }
}

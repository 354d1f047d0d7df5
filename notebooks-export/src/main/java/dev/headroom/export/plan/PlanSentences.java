package dev.headroom.export.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.bridge.plan.AddAtRate;
import dev.headroom.bridge.plan.AddFromFile;
import dev.headroom.bridge.plan.Change;
import dev.headroom.bridge.plan.Growth;
import dev.headroom.bridge.plan.PlanOptions;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.PlanStage;
import dev.headroom.bridge.plan.PlanTables;
import dev.headroom.bridge.plan.PlannedPools;
import dev.headroom.bridge.plan.RequestTrim;
import dev.headroom.bridge.plan.Scenario;
import dev.headroom.bridge.plan.SiteChange;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.HardwareSentences;
import dev.headroom.export.wording.ReplaySentences;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.policy.PolicyType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A plan in plain sentences. */
public record PlanSentences(
    PlanTables allTables,
    PlannedPools pools,
    PlanOptions options,
    Resource resource,
    boolean synthetic,
    List<NoteRow> logNotes,
    List<NodeRow> nodes,
    List<WaitCauseRow> causes) {
  /** With more scenarios, only the best and the worst get sentences. */
  private static final int MOST_WORDED = 3;

  /** A band whose mean delay rises by less pays nothing that is worth a sentence. */
  private static final double NOTICEABLE_SECONDS = 60;

  private static final double NOTICEABLE_SHARE = 0.02;

  private static final String TODAY = Scenario.TODAY.label();

  public static PlanSentences read(
      Tables tables, PlannedPools pools, PlanOptions options, PlanTables plan) throws IOException {
    return new PlanSentences(
        plan,
        pools,
        options,
        PlanStage.resource(tables, pools),
        tables.read(TraceRow.TABLE).stream().anyMatch(TraceRow::synthetic),
        tables.read(NoteRow.TABLE).stream()
            .filter(
                note ->
                    pools.members().stream()
                        .anyMatch(
                            pool ->
                                pool.trace().equals(note.trace())
                                    && pool.pool().equals(note.pool())))
            .toList(),
        ofMembers(tables.read(NodeRow.TABLE), pools),
        ofMembers(tables.read(WaitCauseRow.TABLE), pools));
  }

  /** The rows of this answer. */
  public PlanTables tables() {
    return allTables.about(pools.key());
  }

  /** For a whole site, the answer about each of its pools; otherwise none. */
  List<PlanSentences> parts() {
    return pools.parts().stream()
        .map(
            part ->
                new PlanSentences(
                    allTables, part, options, resource, synthetic, logNotes, nodes, causes))
        .toList();
  }

  /** Whether any scenario moves a figure that is shown. */
  boolean isTouched() {
    return rows().stream()
        .anyMatch(row -> row.band() != JobGroup.ADDED && row.meanDelayS() != meanToday(row));
  }

  /** The rows that are shown: the answer's, or the plain replay's where there is no other. */
  public Holds lead() {
    return tables().rows().get(0).holds();
  }

  /** The answer: what was asked for most directly comes first. */
  public List<String> answer() {
    List<String> sentences = new ArrayList<>(new SizingSection(this).answers());
    List<PlanRow> changed =
        rows(JobGroup.ALL).stream().filter(row -> !row.scenario().equals(TODAY)).toList();
    if (changed.size() > MOST_WORDED) {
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
              + ", jobs wait "
              + waits(today())
              + ".");
    } else {
      changed.forEach(row -> sentences.add(scenario(row)));
    }
    sentences.addAll(new MapSection(this).answers());
    if (speaksOfLargeJobs(changed)) {
      new PlanCheckSentences(this).aboutLargeJobs().ifPresent(sentences::add);
    }
    return sentences;
  }

  /**
   * The rows of the table that the terminal shows: today, each scenario and each answer to a
   * target, for the new jobs and for the log's own.
   */
  public List<PlanRow> keyRows() {
    List<PlanRow> shown =
        tables().rows().stream()
            .filter(row -> row.holds() == lead() && !row.band().isBand())
            .toList();
    List<String> scenarios = shown.stream().map(PlanRow::scenario).distinct().toList();
    return shown.stream()
        .sorted(
            Comparator.comparing((PlanRow row) -> scenarios.indexOf(row.scenario()))
                .thenComparing(row -> row.band() != JobGroup.ADDED))
        .toList();
  }

  /** Every row that is shown of today and of the scenarios that were asked for. */
  public List<PlanRow> rows() {
    Set<String> asked =
        options.scenarios().stream().map(Scenario::label).collect(Collectors.toSet());
    return tables().rows().stream()
        .filter(row -> row.holds() == lead() && asked.contains(row.scenario()))
        .toList();
  }

  /** Those of one group of jobs. */
  public List<PlanRow> rows(JobGroup group) {
    return rows().stream().filter(row -> row.band() == group).toList();
  }

  String caption() {
    return (pools.isWholeSite() ? "All pools together" : "Pool " + pools.key().pool())
        + ". "
        + (tables().checks().chosen().isPresent()
            ? "Today's figures are the log's own, and a replay says how each change moves them."
            : "The figures are those of a replay with " + today().policy() + ".")
        + (keyRows().stream().anyMatch(PlanRow::stillGrowing)
            ? " A + marks a queue that is still growing, whose waits have no bound."
            : "");
  }

  /** The log, and the pool where the answer is about one. */
  String subject() {
    return pools.key().trace() + (pools.isWholeSite() ? "" : ", pool " + pools.key().pool());
  }

  /** What might mislead. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();

    for (PoolRow pool : pools.members()) {
      if (pool.capacitySource() == PoolRow.CapacitySource.PEAK) {
        warnings.add(
            "The capacity of "
                + pool.pool()
                + ", "
                + resource.amount(pool.capacityGpus())
                + ", is estimated from its peak use, and every figure rests on it. State it with"
                + " --capacity "
                + pool.pool()
                + "=N.");
      }
    }
    Stream.concat(logNotes.stream(), allTables.notes().stream())
        .forEach(note -> warnings.add(about(requireNonNull(note.pool())) + note.note()));
    if (options.hasCohort()) {
      warnings.add(
          "In the cohort, a job that runs on borrowed GPUs is evicted when their pool needs them,"
              + " and starts again from nothing.");
    }
    if (pools.linked().isEmpty()) {
      HardwareSentences.of(nodes, options.hardware()).ifPresent(warnings::add);
    } else {
      warnings.add(
          (requireNonNull(options.policy()).has(PolicyType.Trait.RUNS_COHORTS)
                  ? "A wait includes the time lost to evictions. All queues are replayed together,"
                      + " with their borrowing and preemption"
                  : "The whole site is replayed, with its nodes, limits, downtime and preemption")
              + (today().draws() > 1
                  ? ", "
                      + today().draws()
                      + " times with each job's length moved by up to 1%, since one schedule is"
                      + " partly chance."
                  : "."));
    }
    return warnings;
  }

  /** The start of a sentence about one pool, where the plan has several. */
  String about(String pool) {
    return pools.members().size() > 1 ? pool + ": " : "";
  }

  PlanRow today() {
    return row(TODAY, JobGroup.ALL).orElseThrow();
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
        : StringUtils.capitalize(
            changes.stream()
                .map(this::words)
                .collect(Collectors.joining(" and "))
                .replace(" and with ", " and "));
  }

  private String words(Change change) {
    if (change instanceof Growth growth) {
      return "with " + Words.amount(100 * (growth.factor() - 1)) + "% more work";
    }
    if (change instanceof Change.Capacity capacity) {
      return "on " + resource.amount((double) capacity.milliGpus() / JobRow.MILLI);
    }
    if (change instanceof SiteChange.AddNodes more) {
      return "with " + Words.count(more.count(), "more " + more.type() + " node");
    }
    if (change instanceof SiteChange.WithFile) {
      return "with " + StringUtils.substringAfterLast("/" + change.value(), "/");
    }
    if (change instanceof SiteChange.JoinQueues || change instanceof Change.Cohort) {
      return "with " + change.value() + " in one cohort";
    }
    if (change instanceof SiteChange) {
      return "with " + change.value();
    }
    if (change instanceof RequestTrim) {
      return "with requests for " + change.value() + " trimmed";
    }
    if (change instanceof Change.Card card) {
      return "with new nodes of " + card.type();
    }
    if (change instanceof Change.MaxTime) {
      return "with jobs cut at " + change.value();
    }
    if (change instanceof Change.OtherPolicy) {
      return "with the scheduler " + change.value();
    }
    return "with " + change.value() + (change instanceof Change.Merge ? " merged" : " added");
  }

  private static <R extends OfPool> List<R> ofMembers(List<R> rows, PlannedPools pools) {
    return rows.stream()
        .filter(row -> pools.members().stream().anyMatch(pool -> pool.key().equals(row.key())))
        .toList();
  }

  /** As in "the large jobs". */
  static String jobs(JobGroup group) {
    return switch (group) {
      case ALL -> "all jobs";
      case ADDED -> "the new jobs";
      default -> "the " + Words.label(group) + " jobs";
    };
  }

  /** Empty where its ends read alike, or the waits have no bound. */
  static Optional<String> range(PlanRow row) {
    String low = Words.duration(requireNonNull(row.rangeLowS()));
    String high = Words.duration(requireNonNull(row.rangeHighS()));
    return low.equals(high) || row.stillGrowing()
        ? Optional.empty()
        : Optional.of(low + " to " + high);
  }

  private static String withRange(PlanRow row) {
    return range(row).map(range -> " (range: " + range + ")").orElse("");
  }

  Optional<PlanRow> row(String scenario, JobGroup group) {
    return rows(group).stream().filter(row -> row.scenario().equals(scenario)).findFirst();
  }

  private String scenario(PlanRow all) {
    return under(all.scenario())
        + ", "
        + row(all.scenario(), JobGroup.ADDED)
            .map(added -> "the new jobs wait " + waits(added) + ". For everyone else, ")
            .orElse("")
        + "the mean wait "
        + move(today().meanDelayS(), all.meanDelayS())
        + (all.stillGrowing()
            ? " within this log, and keeps rising."
            : ". The wait that 95% of jobs stay within "
                + move(today().p95DelayS(), all.p95DelayS())
                + withRange(all)
                + ".")
        + payer(all.scenario())
            .map(
                row ->
                    " "
                        + StringUtils.capitalize(Words.label(row.band()))
                        + " jobs pay most: their mean "
                        + move(meanToday(row), row.meanDelayS())
                        + ".")
            .orElse("")
        + largeJobs(all.scenario());
  }

  /** A change to a site is often made for them. */
  private String largeJobs(String scenario) {
    return row(scenario, JobGroup.LARGE)
        .filter(
            row ->
                !options.all(SiteChange.class).isEmpty()
                    && payer(scenario).filter(row::equals).isEmpty())
        .map(
            row ->
                " For the "
                    + Words.count(row.jobs(), "large job")
                    + ", the mean "
                    + move(meanToday(row), row.meanDelayS())
                    + ".")
        .orElse("");
  }

  /** For a cell of a table, as in "3.5 h -> 2.3 h". */
  static String fromTo(double from, double to) {
    return Stream.of(from, to).map(Words::duration).distinct().collect(Collectors.joining(" -> "));
  }

  static String move(double from, double to) {
    return Words.duration(from).equals(Words.duration(to))
        ? "stays at " + Words.duration(from)
        : "goes " + ReplaySentences.change(from, to);
  }

  private static String waits(PlanRow row) {
    return Words.duration(row.meanDelayS())
        + (row.stillGrowing()
            ? " on average within this log, and ever longer after it"
            : " on average, and 95% of them up to "
                + Words.duration(row.p95DelayS())
                + withRange(row));
  }

  /** The size of job whose mean delay rises most; empty if none rises noticeably. */
  private Optional<PlanRow> payer(String scenario) {
    ToDoubleFunction<PlanRow> rise = row -> row.meanDelayS() - meanToday(row);
    // Where all jobs are of one size, no size pays more than another.
    return rows().stream()
        .filter(
            row ->
                row.scenario().equals(scenario)
                    && row.band().isBand()
                    && row.jobs() < row(scenario, JobGroup.ALL).orElseThrow().jobs())
        .max(Comparator.comparingDouble(rise))
        .filter(
            row ->
                rise.applyAsDouble(row)
                    >= Math.max(NOTICEABLE_SECONDS, NOTICEABLE_SHARE * meanToday(row)));
  }

  double meanToday(PlanRow row) {
    return row(TODAY, row.band()).orElseThrow().meanDelayS();
  }

  private boolean speaksOfLargeJobs(List<PlanRow> changed) {
    long capacity = Math.round(today().capacityGpus() * JobRow.MILLI);
    return (!options.all(SiteChange.class).isEmpty() && !rows(JobGroup.LARGE).isEmpty())
        || options.map()
        || (options.target() != null && options.target().group() == JobGroup.LARGE)
        || !options.all(AddFromFile.class).isEmpty()
        || options.all(AddAtRate.class).stream()
            .anyMatch(added -> Band.of(added.milliGpus(), capacity) == Band.LARGE)
        || changed.stream()
            .flatMap(all -> payer(all.scenario()).stream())
            .anyMatch(row -> row.band() == JobGroup.LARGE);
  }
}

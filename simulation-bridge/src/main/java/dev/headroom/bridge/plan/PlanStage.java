package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.LoggedAccounts;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.SortedJobs;
import dev.headroom.bridge.replay.Statistic;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Replays a pool as it is and as changed, in Spark tasks over scenarios and draws. */
public final class PlanStage {
  public static final String NAME = "plan";

  private PlanStage() {}

  /** A site's scheduler is not that of another trace's pools, for which one is fitted instead. */
  public static PlanOptions withOwnScheduler(Tables measured, SitePools site, PlanOptions options)
      throws IOException {
    PolicySpec policy = options.policy();
    Optional<String> named =
        Optional.ofNullable(options.pool()).or(() -> options.merged().stream().findFirst());
    boolean isElsewhere =
        policy != null
            && named.isPresent()
            && site.isForOtherTraces(
                policy.name(),
                PoolRow.only(measured.read(PoolRow.TABLE), named.get(), "plan with --pool")
                    .trace());
    return isElsewhere ? options.with(null, options.changes()) : options;
  }

  /**
   * Chooses the pools, and refuses what is wrong with the changes as far as the measured tables
   * show it.
   */
  public static PlannedPools choosePools(Tables measured, ChangedSites sites, PlanOptions options)
      throws IOException {
    PlannedPools pools = PlannedPools.of(measured, sites, options, options.changesSite());
    sites.requireSeen(options, !pools.linked().isEmpty());
    ChangeChecks.requireNewJobsFit(
        pools,
        options,
        resource(measured, pools),
        !pools.linked().isEmpty() && sites.today().rules().queues().hasAny());
    return pools;
  }

  /** Writes the plan's tables. Takes the jobs of each file that a change names. */
  public static PlanTables run(
      Cluster cluster,
      Tables measured,
      PlannedPools pools,
      ChangedSites sites,
      PlanOptions options,
      Map<String, List<ReplayJob>> files,
      Workspace work)
      throws IOException {
    LoggedAccounts.requireKnown(options.caps(), cluster, measured.parts(JobRow.TABLE));

    PlanTasks tasks =
        new PlanTasks(
            cluster,
            new PlanInput(
                pools,
                options,
                SortedJobs.withPending(cluster, measured, pools.all(), work),
                sites.toSend(cluster, measured),
                files));
    LogFacts facts = LogFacts.of(tasks);
    List<NoteRow> notes = ChangeChecks.check(tasks, facts, resource(measured, pools));
    List<Calibration> answers = Calibration.of(tasks, facts);
    Calibration calibration = answers.get(0);
    List<PlanRow> rows =
        answers.stream()
            .flatMap(
                answer ->
                    rows(tasks, facts, trials(tasks.input(), answer), answer.checks()).stream())
            .toList();
    Sizing sizing =
        options.target() == null
            ? Sizing.NONE
            : Sizing.of(tasks, facts, calibration, options.target());
    PlanTables plan =
        new PlanTables(
            Stream.concat(
                    rows.stream(),
                    sizing.answers().isEmpty()
                        ? Stream.empty()
                        : rows(tasks, facts, sizing.answers(), calibration.checks()).stream())
                .toList(),
            sizing.rows(),
            sizing.curve(),
            options.map()
                ? WaitMap.of(tasks, facts, trials(tasks.input(), calibration), WaitMap.MOST_LENGTHS)
                : List.of(),
            answers.stream()
                .flatMap(
                    answer ->
                        AccountDelays.rows(
                            tasks,
                            answer.bases().get(0),
                            options.scenarios().stream().filter(Scenario::changesSite).toList())
                            .stream())
                .toList(),
            PlanChecks.together(answers.stream().map(Calibration::checks).toList()),
            notes);
    plan.write(work);
    return plan;
  }

  /** What the pools count. */
  public static Resource resource(Tables measured, PlannedPools pools) throws IOException {
    List<Resource> resources =
        measured.read(TraceRow.TABLE).stream()
            .filter(
                trace ->
                    pools.members().stream().anyMatch(pool -> pool.trace().equals(trace.trace())))
            .map(TraceRow::resource)
            .distinct()
            .toList();
    if (resources.size() > 1) {
      throw new UserError(
          "The pools to be joined do not count the same thing: one has GPUs, and another"
              + " processors.");
    }
    return resources.get(0);
  }

  private static List<Trial> trials(PlanInput input, Calibration calibration) {
    return input.options().scenarios().stream()
        .flatMap(
            scenario ->
                calibration.bases().stream()
                    .map(basis -> new Trial(scenario, basis, input.pools().capacity(scenario))))
        .toList();
  }

  static List<PlanRow> rows(
      PlanTasks tasks, LogFacts facts, List<Trial> trials, PlanChecks checks) {
    PlannedPools about = trials.get(0).basis().pools();
    PoolKey pool = about.key();
    Iterator<Map<JobGroup, Tally.Figures>> results =
        tasks.run(trials, List.of(JobGroup.values())).iterator();
    List<PlanRow> rows = new ArrayList<>();
    for (Trial trial : trials) {
      // Today is what the log recorded, and the plain replay was never tested.
      boolean isForecast = trial.holds() == Holds.KEEP && !trial.scenario().equals(Scenario.TODAY);
      results
          .next()
          .forEach(
              (group, figures) -> {
                Tally.Spread p95 =
                    trial.holds() == Holds.KEEP && !isForecast
                        ? figures.of(Statistic.P95).withoutRange()
                        : figures.of(Statistic.P95);
                JobGroup judgedAs = facts.judgedAs(group, tasks.input(), trial.scenario());
                Tally.Spread range = p95.widened(isForecast ? checks.miss(judgedAs) : 1);
                rows.add(
                    new PlanRow(
                        pool.trace(),
                        pool.pool(),
                        trial.scenario().label(),
                        trial.policy().toString(),
                        (double) about.capacity(trial.scenario()) / JobRow.MILLI,
                        trial.holds(),
                        group,
                        figures.jobs(),
                        figures.of(Statistic.MEAN).all(),
                        figures.of(Statistic.P50).all(),
                        figures.of(Statistic.P90).all(),
                        p95.all(),
                        p95.low(),
                        p95.high(),
                        figures.draws(),
                        figures.stillGrowing(),
                        checks.isReliable(judgedAs),
                        range.low(),
                        range.high()));
              });
    }
    return rows;
  }
}

package dev.headroom.bridge.advise;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.bridge.plan.Forecaster;
import dev.headroom.bridge.plan.PlanChecks;
import dev.headroom.bridge.plan.PlanOptions;
import dev.headroom.bridge.plan.PlannedPools;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.user.Progress;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.ingest.slurm.SlurmScheduling;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/** Searches each site, and each pool that comes alone, for the changes that are worth making. */
public record AdviseStage(
    Cluster cluster,
    Tables measured,
    SitePools site,
    SiteReader reader,
    AdviseOptions options,
    Progress progress) {

  public static final String NAME = "advise";

  /** Of the pools that come alone, only so many are searched, those with most waiting. */
  public static final int MOST_SEARCHES = 10;

  private static final long FEWEST_JOBS = 100;

  /** Needs the tables of the waits stage. */
  public AdviceTables run(Workspace work) throws IOException {
    List<WaitCauseRow> causes = measured.read(WaitCauseRow.TABLE);
    Map<Subject, Double> waiting = new HashMap<>();
    List<Subject> subjects = new ArrayList<>(Subject.all(measured, site, options));
    subjects.forEach(
        subject ->
            waiting.put(
                subject, Causes.of(causes, subject.pools()).seconds(Goal.ALL, row -> true)));
    subjects.sort(
        Comparator.comparing((Subject subject) -> !subject.isSite())
            .thenComparingDouble(subject -> -waiting.getOrDefault(subject, 0.0)));
    List<Subject> searched =
        subjects.stream()
            .filter(subject -> obstacle(subject).isEmpty())
            .limit(MOST_SEARCHES)
            .toList();
    AdviceTables tables = new AdviceTables();
    for (Subject subject : subjects) {
      int place = searched.indexOf(subject);
      if (place < 0) {
        options
            .goals()
            .forEach(
                goal ->
                    tables
                        .searches()
                        .add(
                            SearchRow.withoutReplays(
                                subject.key(),
                                goal,
                                obstacle(subject).orElse(SearchRow.Answer.NOT_SEARCHED))));
      } else {
        search(
            subject,
            Causes.of(
                causes,
                subject.pools().stream()
                    .filter(
                        pool -> subject.gaining() == null || pool.pool().equals(subject.gaining()))
                    .toList()),
            tables,
            work,
            share ->
                progress.advance(
                    "Replaying changes", (place + Math.min(share, 0.99)) / searched.size()));
      }
    }
    progress.advance("Replaying changes", 1);
    tables.write(work);
    return tables;
  }

  private static Optional<SearchRow.Answer> obstacle(Subject subject) {
    if (subject.pools().stream().anyMatch(pool -> pool.timing() != Timing.OBSERVED)) {
      return Optional.of(SearchRow.Answer.NO_RECORDED_WAITS);
    }
    return subject.pools().stream().mapToLong(PoolRow::jobs).sum() < FEWEST_JOBS
        ? Optional.of(SearchRow.Answer.TOO_FEW_JOBS)
        : Optional.empty();
  }

  private void search(
      Subject subject, Causes causes, AdviceTables tables, Workspace work, DoubleConsumer shareDone)
      throws IOException {
    Forecaster forecaster =
        new Forecaster(
            cluster,
            measured,
            site.site(),
            reader,
            PlanOptions.usual(subject.name(), subject.policy()),
            subject.isSite(),
            work);
    PlanChecks checks = forecaster.checks();
    if (checks.fittedGap().isEmpty() || !checks.supportsForecast()) {
      SearchRow.Answer answer =
          checks.chosen().isEmpty()
              ? SearchRow.Answer.NO_RECORDED_WAITS
              : checks.fittedGap().isEmpty()
                  ? SearchRow.Answer.TOO_FEW_JOBS
                  : SearchRow.Answer.NO_FORECAST;
      options
          .goals()
          .forEach(
              goal ->
                  tables
                      .searches()
                      .add(
                          new SearchRow(
                              subject.key().trace(),
                              subject.key().pool(),
                              goal,
                              answer,
                              0,
                              0,
                              0,
                              0,
                              SearchTabulator.orNull(checks.fittedGap()),
                              SearchTabulator.orNull(checks.widestForwardGap()))));
      return;
    }
    Search search = new Search(forecaster, causes, subject.gaining(), options, shareDone);
    Judge judge = search.judge();
    Map<Goal, SearchRow.Answer> unsearched = new EnumMap<>(Goal.class);
    for (Goal goal : options.goals()) {
      if (!judge.hasJobsToChooseBy(goal)) {
        unsearched.put(goal, SearchRow.Answer.TOO_FEW_JOBS);
      } else if (!judge.whole(goal.jobs(), judge.today()).hasRoomForGain()) {
        unsearched.put(goal, SearchRow.Answer.LITTLE_WAITING);
      } else if (Boolean.FALSE.equals(checks.isReliable(goal.jobs()))) {
        unsearched.put(goal, SearchRow.Answer.NO_FORECAST);
      }
    }
    List<Goal> goals =
        options.goals().stream().filter(goal -> !unsearched.containsKey(goal)).toList();
    new SearchTabulator(subject, forecaster, search, options.maxLoss())
        .addTo(
            tables,
            goals.isEmpty() ? Map.of() : search.run(knobs(subject, forecaster, causes), goals),
            unsearched);
  }

  /**
   * In the order in which they follow from the causes: limits, then the order of the queue, and
   * purchases last.
   */
  private List<Knob> knobs(Subject subject, Forecaster forecaster, Causes causes)
      throws IOException {
    PlannedPools pools = forecaster.pools();
    TraceRow trace = TraceRow.named(measured, subject.key().trace());
    SiteModel model = SiteModel.stated(measured, trace, site);
    SlurmScheduling slurm = site.site().scheduler().slurm();
    boolean isLinked = !pools.linked().isEmpty();
    List<Knob> knobs = new ArrayList<>();
    if (isLinked && model.queues().hasAny()) {
      knobs.addAll(new QueueKnobs(model.queues(), pools.members(), causes).all());
    } else {
      double capacity =
          pools.members().stream().mapToDouble(PoolRow::capacityGpus).max().orElseThrow();
      knobs.addAll(
          LimitKnobs.of(model.limits(), causes, (long) Math.ceil(capacity) * JobRow.MILLI));
      if (subject.isSite() && slurm != null) {
        knobs.addAll(new PriorityKnobs(slurm).all(forecaster.longestTimeLimit()));
      } else if (pools.members().size() == 1) {
        knobs.add(
            PoolKnobs.otherSchedulers(forecaster.policy(), forecaster.longestTimeLimit() > 0));
      }
      if (isLinked) {
        knobs.addAll(new NodeKnobs(model, causes).all());
      } else if (pools.members().size() == 1) {
        PoolRow pool = pools.members().get(0);
        long node =
            measured.read(NodeRow.TABLE).stream()
                .filter(row -> row.key().equals(pool.key()))
                .mapToLong(NodeRow::gpus)
                .max()
                .orElse(1);
        knobs.add(PoolKnobs.moreGpus(pool, node, trace.resource()));
      }
    }
    List<Step> possible = new ArrayList<>();
    for (Step step : knobs.stream().flatMap(knob -> knob.steps().stream()).toList()) {
      if (forecaster.canReplay(step.scenario())) {
        possible.add(step);
      }
    }
    return knobs.stream()
        .map(knob -> knob.keeping(possible::contains))
        .filter(knob -> !knob.isEmpty())
        .toList();
  }
}

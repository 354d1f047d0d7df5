package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Fidelity;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.policy.EasyOrder;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ties a plan to the log: fits the model, anchors it, and tests it.
 *
 * @param bases the one that the answer rests on, and then the plain replay if that is another
 */
record Calibration(List<Basis> bases, PlanChecks checks) {
  /** What the chosen model's replay of today gives. */
  private record Today(Anchor anchor, double cushion, List<BacktestRow> backtest)
      implements Serializable {}

  /**
   * A whole site's replay has the capacity that a stretch stands for in others, so one that misses
   * by less than this is left as it is.
   */
  private static final double GOOD_LOSS_OF_A_SITE = StrictMath.log(1.5);

  /** What a cohort is held against, so that only the lending differs. */
  static final List<PolicySpec> LIKE_KUEUE = List.of(PolicySpec.FIRST_FIT, PolicySpec.FCFS);

  /** For the plan's pools, and then for each part of a whole site. They share one model. */
  static List<Calibration> of(PlanTasks tasks, LogFacts facts) {
    PlanOptions options = tasks.input().options();
    PlannedPools whole = tasks.input().pools();
    if (!facts.hasWaits()) {
      return Stream.concat(Stream.of(whole), whole.parts().stream())
          .map(pools -> withoutWaits(pools, options))
          .toList();
    }
    ModelSearch search =
        new ModelSearch(
            candidates(options, facts),
            facts.load(whole),
            whole.linked().isEmpty() ? 0 : GOOD_LOSS_OF_A_SITE,
            models -> match(tasks, whole, models));
    LogMatch best = search.best(LogMatch::loss).get(0);
    List<LogMatch> bestEarly = search.best(LogMatch::earlyLoss);
    Estimates estimates = facts.longestLimit().isPresent() ? Estimates.LIMIT : Estimates.EXACT;
    List<Calibration> all =
        new ArrayList<>(List.of(of(tasks, whole, search.tried(), best, bestEarly, estimates)));
    for (PlannedPools part : whole.parts()) {
      List<LogMatch> tried =
          match(tasks, part, Stream.of(best.model(), bestEarly.get(0).model()).distinct().toList());
      all.add(
          of(tasks, part, tried, tried.get(0), List.of(tried.get(tried.size() - 1)), estimates));
    }
    return all;
  }

  private static Calibration of(
      PlanTasks tasks,
      PlannedPools pools,
      Collection<LogMatch> tried,
      LogMatch best,
      List<LogMatch> bestEarly,
      Estimates estimates) {
    Model model = best.model();
    List<long[]> repeats =
        tasks.map(
            IntStream.range(0, tasks.input().draws(Scenario.TODAY)).boxed().toList(),
            (input, draw) ->
                input
                    .draw(Scenario.TODAY, 0)
                    .outcome(model, input.pools().capacityToday(), draw)
                    .delays());
    Today today = tasks.once(input -> today(input, pools, model, repeats));
    PoolKey pool = pools.key();
    return new Calibration(
        List.of(new Basis(pools, model, today.anchor()), Basis.unanchored(pools, model.plain())),
        new PlanChecks(
            tried.stream()
                .map(match -> row(pool, match, best, bestEarly, today.cushion()))
                .toList(),
            fidelity(pool, best, estimates),
            forecast(pool, bestEarly.get(0), today.cushion()),
            today.backtest()));
  }

  /** Limits that were stated still get their rows, though nothing can anchor them. */
  private static Calibration withoutWaits(PlannedPools pools, PlanOptions options) {
    Model capped =
        new Model(
            Objects.requireNonNullElse(
                options.policy(), options.hasCohort() ? PolicySpec.FIRST_FIT : PolicySpec.EASY),
            1,
            Holds.KEEP);
    return new Calibration(
        (options.caps().isEmpty() && options.all(SiteChange.class).isEmpty()
                ? Stream.of(capped.plain())
                : Stream.of(capped, capped.plain()))
            .map(model -> Basis.unanchored(pools, model))
            .toList(),
        PlanChecks.NONE);
  }

  /** Orders that need owners or time limits are left out where the log has none. */
  private static List<PolicySpec> candidates(PlanOptions options, LogFacts facts) {
    if (options.policy() != null) {
      return List.of(options.policy());
    }
    if (options.hasCohort()) {
      return LIKE_KUEUE;
    }
    List<PolicySpec> policies = new ArrayList<>(ModelSearch.CANDIDATES);
    if (!facts.hasSeveralOwners()) {
      policies.remove(EasyOrder.FAIRSHARE.policy());
    }
    if (facts.longestLimit().isEmpty()) {
      policies.removeAll(List.of(EasyOrder.EXPANSION.policy(), EasyOrder.WFP.policy()));
    }
    return policies;
  }

  private static List<LogMatch> match(PlanTasks tasks, PlannedPools pools, List<Model> models) {
    return tasks.map(
        models,
        (input, model) -> {
          ScenarioDraw today = input.draw(Scenario.TODAY, 0);
          return LogMatch.of(
              model,
              today.jobs(),
              IntStream.range(0, input.draws(Scenario.TODAY))
                  .mapToObj(
                      draw -> today.outcome(model, input.pools().capacityToday(), draw).waits())
                  .toList(),
              today.about(pools),
              input.sample(input.pools().reported()).window());
        });
  }

  /** Takes the delays of each repeat. A job's recorded wait counts once. */
  private static Today today(
      PlanInput input, PlannedPools pools, Model model, List<long[]> repeats) {
    ScenarioDraw draw = input.draw(Scenario.TODAY, 0);
    int[] about = draw.about(pools);
    List<Anchor.Observation> observed =
        Arrays.stream(about)
            .mapToObj(job -> new Anchor.Observation(draw.jobs().get(job), repeats.get(0)[job]))
            .toList();
    Stream<Anchor.Observation> repeated =
        repeats.stream()
            .skip(1)
            .flatMap(
                delays ->
                    Arrays.stream(about)
                        .mapToObj(
                            job ->
                                new Anchor.Observation(
                                    draw.jobs().get(job).submittedAt(0), delays[job])));
    double cushion = Anchor.cushionSeconds(observed.stream().map(Anchor.Observation::job).toList());
    return new Today(
        Anchor.of(Stream.concat(observed.stream(), repeated).toList(), cushion),
        cushion,
        input.options().backtest() || input.options().addsJobs()
            ? Backtest.rows(pools.key(), model.policy(), observed, cushion)
            : List.of());
  }

  private static ModelRow row(
      PoolKey pool, LogMatch match, LogMatch best, List<LogMatch> bestEarly, double cushion) {
    OptionalDouble forwardGap =
        bestEarly.contains(match)
            ? ForecastRow.gap(forecast(pool, match, cushion), ForecastRow::miss)
            : OptionalDouble.empty();
    return new ModelRow(
        pool.trace(),
        pool.pool(),
        match.model().policy().toString(),
        match.model().stretch(),
        match.loss().cells().isEmpty() ? null : match.loss().mean(),
        match.earlyLoss().cells().isEmpty() ? null : match.earlyLoss().mean(),
        forwardGap.isEmpty() ? null : forwardGap.getAsDouble(),
        match.equals(best),
        match.equals(bestEarly.get(0)));
  }

  private static List<FidelityRow> fidelity(PoolKey pool, LogMatch match, Estimates estimates) {
    Fidelity fidelity = new Fidelity(pool, match.model().policy(), Holds.KEEP, estimates);
    return Fidelity.withGap(
        match.whole().entrySet().stream()
            .map(
                group ->
                    fidelity.row(
                        Words.label(group.getKey()),
                        group.getValue().jobs(),
                        group.getValue().recorded(),
                        group.getValue().replayed()))
            .toList());
  }

  /** Anchors the last third's replay to the first two, as a scenario is anchored to today. */
  static List<ForecastRow> forecast(PoolKey pool, LogMatch match, double cushion) {
    List<ForecastRow> rows = new ArrayList<>();
    match
        .late()
        .forEach(
            (group, late) -> {
              LogMatch.Ninetieths early = match.early().get(group);
              if (early != null) {
                rows.add(
                    new ForecastRow(
                        pool.trace(),
                        pool.pool(),
                        group,
                        late.jobs(),
                        late.recorded(),
                        Anchor.move(early.recorded(), early.replayed(), late.replayed(), cushion),
                        early.recorded()));
              }
            });
    return rows;
  }
}

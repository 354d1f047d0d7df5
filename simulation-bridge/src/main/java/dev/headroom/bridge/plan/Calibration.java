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

  static Calibration of(PlanTasks tasks, LogFacts facts) {
    PlanOptions options = tasks.input().options();
    if (!facts.hasWaits()) {
      return withoutWaits(options);
    }
    ModelSearch search =
        new ModelSearch(candidates(options, facts), facts.load(), models -> match(tasks, models));
    LogMatch best = search.best(LogMatch::loss).get(0);
    List<LogMatch> bestEarly = search.best(LogMatch::earlyLoss);
    Model model = best.model();
    Today today = tasks.once(input -> today(input, model));
    PoolKey pool = tasks.input().pools().key();

    Estimates estimates = facts.longestLimit().isPresent() ? Estimates.LIMIT : Estimates.EXACT;
    return new Calibration(
        List.of(new Basis(model, today.anchor()), Basis.unanchored(model.plain())),
        new PlanChecks(
            search.tried().stream()
                .map(match -> row(pool, match, best, bestEarly, today.cushion()))
                .toList(),
            fidelity(pool, best, estimates),
            forecast(pool, bestEarly.get(0), today.cushion()),
            today.backtest()));
  }

  /** Caps that were stated still get their rows, though nothing can anchor them. */
  private static Calibration withoutWaits(PlanOptions options) {
    Model capped =
        new Model(Objects.requireNonNullElse(options.policy(), PolicySpec.EASY), 1, Holds.KEEP);
    return new Calibration(
        (options.caps().isEmpty() ? Stream.of(capped.plain()) : Stream.of(capped, capped.plain()))
            .map(Basis::unanchored)
            .toList(),
        PlanChecks.NONE);
  }

  /** Orders that need owners or time limits are left out where the log has none. */
  private static List<PolicySpec> candidates(PlanOptions options, LogFacts facts) {
    if (options.policy() != null) {
      return List.of(options.policy());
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

  private static List<LogMatch> match(PlanTasks tasks, List<Model> models) {
    return tasks.map(
        models,
        (input, model) -> {
          ScenarioDraw today = input.draw(Scenario.TODAY, 0);
          return LogMatch.of(
              model,
              today.jobs(),
              today.waits(model, input.pools().capacityToday()),
              input.sample(input.pools().reported()).window());
        });
  }

  private static Today today(PlanInput input, Model model) {
    ScenarioDraw draw = input.draw(Scenario.TODAY, 0);
    long[] delays = draw.delays(model, input.pools().capacityToday());
    List<Anchor.Observation> observed =
        IntStream.range(0, delays.length)
            .mapToObj(job -> new Anchor.Observation(draw.jobs().get(job), delays[job]))
            .toList();
    double cushion = Anchor.cushionSeconds(draw.jobs());
    return new Today(
        Anchor.of(observed, cushion),
        cushion,
        input.options().backtest() || input.options().addsJobs()
            ? Backtest.rows(input.pools().key(), model.policy(), observed, cushion)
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

package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.table.Table;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The evidence for believing a plan. Every list is empty where the log has no recorded waits.
 *
 * @param fidelity of the chosen model, before it is anchored
 */
public record PlanChecks(
    List<ModelRow> models,
    List<FidelityRow> fidelity,
    List<ForecastRow> forecast,
    List<BacktestRow> backtest) {
  public static final Table<FidelityRow> FIDELITY =
      Table.of(
          "plan_fidelity",
          FidelityRow.class,
          "How near a plan's fitted model comes to the recorded waits, before it is anchored.");

  /** A log on which the fit or the forward test misses by more supports no forecast. */
  public static final double WIDEST_MISS = 3;

  /** A shorter wait may be no more than a scheduler's cycle and a job's launch. */
  private static final double SHORTEST_REAL_WAIT_SECONDS = 60;

  static final PlanChecks NONE = new PlanChecks(List.of(), List.of(), List.of(), List.of());

  static PlanChecks together(List<PlanChecks> all) {
    return new PlanChecks(
        all.stream().flatMap(one -> one.models.stream()).toList(),
        all.stream().flatMap(one -> one.fidelity.stream()).toList(),
        all.stream().flatMap(one -> one.forecast.stream()).toList(),
        all.stream().flatMap(one -> one.backtest.stream()).toList());
  }

  public Optional<ModelRow> chosen() {
    return models.stream().filter(ModelRow::chosen).findFirst();
  }

  /** The fitted model's gap; empty if no band has enough jobs for one. */
  public OptionalDouble fittedGap() {
    return fidelity.stream()
        .map(FidelityRow::gap)
        .filter(Objects::nonNull)
        .mapToDouble(gap -> gap)
        .max();
  }

  /** The widest of the models that fit the first two thirds as well as the best one does. */
  public OptionalDouble widestForwardGap() {
    return models.stream()
        .map(ModelRow::forwardGap)
        .filter(Objects::nonNull)
        .mapToDouble(gap -> gap)
        .max();
  }

  /** The forward test's gap; empty if no band has enough jobs in the last third. */
  public OptionalDouble forwardGap() {
    return ForecastRow.gap(forecast, ForecastRow::miss);
  }

  /** The gap of taking the last third to be like the first two. */
  public OptionalDouble gapAsBefore() {
    return ForecastRow.gap(forecast, ForecastRow::missAsBefore);
  }

  /** How the fitted model does for the large jobs; empty if too few ran to check it. */
  public Optional<FidelityRow> largeJobs() {
    return FidelityRow.ofLargeJobs(fidelity);
  }

  /**
   * The row of all jobs, if those of every size really waited and in the replay none do. The gap
   * lets that pass for waits of up to 20 minutes, and yet no change could move them.
   */
  public Optional<FidelityRow> waitsThatTheReplayLacks() {
    boolean lacksAll =
        fidelity.stream()
            .filter(row -> row.jobs() >= FidelityRow.FEWEST_JOBS_FOR_A_GAP)
            .allMatch(
                row -> row.replayedP90S() == 0 && row.recordedP90S() > SHORTEST_REAL_WAIT_SECONDS);
    return fidelity.stream().filter(row -> lacksAll && row.gap() != null).findFirst();
  }

  /** A pass must not hang on which of several equally good models was picked. */
  public boolean supportsForecast() {
    return fittedGap().orElse(1) <= WIDEST_MISS
        && widestForwardGap().orElse(1) <= WIDEST_MISS
        && waitsThatTheReplayLacks().isEmpty();
  }

  /** Whether the figures of these jobs can be relied on; null if nothing could check them. */
  public @Nullable Boolean isReliable(JobGroup group) {
    if (group == JobGroup.LARGE
        && largeJobs().filter(row -> row.miss() > WIDEST_MISS).isPresent()) {
      return false;
    }
    return fittedGap().isEmpty() ? null : supportsForecast();
  }

  /**
   * The factor by which a range is widened for these jobs: the forward test's gap, or the large
   * jobs' own miss in it if that is more.
   */
  double miss(JobGroup group) {
    return forecast.stream()
        .filter(row -> group == JobGroup.LARGE && row.band() == group)
        .filter(row -> row.jobs() >= FidelityRow.FEWEST_LARGE_JOBS)
        .mapToDouble(ForecastRow::miss)
        .reduce(forwardGap().orElse(1), Math::max);
  }
}

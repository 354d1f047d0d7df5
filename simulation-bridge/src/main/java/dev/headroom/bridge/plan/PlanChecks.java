package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.Fidelity;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The evidence for believing a plan.
 *
 * @param fidelity of today's scheduler first, and of others where that one does not fit the log
 */
public record Warrant(List<FidelityRow> fidelity, List<BacktestRow> backtests) {
  public static final Table<FidelityRow> FIDELITY =
      Table.of(
          "plan_fidelity",
          FidelityRow.class,
          "How near the replay that a plan starts from comes to the recorded waits. Where it is not"
              + " near, other schedulers are tried too.");

  /** What clusters commonly run. Each replays quickly, however long the queue. */
  private static final List<PolicySpec> CANDIDATES =
      Stream.of("fcfs", "first-fit", "easy", "slurm", "srpt-np").map(PolicySpec::parse).toList();

  private record Check(PoolRow pool, PolicySpec policy, Holds holds) implements Serializable {}

  static Warrant of(PlanTasks tasks) {
    PlanOptions options = tasks.input().options();
    List<PoolRow> pools =
        tasks.input().pools().hasWaits() ? tasks.input().pools().members() : List.of();
    List<FidelityRow> fidelity =
        new ArrayList<>(
            check(
                tasks,
                pools.stream()
                    .flatMap(
                        pool ->
                            Stream.of(Holds.KEEP, Holds.DROP)
                                .map(holds -> new Check(pool, options.policy(), holds)))));
    List<BacktestRow> backtests =
        options.backtest() || options.addsJobs()
            ? pools.stream().flatMap(pool -> Backtest.of(tasks, pool).stream()).toList()
            : List.of();
    Warrant today = new Warrant(List.copyOf(fidelity), backtests);
    List<PolicySpec> others =
        Stream.concat(
                CANDIDATES.stream(),
                options.all(Change.OtherPolicy.class).stream().map(Change.OtherPolicy::policy))
            .filter(policy -> !policy.toString().equals(options.policy().toString()))
            .distinct()
            .toList();
    fidelity.addAll(
        check(
            tasks,
            pools.stream()
                .filter(pool -> !today.isSound(pool.key(), options.policy()))
                .flatMap(
                    pool -> others.stream().map(policy -> new Check(pool, policy, Holds.KEEP)))));
    return new Warrant(fidelity, backtests);
  }

  /** The row that has a replay's gap; empty if the log has too few waits for one. */
  public Optional<FidelityRow> gapRow(PoolKey pool, PolicySpec policy, Holds holds) {
    return withGap(pool, holds).filter(row -> row.policy().equals(policy.toString())).findFirst();
  }

  /** The replay with holds kept that comes nearest to the log. */
  public Optional<FidelityRow> nearest(PoolKey pool) {
    return withGap(pool, Holds.KEEP)
        .min(Comparator.comparingDouble(row -> requireNonNull(row.gap())));
  }

  public Optional<BacktestRow> backtest(PoolKey pool) {
    return backtests.stream().filter(row -> row.key().equals(pool)).findFirst();
  }

  /** Whether the replay with holds kept is too far from the log. */
  public boolean hasWideGap(PoolKey pool, PolicySpec policy) {
    return gapRow(pool, policy, Holds.KEEP)
        .filter(row -> requireNonNull(row.gap()) > FidelityRow.WIDEST_TRUSTED_GAP)
        .isPresent();
  }

  /** Whether no check that could be made has failed. */
  public boolean isSound(PoolKey pool, PolicySpec policy) {
    return !hasWideGap(pool, policy) && backtest(pool).filter(BacktestRow::isFarOff).isEmpty();
  }

  private Stream<FidelityRow> withGap(PoolKey pool, Holds holds) {
    return fidelity.stream()
        .filter(row -> row.key().equals(pool) && row.holds() == holds && row.gap() != null);
  }

  private static List<FidelityRow> check(PlanTasks tasks, Stream<Check> checks) {
    return tasks
        .map(
            checks.toList(),
            (input, check) -> {
              LoggedPool pool = input.logged(check.pool());
              return new Fidelity(check.pool(), check.policy(), check.holds(), pool.estimates())
                  .rows(
                      pool.jobs(),
                      input.options().restartCostMillis(),
                      input.options().caps(),
                      input.hardware(List.of(check.pool()), Scenario.TODAY));
            })
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}

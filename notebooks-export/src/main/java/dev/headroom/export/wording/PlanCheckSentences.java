package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.plan.BacktestRow;
import dev.headroom.bridge.plan.Warrant;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Whether a plan can be believed, and why. */
public record WarrantSentences(PlanSentences told) {
  /** Another scheduler fits better only if its gap is this share of today's, or less. */
  private static final double CLEARLY_NEARER = 0.9;

  /** What must be said before the answer: that a check has failed, or that none could be made. */
  public Optional<String> doubt() {
    if (!told.pools().hasWaits()) {
      return Optional.of(
          "Nothing checks this answer: the log has no recorded waits to compare the replay with.");
    }
    List<String> failures =
        members()
            .filter(pool -> !warrant().isSound(pool, policy()))
            .map(pool -> told.about(pool.pool()) + failure(pool))
            .toList();
    if (!failures.isEmpty()) {
      return Optional.of("This answer is not to be relied on: " + String.join(" ", failures));
    }
    return Optional.of(
            "Nothing checks this answer: the log has too few recorded waits to compare the replay"
                + " with.")
        .filter(text -> members().allMatch(pool -> gap(pool, Holds.KEEP).isEmpty()));
  }

  /** Each check, with its result. */
  public List<String> checks() {
    List<String> sentences = new ArrayList<>();
    for (PoolKey pool : told.pools().hasWaits() ? members().toList() : List.<PoolKey>of()) {
      gap(pool, Holds.KEEP)
          .ifPresent(
              kept ->
                  sentences.add(
                      told.about(pool.pool())
                          + "Today's replay under "
                          + policy()
                          + " misses the recorded waits by a factor (its gap) of "
                          + Words.fixed(kept, 2)
                          + " with holds kept, and "
                          + Words.fixed(gap(pool, Holds.DROP).orElseThrow(), 2)
                          + " without; up to 2 counts as near. The holds come from the same log, so"
                          + " a small gap shows only that the starting point is right."));
      if (told.options().backtest() || told.options().addsJobs()) {
        sentences.add(
            told.about(pool.pool())
                + warrant()
                    .backtest(pool)
                    .map(WarrantSentences::backtest)
                    .orElse(
                        "The pool has too few large jobs for a backtest, which takes "
                            + 4 * BacktestRow.FEWEST_JOBS
                            + "."));
      }
    }
    return sentences;
  }

  private static String backtest(BacktestRow row) {
    return "Backtest: "
        + Words.count(row.jobs(), "large job")
        + " were taken out of the log and added back as new. Their predicted p90 is "
        + Words.duration(row.predictedP90S())
        + " and the recorded one "
        + Words.duration(row.recordedP90S())
        + "; the prediction covers "
        + Words.percent(row.coverage())
        + " of their recorded waits. That tests the log's own period, not the future.";
  }

  private String failure(PoolKey pool) {
    List<String> reasons = new ArrayList<>();
    if (warrant().hasWideGap(pool, policy())) {
      reasons.add(
          "today's replay under "
              + policy()
              + " misses the recorded waits by a factor of "
              + Words.fixed(gap(pool, Holds.KEEP).orElseThrow(), 2));
    }
    warrant()
        .backtest(pool)
        .filter(BacktestRow::isFarOff)
        .ifPresent(
            row ->
                reasons.add(
                    "the backtest predicts a p90 of "
                        + Words.duration(row.predictedP90S())
                        + " for large jobs that recorded "
                        + Words.duration(row.recordedP90S())));
    double own = gap(pool, Holds.KEEP).orElse(0.0);
    return String.join(", and ", reasons)
        + warrant()
            .nearest(pool)
            .filter(row -> requireNonNull(row.gap()) <= CLEARLY_NEARER * own)
            .map(
                row ->
                    "; "
                        + row.policy()
                        + " fits the log better, with a gap of "
                        + Words.fixed(requireNonNull(row.gap()), 2)
                        + " (try --policy "
                        + row.policy()
                        + ").")
            .orElse("; no other scheduler that was tried fits the log better.");
  }

  private Optional<Double> gap(PoolKey pool, Holds holds) {
    return warrant().gapRow(pool, policy(), holds).map(FidelityRow::gap);
  }

  private Stream<PoolKey> members() {
    return told.pools().members().stream().map(PoolRow::key);
  }

  private Warrant warrant() {
    return told.plan().warrant();
  }

  private PolicySpec policy() {
    return told.options().policy();
  }
}

package dev.headroom.export.wording;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.waits.Band;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.TraceRow;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says how far a replay can be believed. */
public final class FidelitySentences {
  private FidelitySentences() {}

  /** Empty unless the replay knew more than the cluster's scheduler did, and need not have. */
  public static Optional<String> exactEstimates(Results results) {
    return results
        .options()
        .replaying()
        .filter(options -> options.estimates() == Estimates.EXACT)
        .filter(options -> results.traces().stream().anyMatch(TraceRow::hasLimits))
        .map(
            options ->
                "Each policy was told every job's exact length in place of its time limit, which"
                    + " flatters backfilling and shortest-first.");
  }

  /** The gap of a policy as the pool was replayed; null if the log has too few waits to tell. */
  public static @Nullable Double gap(PoolResult pool, String policy) {
    return gap(pool.fidelity(), policy);
  }

  /**
   * The warning that goes with a pool's replayed figures for these policies. It is empty where they
   * come near the log, for the large jobs too.
   */
  public static Optional<String> warning(PoolResult pool, List<String> policies) {
    return warning(pool.fidelity(), policies);
  }

  /** The same from the pool's rows of the fidelity table. */
  public static Optional<String> warning(List<FidelityRow> rows, List<String> policies) {
    return Stream.concat(wideGaps(rows, policies).stream(), largeJobs(rows, policies).stream())
        .reduce((first, second) -> first + " " + second);
  }

  /**
   * What must be said of the large jobs, who can be too few to move a gap. Empty if there are none,
   * or if each policy is near the log for them or is known to be far from it anyway.
   */
  static Optional<String> largeJobs(List<FidelityRow> rows, List<String> policies) {
    List<FidelityRow> large =
        rows.stream()
            .filter(row -> row.band().equals(Band.LARGE.label()) && policies.contains(row.policy()))
            .filter(row -> !isWide(gap(rows, row.policy())))
            .toList();
    if (!large.isEmpty() && large.get(0).jobs() < FidelityRow.FEWEST_LARGE_JOBS) {
      return Optional.of(tooFewLargeJobs(large.get(0).jobs()));
    }
    List<String> misses =
        large.stream()
            .filter(row -> isWide(row.miss()))
            .map(row -> Words.duration(row.replayedP90S()) + " with " + row.policy())
            .toList();
    return misses.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The replay is far from the log for large jobs: 9 in 10 of them waited up to "
                + Words.duration(large.get(0).recordedP90S())
                + ", and it gives "
                + String.join(", ", misses)
                + ".");
  }

  public static String tooFewLargeJobs(long jobs) {
    return jobs == 0
        ? "No large job ran, so nothing checks what the replay says of such jobs."
        : "Too few large jobs ran ("
            + Words.count(jobs)
            + ") to check what the replay says of such jobs.";
  }

  private static Optional<String> wideGaps(List<FidelityRow> rows, List<String> policies) {
    List<String> gaps =
        policies.stream()
            .filter(policy -> isWide(gap(rows, policy)))
            .map(
                policy ->
                    Words.fixed(requireNonNull(gap(rows, policy)), 1) + " times with " + policy)
            .toList();
    if (gaps.isEmpty()) {
      return Optional.empty();
    }
    FidelityRow best =
        rows.stream()
            .filter(row -> row.gap() != null)
            .min(Comparator.comparingDouble(row -> requireNonNull(row.gap())))
            .orElseThrow();
    String least = Words.fixed(requireNonNull(best.gap()), 1);
    return Optional.of(
        "The replay is off the recorded waits by "
            + Words.all(gaps)
            + ". "
            + (isWide(best.gap())
                ? "None comes within "
                    + least
                    + " times, so do not take these for the cluster's waits."
                : "Nearest to the log is " + best.policy() + ", within " + least + " times."));
  }

  private static boolean isWide(@Nullable Double gap) {
    return gap != null && gap > FidelityRow.WIDEST_TRUSTED_GAP;
  }

  private static @Nullable Double gap(List<FidelityRow> rows, String policy) {
    return rows.stream()
        .filter(row -> row.policy().equals(policy) && row.isOfAllBands())
        .findFirst()
        .map(FidelityRow::gap)
        .orElse(null);
  }
}

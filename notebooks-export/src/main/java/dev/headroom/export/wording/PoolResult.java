package dev.headroom.export.wording;

import dev.headroom.analysis.causes.GpuState;
import dev.headroom.analysis.causes.IdleRow;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.NoteRow;
import dev.headroom.ingest.tables.TraceRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that is stored about one pool.
 *
 * @param name what to call it: with its trace, where another trace has a pool of that name
 * @param shortName the same, cut if it is very long
 */
public record PoolResult(
    String name,
    String shortName,
    TraceRow trace,
    PoolRow row,
    Results.Options options,
    PoolWaiting waits,
    List<FidelityRow> fidelity,
    List<VerdictRow> verdicts,
    List<PlacementRow> placements,
    List<ReplayRow> replays,
    List<NoteRow> notes) {
  /**
   * Worst status first, then the worst verdict, then those at risk now, the smallest margin, and
   * the highest ratio.
   */
  static final Comparator<PoolResult> BY_RISK =
      Comparator.comparing(PoolResult::status)
          .thenComparing(PoolResult::worstVerdict, Comparator.reverseOrder())
          .thenComparing(
              pool ->
                  pool.verdicts.stream().noneMatch(row -> row.urgency() == VerdictRow.Urgency.NOW))
          .thenComparingDouble(
              pool ->
                  pool.placements.stream()
                      .map(PlacementRow::margin)
                      .filter(Objects::nonNull)
                      .min(Double::compare)
                      .orElse(Double.MAX_VALUE))
          .thenComparingDouble(pool -> -pool.row.maxJobRatio());

  /**
   * Each sentence that is said of some of these pools, with those pools, so that it can stand once.
   * Both keep their order.
   */
  public static Map<String, List<PoolResult>> bySentence(
      List<PoolResult> pools, Function<PoolResult, List<String>> sentences) {
    Map<String, List<PoolResult>> grouped = new LinkedHashMap<>();
    for (PoolResult pool : pools) {
      sentences
          .apply(pool)
          .forEach(
              sentence -> grouped.computeIfAbsent(sentence, any -> new ArrayList<>()).add(pool));
    }
    return grouped;
  }

  /** The first few names, and how many more there are. */
  public static String names(List<PoolResult> pools) {
    return Words.some(pools.stream().map(PoolResult::shortName).toList(), 5);
  }

  public PoolStatus status() {
    return PoolStatus.of(this);
  }

  public Verdict worstVerdict() {
    return verdicts.stream()
        .map(VerdictRow::verdict)
        .max(Comparator.naturalOrder())
        .orElse(Verdict.NOT_PLACED);
  }

  public Verdict verdict(String policy) {
    return verdictRow(policy).map(VerdictRow::verdict).orElse(Verdict.NOT_PLACED);
  }

  /** Null if no size of job is safe. */
  public @Nullable Double maxSafeGpus(String policy) {
    return verdictRow(policy).map(VerdictRow::safeGpus).orElse(null);
  }

  public Optional<VerdictRow> verdictRow(String policy) {
    return verdicts.stream().filter(verdict -> verdict.policy().equals(policy)).findFirst();
  }

  public Optional<PlacementRow> placement(String policy, View view) {
    return placements.stream()
        .filter(row -> row.policy().equals(policy) && row.view() == view)
        .findFirst();
  }

  /** What one of its placements rests on, in sentences. */
  public String describe(PlacementRow placed) {
    return PlacementSentences.of(placed, row, options.placing().orElseThrow());
  }

  /** Over the whole log where its idle time is known, and otherwise while it had jobs. */
  public double shareInUse() {
    double total = waits.idle().stream().mapToDouble(IdleRow::gpuHours).sum();
    return total == 0 || waits.preemptible()
        ? row.load()
        : waits.idle().stream()
                .filter(idle -> idle.state() == GpuState.USED)
                .mapToDouble(IdleRow::gpuHours)
                .sum()
            / total;
  }

  public boolean isCapacityInferred() {
    return row.capacitySource() == PoolRow.CapacitySource.PEAK;
  }

  /** An amount of what the pool's trace counts, such as "8 GPUs". */
  public String amount(double units) {
    return trace.resource().amount(units);
  }

  /** The capacities that it was replayed at, largest first. */
  public List<Double> replayCapacities() {
    return replays.stream()
        .filter(replay -> !replay.policy().equals(ReplayRow.RECORDED))
        .map(ReplayRow::capacityGpus)
        .distinct()
        .toList();
  }

  public List<String> replayedPolicies() {
    return replays.stream()
        .map(ReplayRow::policy)
        .filter(policy -> !policy.equals(ReplayRow.RECORDED))
        .distinct()
        .toList();
  }

  /** One replay's rows: all jobs first, then each class of size, ascending. */
  public List<ReplayRow> replay(String policy, double capacity) {
    return replays.stream()
        .filter(replay -> replay.policy().equals(policy) && replay.capacityGpus() == capacity)
        .toList();
  }

  /** The same for what the log recorded; empty if it has no waits. */
  public List<ReplayRow> recorded() {
    return replay(ReplayRow.RECORDED, row.capacityGpus());
  }
}

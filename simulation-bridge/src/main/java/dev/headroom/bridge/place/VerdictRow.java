package dev.headroom.bridge.place;

import static dev.headroom.ingest.tables.OfPool.POOL_DOC;
import static dev.headroom.ingest.tables.OfPool.TRACE_DOC;
import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.boundary.BusyModel;
import dev.headroom.simulation.boundary.Crossing;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A row of the verdicts table. */
public record VerdictRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The policy that the verdict is about.") String policy,
    @Doc(
            "The worse of the two views. For a site's own scheduler: past if a large job starved in"
                + " the log, and near if its largest job is over the safe one.")
        Verdict verdict,
    @Doc(
            value = "The largest job that is safe in each view that was placed; empty if none is.",
            unit = "GPUs")
        @Nullable Double safeGpus,
    @Doc(
            "now: the measured load has reached the critical load. when-busy: any other pool at"
                + " risk. unknown: it was not placed.")
        Urgency urgency,
    @Doc(
            value =
                "The length of job that safe_gpus is for: the mean of the pool's own. A longer job"
                    + " waits longer.",
            unit = "s")
        @Nullable Double safeLengthS)
    implements OfPool {
  public static final Table<VerdictRow> TABLE =
      Table.of("verdicts", VerdictRow.class, "The answer for each pool and policy.");

  /** How soon the verdict matters. */
  public enum Urgency {
    NOW,
    WHEN_BUSY,
    NO,
    UNKNOWN
  }

  /** 2 for past, 1 for near, and otherwise 0. */
  public int verdictLevel() {
    return verdict == Verdict.PAST ? 2 : verdict == Verdict.NEAR ? 1 : 0;
  }

  /** 2 for now, 1 for when-busy, and otherwise 0. */
  public int urgencyLevel() {
    return urgency == Urgency.NOW ? 2 : urgency == Urgency.WHEN_BUSY ? 1 : 0;
  }

  /** Sums up the views of each pool and policy, in the order of the placements. */
  public static List<VerdictRow> of(
      List<PlacementRow> placements, List<PoolRow> pools, List<SizeRow> sizes) {
    Map<PoolKey, PoolRow> byKey =
        pools.stream().collect(Collectors.toMap(PoolRow::key, pool -> pool));
    Map<PoolKey, Double> runSeconds =
        sizes.stream()
            .collect(Collectors.groupingBy(SizeRow::key, Collectors.summingDouble(SizeRow::runS)));
    return placements.stream()
        .collect(
            Collectors.groupingBy(
                row -> List.of(row.trace(), row.pool(), row.policy()),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(
            views ->
                ofViews(
                    views,
                    requireNonNull(byKey.get(views.get(0).key())),
                    requireNonNull(runSeconds.get(views.get(0).key()))))
        .toList();
  }

  private static VerdictRow ofViews(List<PlacementRow> views, PoolRow pool, double runSeconds) {
    Verdict verdict = Collections.max(views.stream().map(PlacementRow::verdict).toList());
    Double safeGpus =
        views.stream()
            .filter(view -> view.verdict() != Verdict.NOT_PLACED)
            .map(view -> Objects.requireNonNullElse(view.maxSafeGpus(), 0.0))
            .min(Double::compare)
            .filter(gpus -> gpus > 0)
            .orElse(null);
    Urgency urgency;
    if (verdict == Verdict.NOT_PLACED) {
      urgency = Urgency.UNKNOWN;
    } else if (views.stream().anyMatch(view -> pool.load() >= criticalLoad(view))) {
      urgency = Urgency.NOW;
    } else {
      urgency = verdict.isAtRisk() ? Urgency.WHEN_BUSY : Urgency.NO;
    }
    return new VerdictRow(
        views.get(0).trace(),
        views.get(0).pool(),
        views.get(0).policy(),
        verdict,
        safeGpus,
        urgency,
        safeGpus == null ? null : runSeconds / (double) pool.jobs());
  }

  /** The least load that is known to be critical; infinite if none is. */
  private static double criticalLoad(PlacementRow view) {
    return view.criticalLoadOutcome() == Crossing.Outcome.BELOW_RANGE
        ? BusyModel.LOADS.value((double) BusyModel.LOADS.lowest())
        : Objects.requireNonNullElse(view.criticalLoad(), Double.POSITIVE_INFINITY);
  }
}

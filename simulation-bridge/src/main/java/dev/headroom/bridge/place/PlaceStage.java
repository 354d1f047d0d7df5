package dev.headroom.bridge.place;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.bridge.replay.PoolHardware;
import dev.headroom.bridge.search.Searches;
import dev.headroom.bridge.search.SparkRunner;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.user.Progress;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Places every measured pool. Each boundary is simulated from the pool's own figures. */
public final class PlaceStage {
  public static final String NAME = "place";

  /** Puts a placement's codes and figures into words, for its note column. */
  @FunctionalInterface
  public interface Wording {
    String of(PlacementRow row, PoolRow pool, PlaceOptions options);
  }

  private PlaceStage() {}

  public static void run(
      Cluster cluster,
      Tables measured,
      PlaceOptions options,
      List<VerdictRow> ofSiteScheduler,
      Wording wording,
      Progress progress,
      Workspace work)
      throws IOException {
    Map<PoolKey, List<SizeRow>> sizes =
        measured.read(SizeRow.TABLE).stream().collect(Collectors.groupingBy(SizeRow::key));
    Map<PoolKey, LimitSample> limits =
        options.policies().stream().anyMatch(policy -> policy.has(PolicyType.Trait.PLANS_BY_LIMITS))
            ? LimitSample.of(cluster, measured.parts(JobRow.TABLE))
            : Map.of();
    PoolHardware hardware = PoolHardware.read(measured);
    Set<PoolKey> preemptible = PartitionRow.preemptiblePools(measured.read(PartitionRow.TABLE));
    List<Searches.Search<Placer.Placed>> searches = new ArrayList<>();
    for (PoolRow pool : measured.read(PoolRow.TABLE)) {
      PoolAtCapacity candidate =
          new PoolAtCapacity(
              pool,
              requireNonNull(sizes.get(pool.key())),
              limits.get(pool.key()),
              hardware.of(pool.key(), options.hardware()),
              preemptible.contains(pool.key()),
              options);
      for (PolicySpec policy : options.policies()) {
        Effort effort = new Effort(candidate, policy);
        for (View view : View.values()) {
          Placer placer = new Placer(candidate, view, policy, effort);
          searches.add(new Searches.Search<>(placer.guessedJobs(), placer::place));
        }
      }
    }
    Searches.warnIfLong(
        searches,
        cluster.context().defaultParallelism(),
        "Fewer --seeds shorten it in proportion and widen the intervals, and a higher --min-jobs"
            + " leaves out small pools.",
        progress);
    List<Placer.Placed> placed = new SparkRunner(cluster).runAll(progress, searches);
    List<PlacementRow> rows =
        placed.stream()
            .map(Placer.Placed::placement)
            .map(one -> one.row(wording.of(one.row(""), one.candidate().pool(), options)))
            .toList();
    work.write(PlacementRow.TABLE, rows);
    work.write(
        VerdictRow.TABLE,
        Stream.concat(
                VerdictRow.of(rows, measured.read(PoolRow.TABLE), measured.read(SizeRow.TABLE))
                    .stream(),
                ofSiteScheduler.stream())
            .sorted(Comparator.comparing(VerdictRow::key))
            .toList());
    work.write(AlphaRow.TABLE, placed.stream().flatMap(one -> one.probes().stream()).toList());
  }
}

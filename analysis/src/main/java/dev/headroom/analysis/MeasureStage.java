package dev.headroom.analysis;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.census.Census;
import dev.headroom.analysis.census.PoolCensus;
import dev.headroom.analysis.census.Quotas;
import dev.headroom.analysis.demand.Demand;
import dev.headroom.analysis.demand.DemandRow;
import dev.headroom.analysis.demand.TailRow;
import dev.headroom.analysis.pool.CorrelationRow;
import dev.headroom.analysis.pool.PoolFigures;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.analysis.walk.EventWalk;
import dev.headroom.analysis.walk.PoolIndex;
import dev.headroom.analysis.walk.Profile;
import dev.headroom.analysis.walk.Ranges;
import dev.headroom.analysis.walk.TimelineRow;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.tables.AllocationRow;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.QuotaRow;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.ingest.tables.TraceRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.spark.broadcast.Broadcast;

/** Measures every pool: one pass over the jobs, then the event walk over the allocations. */
public final class MeasureStage {
  public static final String NAME = "measure";

  private static final long SAMPLES_A_RANGE = 100;

  private MeasureStage() {}

  /** Writes the measurement tables. The site's capacities override the log's. */
  public static void run(Cluster cluster, Tables ingested, SitePools site, Workspace work)
      throws IOException {
    Map<String, Long> stated = site.capacities();
    List<SpanRow> spans = ingested.read(SpanRow.TABLE);
    Broadcast<PoolIndex> index = cluster.context().broadcast(new PoolIndex(spans));
    Map<PoolKey, Quotas> quotas = Quotas.byPool(ingested.read(QuotaRow.TABLE), stated);

    int ranges = cluster.partitionsFor(ingested.rowCount(AllocationRow.TABLE));
    long sampleEvery = ingested.rowCount(JobRow.TABLE) / (SAMPLES_A_RANGE * ranges) + 1;
    Census census = Census.take(cluster, ingested.parts(JobRow.TABLE), index, quotas, sampleEvery);
    List<Profile> profiles =
        EventWalk.run(
            cluster,
            ingested.parts(AllocationRow.TABLE),
            index,
            new Ranges(census.sample(), ranges));

    Map<String, Timing> timings =
        ingested.read(TraceRow.TABLE).stream()
            .collect(Collectors.toMap(TraceRow::trace, TraceRow::timing));
    List<PoolFigures> figures = new ArrayList<>();
    for (int pool = 0; pool < spans.size(); pool++) {
      PoolKey key = spans.get(pool).key();
      OptionalLong quota =
          key.lookUp(stated)
              .map(OptionalLong::of)
              .orElseGet(() -> quotas.getOrDefault(key, new Quotas(List.of())).typical());
      figures.add(
          new PoolFigures(
              key,
              requireNonNull(timings.get(key.trace())),
              profiles.get(pool),
              requireNonNull(census.pools().get(key)),
              quota,
              site.mayBorrow(key)));
    }
    List<PoolRow> pools = figures.stream().map(PoolFigures::row).toList();
    work.write(PoolRow.TABLE, pools);
    work.write(SizeRow.TABLE, figures.stream().flatMap(pool -> pool.sizes().stream()).toList());
    work.write(
        TimelineRow.TABLE,
        profiles.stream().flatMap(profile -> profile.timeline().stream()).toList());
    List<CorrelationRow> correlations = new ArrayList<>();
    pools.stream()
        .collect(Collectors.groupingBy(PoolRow::trace, TreeMap::new, Collectors.toList()))
        .forEach((trace, own) -> correlations.addAll(CorrelationRow.of(trace, own)));
    work.write(CorrelationRow.TABLE, correlations);
    work.write(
        NodeRow.TABLE,
        pools.stream()
            .flatMap(pool -> site.rows(pool.key(), (long) Math.ceil(pool.capacityGpus())).stream())
            .toList());
    writeDemand(census, work);
  }

  private static void writeDemand(Census census, Workspace work) throws IOException {
    SortedMap<String, SortedMap<String, PoolCensus>> byTrace = new TreeMap<>();
    census
        .pools()
        .forEach(
            (key, pool) ->
                byTrace
                    .computeIfAbsent(key.trace(), trace -> new TreeMap<>())
                    .put(key.pool(), pool));
    List<Demand> demands = new ArrayList<>();
    byTrace.forEach(
        (trace, pools) -> {
          demands.add(new Demand(trace, null, pools.values()));
          pools.forEach((name, pool) -> demands.add(new Demand(trace, name, List.of(pool))));
        });
    demands.removeIf(Demand::isEmpty);
    work.write(DemandRow.TABLE, demands.stream().map(Demand::row).toList());
    work.write(TailRow.TABLE, demands.stream().flatMap(demand -> demand.tail().stream()).toList());
  }
}

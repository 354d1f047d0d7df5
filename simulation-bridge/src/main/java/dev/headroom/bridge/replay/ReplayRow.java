package dev.headroom.bridge.replay;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the replay table. */
public record ReplayRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The policy, or 'recorded' for what the log itself shows.") String policy,
    @Doc(value = "The capacity of the replay.", unit = "GPUs") double capacityGpus,
    @Doc("'all', or the sizes of the jobs between two powers of two, as in 5..8.") String sizeClass,
    @Doc(value = "The jobs in the class.", unit = "jobs") long jobs,
    @Doc(value = "The mean delay: response less duration.", unit = "s") double meanDelayS,
    @Doc(value = "Its 95th percentile, by nearest rank.", unit = "s") double p95DelayS,
    @Doc(value = "The longest delay.", unit = "s") double maxDelayS,
    @Doc("The mean of max(1, response / max(duration, 10 s)).") double meanBoundedSlowdown,
    @Doc(
            "The class's GPU time, without restarts, over capacity x the time from first submit to"
                + " last end.")
        double utilization,
    @Doc("How often its jobs were preempted; empty for 'recorded'.") @Nullable Long preemptions,
    @Doc(value = "The largest job in the class.", unit = "GPUs") double maxGpus,
    @Doc(value = "On nodes: the mean number beyond the fewest, for each start.", unit = "nodes")
        @Nullable Double extraNodes,
    @Doc("On nodes: the share of the starts that found their model loaded.")
        @Nullable Double warmShare,
    @Doc(
            "On nodes, in the row of all sizes: the share of that time for which each type of card"
                + " was held, as TYPE=SHARE;TYPE=SHARE.")
        @Nullable String typeUse)
    implements OfPool, Serializable {
  public static final Table<ReplayRow> TABLE =
      Table.of(
          "replay", ReplayRow.class, "Delays for each pool, policy, capacity and class of size.");

  public static final String RECORDED = "recorded";
  public static final String ALL_SIZES = "all";
}

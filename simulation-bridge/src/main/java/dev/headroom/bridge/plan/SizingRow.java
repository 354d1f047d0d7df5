package dev.headroom.bridge.plan;

import static dev.headroom.ingest.tables.OfPool.POOL_DOC;
import static dev.headroom.ingest.tables.OfPool.TRACE_DOC;

import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the sizing table. */
public record SizingRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc(PlanRow.SCENARIO_DOC) String scenario,
    @Doc("The scheduler.") String policy,
    @Doc(PlanRow.HOLDS_DOC) Holds holds,
    @Doc("The target, as it was typed.") String target,
    @Doc(value = "The least that meets it over all draws; empty if none does.", unit = "GPUs")
        @Nullable Double capacityGpus,
    @Doc(
            value =
                "The least at which the low end of the range does: the best draw, less the forward"
                    + " test's miss.",
            unit = "GPUs")
        @Nullable Double capacityLowGpus,
    @Doc(value = "The least at which its high end does.", unit = "GPUs")
        @Nullable Double capacityHighGpus,
    @Doc("The jobs that the target is about.") JobGroup band,
    @Doc(
            value =
                "The target's figure if no job ever queued: the waiting that no replay explains,"
                    + " and what restarts cost.",
            unit = "s")
        double unavoidableDelayS,
    @Doc(value = "The largest job, below which no capacity is tried.", unit = "GPUs")
        double maxJobGpus,
    @Doc("Whether those jobs' queue is still growing at that capacity when the log ends.")
        boolean stillGrowing,
    @Doc(value = "The distance between the capacities that may be tried.", unit = "GPUs")
        double stepGpus,
    @Doc("True if that step is a node.") boolean stepIsNode,
    @Doc(
            value =
                "The nodes to add to today's; below 0 if fewer would do. It is empty unless the"
                    + " step is a node.",
            unit = "nodes")
        @Nullable Long nodesToBuy,
    @Doc(value = "The same at the low end of the range.", unit = "nodes")
        @Nullable Long nodesToBuyLow,
    @Doc(value = "The same at its high end.", unit = "nodes") @Nullable Long nodesToBuyHigh)
    implements OfPool, Serializable {
  public static final Table<SizingRow> TABLE =
      Table.of(
          "sizing",
          SizingRow.class,
          "The least capacity that meets the target, after each scenario's other changes.");
}

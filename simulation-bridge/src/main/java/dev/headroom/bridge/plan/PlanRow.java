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

/** A row of the plan table. */
public record PlanRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc(PlanRow.SCENARIO_DOC) String scenario,
    @Doc("The scheduler.") String policy,
    @Doc(value = "The capacity; of pools that are to be merged, their sum.", unit = "GPUs")
        double capacityGpus,
    @Doc(PlanRow.HOLDS_DOC) Holds holds,
    @Doc(
            "all and the four bands: the log's own jobs and their copies, by their share of today's"
                + " capacity. added: the new jobs.")
        JobGroup band,
    @Doc(value = "How many there are in a draw, on average.", unit = "jobs") long jobs,
    @Doc(value = "Their mean delay over all draws: response less duration.", unit = "s")
        double meanDelayS,
    @Doc(value = "The median, by nearest rank.", unit = "s") double p50DelayS,
    @Doc(value = "The 90th percentile.", unit = "s") double p90DelayS,
    @Doc(value = "The 95th percentile.", unit = "s") double p95DelayS,
    @Doc(value = "The least 95th percentile of any one draw.", unit = "s") double p95LowS,
    @Doc(value = "The greatest.", unit = "s") double p95HighS,
    @Doc("The draws; 1 where nothing is left to chance.") long draws,
    @Doc(
            "Whether their queue is still growing when the log ends. The delays then depend on the"
                + " log's length.")
        boolean stillGrowing,
    @Doc(
            "False where the fit or the forward test misses by over 3 times, or for large jobs"
                + " their own fit does. Empty where the log has too few waits to tell.")
        @Nullable Boolean reliable,
    @Doc(
            value =
                "The low end of p95's range, which covers the draws and the forward test's miss.",
            unit = "s")
        @Nullable Double rangeLowS,
    @Doc(value = "Its high end.", unit = "s") @Nullable Double rangeHighS)
    implements OfPool, Serializable {
  public static final Table<PlanRow> TABLE =
      Table.of("plan", PlanRow.class, "The delays of today and of each scenario.");

  static final String SCENARIO_DOC =
      "today, or the changes as they were typed. One that ends in the target is at the capacity"
          + " that meets it.";
  static final String HOLDS_DOC =
      "keep: the answer, fitted and anchored to the log. drop: the plain replay, with no limits,"
          + " stretch or anchor.";
}

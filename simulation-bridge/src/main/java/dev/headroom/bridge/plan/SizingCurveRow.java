package dev.headroom.bridge.plan;

import static dev.headroom.ingest.tables.OfPool.POOL_DOC;
import static dev.headroom.ingest.tables.OfPool.TRACE_DOC;

import dev.headroom.bridge.replay.Holds;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the sizing_curve table. */
public record SizingCurveRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc(PlanRow.SCENARIO_DOC) String scenario,
    @Doc(PlanRow.HOLDS_DOC) Holds holds,
    @Doc(value = "The capacity.", unit = "GPUs") double capacityGpus,
    @Doc(value = "The target's figure over all draws.", unit = "s") double delayS,
    @Doc(
            value = "The low end of its range, which covers the draws and the forward test's miss.",
            unit = "s")
        double delayLowS,
    @Doc(value = "The high end.", unit = "s") double delayHighS)
    implements OfPool, Serializable {
  public static final Table<SizingCurveRow> TABLE =
      Table.of("sizing_curve", SizingCurveRow.class, "Each capacity that was tried in sizing.");
}

package dev.headroom.analysis.causes;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the idle table. */
public record IdleRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc(
            "In use, in use by preemptible jobs, down, or else idle: by the cause of the jobs that"
                + " were waiting, or for lack of demand.")
        GpuState state,
    @Doc(
            value =
                "The GPU time in that state. The states add up to the pool's GPUs times the"
                    + " window.",
            unit = "GPU hours")
        double gpuHours)
    implements OfPool, Serializable {

  public static final Table<IdleRow> TABLE =
      Table.of("idle", IdleRow.class, "What each pool's GPUs were doing.");
}

package dev.headroom.analysis.causes;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the idle_timeline table. */
public record IdleTimelineRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc(value = "The start of a part of the window, on the log's clock.", unit = "ms") long fromMs,
    @Doc(value = "Its end.", unit = "ms") long toMs,
    @Doc("As in the idle table. A state with no time in this part has no row.") GpuState state,
    @Doc(value = "The GPU time in that state.", unit = "GPU hours") double gpuHours)
    implements OfPool, Serializable {

  public static final Table<IdleTimelineRow> TABLE =
      Table.of(
          "idle_timeline",
          IdleTimelineRow.class,
          "The idle table over time, in up to 90 equal parts.");
}

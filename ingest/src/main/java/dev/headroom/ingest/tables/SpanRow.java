package dev.headroom.ingest.tables;

import static dev.headroom.ingest.tables.OfPool.POOL_DOC;
import static dev.headroom.ingest.tables.OfPool.TRACE_DOC;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the spans table. */
public record SpanRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc(value = "The first start of an allocation, on the log's clock.", unit = "ms")
        long firstStartMs,
    @Doc(value = "The last end.", unit = "ms") long lastEndMs,
    @Doc(
            value = "Where time averages begin later than that: the start of the export's window.",
            unit = "ms")
        @Nullable Long averagedFromMs,
    @Doc(value = "Where they end earlier: its end.", unit = "ms") @Nullable Long averagedToMs)
    implements OfPool, Serializable {
  public static final Table<SpanRow> TABLE =
      Table.of("spans", SpanRow.class, "The time that each pool's allocations cover.");

  /** How much of a stretch counts in the time averages. */
  public long averagedMillis(long from, long to) {
    return Math.max(
        0,
        (averagedToMs == null ? to : Math.min(to, averagedToMs))
            - (averagedFromMs == null ? from : Math.max(from, averagedFromMs)));
  }

  public boolean isAveragedInPart() {
    return averagedFromMs != null || averagedToMs != null;
  }
}

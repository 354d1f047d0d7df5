package dev.headroom.analysis.evidence;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the inferred_outages table. */
public record InferredOutageRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc(value = "From when on no job started whose time limit would reach into it.", unit = "ms")
        long drainFromMs,
    @Doc(value = "Its start, on the log's clock.", unit = "ms") long fromMs,
    @Doc(value = "Its end.", unit = "ms") long toMs)
    implements OfPool, Serializable {

  public static final Table<InferredOutageRow> TABLE =
      Table.of(
          "inferred_outages",
          InferredOutageRow.class,
          "The outages that a log behaves as if it had, where no file states any.");
}

package dev.headroom.analysis.waits;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the passed_limits table. */
public record PassedLimitRow(
    @Doc(OfPool.TRACE_DOC) String trace,
    @Doc("The limit, as in the wait_causes table.") String subject,
    @Doc(value = "From when on no waiting is put down to it, on the log's clock.", unit = "ms")
        long fromMs,
    @Doc(value = "Until when.", unit = "ms") long toMs)
    implements Serializable {

  public static final Table<PassedLimitRow> TABLE =
      Table.of(
          "passed_limits",
          PassedLimitRow.class,
          "The periods in which the log shows that one of today's limits was not in force.");
}

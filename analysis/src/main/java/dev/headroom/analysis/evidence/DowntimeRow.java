package dev.headroom.analysis.evidence;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the downtime table. */
public record DowntimeRow(
    @Doc(OfPool.TRACE_DOC) String trace,
    @Doc("The reservation; empty where nodes were drained or down.") @Nullable String reservation,
    @Doc("Its nodes with GPUs, with commas between.") String nodes,
    @Doc(
            value =
                "The last start of a job whose time limit reaches into the reservation, which was"
                    + " made only later.",
            unit = "ms")
        @Nullable Long announcedMs,
    @Doc(value = "Its start, on the log's clock.", unit = "ms") long fromMs,
    @Doc(value = "Its end, if it has one.", unit = "ms") @Nullable Long toMs,
    @Doc("The share of its GPU time that jobs used which started in it.") double usedShare)
    implements Serializable {
  public static final Table<DowntimeRow> TABLE =
      Table.of(
          "downtime",
          DowntimeRow.class,
          "The site's reservations and drained nodes, as far as the log bears them out.");
}

package dev.headroom.analysis.quota;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the borrowing table. */
public record BorrowingRow(
    @Doc(OfPool.TRACE_DOC) String trace,
    @Doc("The ClusterQueue, or a cohort that has quota of its own.") String pool,
    @Doc("The cohort at the top of its tree. Its members borrow from each other, flavor by flavor.")
        String cohort,
    @Doc("The flavor.") String flavor,
    @Doc(value = "Its use above its nominal quota.", unit = "GPU hours") double borrowedGpuHours,
    @Doc(
            value =
                "Its part of what the others borrowed. Kueue names no lender, so that is divided by"
                    + " what each had idle and could lend.",
            unit = "GPU hours")
        double lentGpuHours,
    @Doc(
            value =
                "How long it held more than today's quotas allow, which shows that they were others"
                    + " then.",
            unit = "s")
        double overQuotaS)
    implements OfPool, Serializable {

  public static final Table<BorrowingRow> TABLE =
      Table.of(
          "borrowing",
          BorrowingRow.class,
          "What each queue in a Kueue cohort borrowed and lent, for each flavor.");
}

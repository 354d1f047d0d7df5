package dev.headroom.ingest.tables;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;

/** A row of the preemptions table. */
public record PreemptionRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc(
            "preempted, node-fail, or requeued for any other reason. Under Kueue its own reason,"
                + " such as in-cohort-reclamation, or evicted where the log does not show it.")
        String reason,
    @Doc(value = "Runs that ended so, inside the window.", unit = "runs") long runs,
    @Doc(
            value = "Their GPU time, which is lost unless the jobs kept their work.",
            unit = "GPU hours")
        double gpuHours)
    implements OfPool {

  public static final Table<PreemptionRow> TABLE =
      Table.of("preemptions", PreemptionRow.class, "The runs of each pool that were cut short.");
}

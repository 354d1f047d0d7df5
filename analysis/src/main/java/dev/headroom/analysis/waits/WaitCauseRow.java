package dev.headroom.analysis.waits;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the wait_causes table. */
public record WaitCauseRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("What the jobs are grouped by, as in the waits table.") WaitRow.By by,
    @Doc("The group, as in the waits table.") String group,
    @Doc(
            "Why its jobs waited. In the waits table, stranded counts as fragmented, and limit,"
                + " downtime, yielded and unexplained as held.")
        Reason.Kind cause,
    @Doc("The limit, the reservation, or what a node lacked.") @Nullable String subject,
    @Doc("True where no file states it, and the log only behaves as if it were so.")
        boolean inferred,
    @Doc(
            value =
                "The waiting of the jobs that started. A group's rows add up to its wait_s in the"
                    + " waits table.",
            unit = "s")
        double waitS)
    implements OfPool, Serializable {

  public static final Table<WaitCauseRow> TABLE =
      Table.of(
          "wait_causes",
          WaitCauseRow.class,
          "The recorded waiting of each pool by its finer causes, the greatest first.");
}

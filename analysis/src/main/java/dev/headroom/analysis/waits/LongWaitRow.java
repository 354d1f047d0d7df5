package dev.headroom.analysis.waits;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the long_waits table. */
public record LongWaitRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The job.") String jobId,
    @Doc("Its account or, where the log has none, its user.") String account,
    @Doc(value = "Its size. Where that is unknown, so are its band and the causes.", unit = "GPUs")
        @Nullable Double gpus,
    @Doc("Its band of size.") @Nullable Band band,
    @Doc("False if it never ran.") boolean started,
    @Doc(value = "When it began to wait, on the log's clock.", unit = "s") double submitS,
    @Doc(value = "Its wait.", unit = "s") double waitS,
    @Doc(value = WaitRow.FULL_DOC, unit = "s") @Nullable Double fullS,
    @Doc(value = WaitRow.OVERTAKEN_DOC, unit = "s") @Nullable Double overtakenS,
    @Doc(value = WaitRow.BEHIND_DOC, unit = "s") @Nullable Double behindS,
    @Doc(value = WaitRow.HELD_DOC, unit = "s") @Nullable Double heldS,
    @Doc(value = WaitRow.FRAGMENTED_DOC, unit = "s") @Nullable Double fragmentedS,
    @Doc("The finer cause of most of its wait, as in the wait_causes table.")
        Reason.@Nullable Kind mainCause,
    @Doc("The subject of that cause.") @Nullable String subject,
    @Doc("True where the log only behaves as if that were so.") @Nullable Boolean inferred,
    @Doc(value = "Its waiting for that cause.", unit = "s") @Nullable Double mainCauseS)
    implements OfPool, Serializable {

  public static final Table<LongWaitRow> TABLE =
      Table.of(
          "long_waits", LongWaitRow.class, "The 20 longest waits of each pool, longest first.");
}

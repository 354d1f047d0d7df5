package dev.headroom.analysis.waits;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import org.jspecify.annotations.Nullable;

/** A row of the job_waits table. */
public record JobWaitRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The job.") String jobId,
    @Doc("Its band of size.") Band band,
    @Doc("Its account or, where the log has none, its user.") String account,
    @Doc("The month of its submission.") String month,
    @Doc(value = "Its submission, or the start of the window if that is later.", unit = "ms")
        long arrivalMs,
    @Doc(value = WaitRow.FULL_DOC, unit = "ms") long fullMs,
    @Doc(value = WaitRow.OVERTAKEN_DOC, unit = "ms") long overtakenMs,
    @Doc(value = WaitRow.BEHIND_DOC, unit = "ms") long behindMs,
    @Doc(value = WaitRow.HELD_DOC, unit = "ms") long heldMs,
    @Doc(value = "The end of the last stretch in which it was held, if there was one.", unit = "ms")
        @Nullable Long heldUntilMs,
    @Doc(value = WaitRow.FRAGMENTED_DOC, unit = "ms") @Nullable Long fragmentedMs,
    @Doc("Who submitted it.") @Nullable String user,
    @Doc("Its quality of service.") @Nullable String qos,
    @Doc("Its partition, in a Slurm log.") @Nullable String partition)
    implements OfPool {

  public static final Table<JobWaitRow> TABLE =
      Table.of(
          "job_waits",
          JobWaitRow.class,
          "Each job that waited and then started, with the causes. It has no CSV file.");
}

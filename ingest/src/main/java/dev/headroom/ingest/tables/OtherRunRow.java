package dev.headroom.ingest.tables;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import org.jspecify.annotations.Nullable;

/** A row of the other_runs table. */
public record OtherRunRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The job.") String jobId,
    @Doc("Who submitted it.") @Nullable String user,
    @Doc("The account that it was charged to.") @Nullable String account,
    @Doc("Its quality of service.") @Nullable String qos,
    @Doc("Its partition, in a Slurm log.") @Nullable String partition,
    @Doc(value = "When its job began to wait; or else the run's start.", unit = "ms")
        long arrivalMs,
    @Doc(value = "The start, on the log's clock.", unit = "ms") long startMs,
    @Doc(value = "The end.", unit = "ms") long endMs,
    @Doc(value = "What it held.", unit = "thousandths of a GPU") long milliGpus,
    @Doc(value = "Its processors; 0 if the log does not say.", unit = "CPUs") long cpus,
    @Doc(value = "Its memory; 0 if the log does not say.", unit = "MB") long memoryMb,
    @Doc(value = "The time limit that its user gave.", unit = "ms") @Nullable Long timeLimitMs,
    @Doc("The type of card that it ran on.") @Nullable String gpuType,
    @Doc("Its nodes.") @Nullable String nodeList)
    implements OfPool {

  public static final Table<OtherRunRow> TABLE =
      Table.of(
          "other_runs",
          OtherRunRow.class,
          "Runs that took room and are no allocation: Slurm's jobs without GPUs, and the attempts"
              + " that --attempts first leaves out. Only the causes of waiting count them. It has"
              + " no CSV file.");
}

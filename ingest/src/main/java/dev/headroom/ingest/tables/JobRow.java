package dev.headroom.ingest.tables;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import org.jspecify.annotations.Nullable;

/** A row of the jobs table. */
public record JobRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The job's id in the log, or its row number.") String jobId,
    @Doc("Who submitted it.") @Nullable String user,
    @Doc("Its last state, in the log's own words.") @Nullable String status,
    @Doc("Whether it has a usable allocation, never started, or ran at times that cannot be used.")
        Outcome outcome,
    @Doc(
            value = "Its size: the most that it held at one time, or what it asked for.",
            unit = "thousandths of a GPU")
        @Nullable Long milliGpus,
    @Doc(value = "When it began to wait, on the log's clock and whatever the window.", unit = "ms")
        @Nullable Long submitMs,
    @Doc(value = "Its first start, whatever the window.", unit = "ms") @Nullable Long startMs,
    @Doc(value = "Its last end.", unit = "ms") @Nullable Long endMs,
    @Doc(value = "The time for which it held GPUs.", unit = "ms") long runMs,
    @Doc(value = "Its GPU time.", unit = "thousandths of a GPU x ms") long milliGpuMs,
    @Doc(value = "The time limit that its user gave.", unit = "ms") @Nullable Long timeLimitMs,
    @Doc(
            value =
                "When it joins a replay: its submission, or the start of the window if that is"
                    + " later.",
            unit = "ms")
        @Nullable Long arrivalMs,
    @Doc(
            value = "All that it waited, before its first run and between runs. A hold is no wait.",
            unit = "ms")
        @Nullable Long delayMs,
    @Doc("The account, project or namespace that it was charged to.") @Nullable String account,
    @Doc("Its quality of service, or a Workload's priority class.") @Nullable String qos,
    @Doc(value = "The most nodes that it held, or what it asked for.", unit = "nodes")
        @Nullable Long nodes,
    @Doc(value = "When a job that never started left the queue.", unit = "ms")
        @Nullable Long cancelledMs,
    @Doc("The nodes of its first allocation, or a Workload's flavor.") @Nullable String nodeList,
    @Doc("The type of card that it ran on.") @Nullable String gpuType,
    @Doc("The model or image that it loads.") @Nullable String model,
    @Doc("Its partition in a Slurm log, or its ClusterQueue.") @Nullable String partition,
    @Doc(value = "The processors that it held or asked for, in a Slurm log.", unit = "CPUs")
        @Nullable Long cpus,
    @Doc(value = "The same for its memory.", unit = "MB") @Nullable Long memoryMb,
    @Doc(
            "The type of card that it asked for, if it would take no other. For a Workload, the"
                + " flavors that it would take.")
        @Nullable String askedGpuType,
    @Doc(
            value = "For how long a Slurm job was held, or waited for another, before submit_ms.",
            unit = "ms")
        @Nullable Long heldMs,
    @Doc(
            value =
                "The last run of a Slurm job or a Workload that was requeued, unless its runs show"
                    + " that it kept its work.",
            unit = "ms")
        @Nullable Long lastRunMs,
    @Doc("The priority of a Workload.") @Nullable Long priority)
    implements OfPool {
  public static final Table<JobRow> TABLE =
      Table.of("jobs", JobRow.class, "A row for each job, in each pool where it asked for GPUs.");

  /** Thousandths in a GPU. */
  public static final long MILLI = 1_000;

  /** What became of a job. */
  public enum Outcome {
    RAN,
    NEVER_STARTED,
    UNUSABLE
  }
}

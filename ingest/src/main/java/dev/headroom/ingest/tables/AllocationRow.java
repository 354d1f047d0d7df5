package dev.headroom.ingest.tables;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import org.jspecify.annotations.Nullable;

/** A row of the allocations table. */
public record AllocationRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The job.") String jobId,
    @Doc(value = "The start, on the log's clock.", unit = "ms") long startMs,
    @Doc(value = "The end, which is not part of the stretch.", unit = "ms") long endMs,
    @Doc(value = "What the job held.", unit = "thousandths of a GPU") long milliGpus,
    @Doc(
            "Its nodes, where the log has them: a list of Slurm's, or NODE:GPUS with commas"
                + " between. For a Workload, its flavor.")
        @Nullable String nodeList)
    implements OfPool {
  public static final Table<AllocationRow> TABLE =
      Table.of(
          "allocations",
          AllocationRow.class,
          "The stretches in which a job held a constant amount of GPUs. Those of one job do not"
              + " overlap. Each file lists them in the order of the jobs in the file of the same"
              + " name.");
}

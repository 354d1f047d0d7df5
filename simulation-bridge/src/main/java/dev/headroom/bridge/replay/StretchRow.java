package dev.headroom.bridge.replay;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.simulation.policy.Policies;
import java.util.Comparator;

/** A row of the stretches table. */
public record StretchRow(
    @Doc(OfPool.TRACE_DOC) String trace,
    @Doc(OfPool.POOL_DOC) String pool,
    @Doc("The policy.") String policy,
    @Doc(value = "The capacity of the replay.", unit = "GPUs") double capacityGpus,
    @Doc("The job.") String jobId,
    @Doc(value = "When it got its GPUs, on the log's clock.", unit = "s") double startS,
    @Doc(value = "When it gave them back.", unit = "s") double endS,
    @Doc("Its nodes, each as NODE:GPUS, with commas between.") String nodes,
    @Doc(value = "Those beyond the fewest that hold it.", unit = "nodes") long extraNodes,
    @Doc("The speed of its slowest GPU.") double speed,
    @Doc("Whether all of its GPUs held its model.") boolean warm,
    @Doc(value = "The time that it spent loading.", unit = "s") double loadS,
    @Doc(value = "The time that it spent draining.", unit = "s") double drainS,
    @Doc("Whether the stretch ended in a preemption.") boolean preempted) {
  public static final Table<StretchRow> TABLE =
      Table.of(
          "stretches",
          StretchRow.class,
          "Each stretch in which a job held GPUs, in every replay on nodes. It has a CSV file only"
              + " with --schedule-csv.");

  public static final Comparator<StretchRow> ORDER =
      Comparator.comparing(StretchRow::trace)
          .thenComparing(StretchRow::pool)
          .thenComparingDouble(row -> -row.capacityGpus())
          .thenComparing(StretchRow::policy, Policies.ORDER)
          .thenComparingDouble(StretchRow::endS);
}

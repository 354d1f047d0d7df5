package dev.headroom.bridge.replay;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.simulation.policy.Policies;
import java.util.Comparator;

/** A row of the schedule table. */
public record ScheduleRow(
    @Doc(OfPool.TRACE_DOC) String trace,
    @Doc(OfPool.POOL_DOC) String pool,
    @Doc("The policy.") String policy,
    @Doc(value = "The capacity of the replay.", unit = "GPUs") double capacityGpus,
    @Doc("The job.") String jobId,
    @Doc(value = "Its size.", unit = "GPUs") double gpus,
    @Doc(
            value =
                "When it arrived, on the log's clock: for a job that waits for another, at that"
                    + " one's end in the replay.",
            unit = "s")
        double submitS,
    @Doc(value = "Its first start.", unit = "s") double startS,
    @Doc(value = "Its end.", unit = "s") double endS) {
  public static final Table<ScheduleRow> TABLE =
      Table.of(
          "schedule",
          ScheduleRow.class,
          "Every job in every replay. It has a CSV file only with --schedule-csv.");

  public static final Comparator<ScheduleRow> ORDER =
      Comparator.comparing(ScheduleRow::trace)
          .thenComparing(ScheduleRow::pool)
          .thenComparingDouble(row -> -row.capacityGpus())
          .thenComparing(ScheduleRow::policy, Policies.ORDER);
}

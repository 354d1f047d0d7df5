package dev.headroom.bridge.study.run;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import org.jspecify.annotations.Nullable;

/** A row of the runs table. */
public record RunRow(
    @Doc(BoundaryRow.STUDY_DOC) String study,
    @Doc(BoundaryRow.CELL_DOC) long cell,
    @Doc(BoundaryRow.SETTING_DOC) String setting,
    @Doc(BoundaryRow.POLICY_DOC) String policy,
    @Doc(BoundaryRow.RATIO_DOC) double ratio,
    @Doc(value = "The length of the run.", unit = "jobs") long horizon,
    @Doc("The seed's number within its set.") long seed,
    @Doc(value = "The mean number of running jobs.", unit = "jobs") double meanRunning,
    @Doc("The mean share of the GPUs in use.") double utilization,
    @Doc(value = "The mean response of all finished jobs.", unit = "mean durations")
        @Nullable Double meanResponse,
    @Doc(value = "That of the large class.", unit = "mean durations")
        @Nullable Double largeMeanResponse,
    @Doc(value = "Large jobs in the pool at the last arrival.", unit = "jobs") long largeBacklog,
    @Doc(value = "On nodes: the mean number beyond the fewest, for each start.", unit = "nodes")
        @Nullable Double extraNodes,
    @Doc("On nodes: the share of the starts that found their model loaded.")
        @Nullable Double warmShare) {
  public static final Table<RunRow> TABLE =
      Table.of("runs", RunRow.class, "A sweep: each run, of one seed at one horizon.");
}

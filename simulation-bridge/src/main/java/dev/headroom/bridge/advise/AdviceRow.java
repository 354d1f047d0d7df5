package dev.headroom.bridge.advise;

import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import org.jspecify.annotations.Nullable;

/** A row of the advice table. */
public record AdviceRow(
    @Doc(TRACE_DOC) String trace,
    @Doc("The pool whose jobs the figures are of, or * for a whole site.") String pool,
    @Doc(AdviceRow.GOAL_DOC) Goal goal,
    @Doc(AdviceRow.RANK_DOC) long rank,
    @Doc(AdviceRow.CHANGE_DOC) String change,
    @Doc(value = AdviceRow.ADDED_DOC, unit = "GPUs") long addedGpus,
    @Doc("All jobs, or those of one size.") JobGroup band,
    @Doc(value = "Their mean wait in the whole log.", unit = "s") double meanDelayBeforeS,
    @Doc(value = "Their mean delay after the change, as plan gives it.", unit = "s")
        double meanDelayS,
    @Doc(value = "The 90th percentile in the log.", unit = "s") double p90DelayBeforeS,
    @Doc(value = "The same after the change.", unit = "s") double p90DelayS,
    @Doc("Whether the goal's jobs gain in the log's last third too, by more than chance.")
        boolean confirmed,
    @Doc(value = "How many jobs the figures are of.", unit = "jobs") long jobs,
    @Doc("Whether their queue is still growing when the log ends, after the change.")
        boolean stillGrowing,
    @Doc("As in the plan table.") @Nullable Boolean reliable)
    implements OfPool {

  public static final Table<AdviceRow> TABLE =
      Table.of(
          "advice", AdviceRow.class, "What each advised change does to each pool and size of job.");

  static final String GOAL_DOC = "Whose mean wait the change is to cut.";
  static final String RANK_DOC = "Its place among the advice for that goal, from 1.";
  static final String CHANGE_DOC = "The change as options of plan, quoted for a shell.";
  static final String ADDED_DOC = "What has to be bought.";
  static final String SEARCHED_DOC = "The pool that was searched, or * for a whole site.";
}

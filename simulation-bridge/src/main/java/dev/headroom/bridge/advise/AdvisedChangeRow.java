package dev.headroom.bridge.advise;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import org.jspecify.annotations.Nullable;

/** A row of the advice_changes table. */
public record AdvisedChangeRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(AdviceRow.SEARCHED_DOC) String pool,
    @Doc(AdviceRow.GOAL_DOC) Goal goal,
    @Doc(AdviceRow.RANK_DOC) long rank,
    @Doc(AdviceRow.CHANGE_DOC) String change,
    @Doc("The change in words.") String summary,
    @Doc(value = AdviceRow.ADDED_DOC, unit = "GPUs") long addedGpus,
    @Doc("What the log's last third says of it.") Check check,
    @Doc(value = "The goal's jobs in the last third.", unit = "jobs") long lateJobs,
    @Doc(value = "Their mean wait in the log.", unit = "s") double lateDelayBeforeS,
    @Doc(value = "Their mean delay after the change.", unit = "s") double lateDelayS,
    @Doc(
            value =
                "The most that their mean wait gains from a trivial change: that of moving each"
                    + " job's length by up to 1%.",
            unit = "s")
        double chanceS,
    @Doc("Where a limit is raised: the pool in which one user's share grows most.")
        @Nullable String userSharePool,
    @Doc("The largest share of that pool's capacity that one user holds in the replay of today.")
        @Nullable Double userShareBefore,
    @Doc("The same after the change.") @Nullable Double userShare,
    @Doc("The lines for slurm.conf that make it.") @Nullable String slurmConf,
    @Doc("The commands that make it, one on each line.") @Nullable String commands,
    @Doc("The lines for slurm.conf that undo it.") @Nullable String undoSlurmConf,
    @Doc("The commands that undo it.") @Nullable String undoCommands,
    @Doc("What a replay does not show of it.") @Nullable String caveats)
    implements OfPool {

  public static final Table<AdvisedChangeRow> TABLE =
      Table.of(
          "advice_changes",
          AdvisedChangeRow.class,
          "Each advised change, with its evidence and the lines that make it.");
}

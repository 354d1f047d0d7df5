package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.Holds;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the wait_map table. */
public record WaitMapRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The scheduler.") String policy,
    @Doc(PlanRow.HOLDS_DOC) Holds holds,
    @Doc(value = "The job's size.", unit = "GPUs") double gpus,
    @Doc(value = "Its length, which is its time limit too.", unit = "s") double lengthS,
    @Doc("How many times it was put into a copy of the replay.") long probes,
    @Doc(value = "Its median delay.", unit = "s") double p50DelayS,
    @Doc(value = "The 90th percentile.", unit = "s") double p90DelayS,
    @Doc("The mean of its response over its length.") double meanSlowdown,
    @Doc(PlanRow.SCENARIO_DOC) String scenario,
    @Doc(
            "The probes that were still waiting at the log's last submission, or were given up"
                + " 30,000 arrivals after their own. Their true delays are longer.")
        long probesCutShort)
    implements OfPool, Serializable {
  public static final Table<WaitMapRow> TABLE =
      Table.of(
          "wait_map",
          WaitMapRow.class,
          "How long one more job would wait, by its size and its length.");

  private static final double NOTABLE_SHARE_CUT_SHORT = 0.1;

  /** Whether so many tries were cut short that its figures are too low. */
  public boolean isCutShort() {
    return (double) probesCutShort > NOTABLE_SHARE_CUT_SHORT * (double) probes;
  }

  public boolean isSafe(double maxSlowdown) {
    return meanSlowdown <= maxSlowdown && !isCutShort();
  }
}

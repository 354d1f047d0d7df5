package dev.headroom.analysis.waits;

import dev.headroom.analysis.queue.Cause;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row of the waits table. */
public record WaitRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("What the jobs are grouped by. Where the log has no accounts, an account is a user.")
        By by,
    @Doc(
            "A band of size, 'all' or 'starved'; the month of submission; or an account, user, QOS"
                + " or partition.")
        String group,
    @Doc(value = "Jobs that started and have a submit time.", unit = "jobs") long jobs,
    @Doc(
            value = "Their waits from submission to first start, in all. The causes add up to it.",
            unit = "s")
        double waitS,
    @Doc(value = WaitRow.FULL_DOC, unit = "s") double fullS,
    @Doc(value = WaitRow.OVERTAKEN_DOC, unit = "s") double overtakenS,
    @Doc(value = WaitRow.BEHIND_DOC, unit = "s") double behindS,
    @Doc(value = WaitRow.HELD_DOC, unit = "s") double heldS,
    @Doc(value = "Their median wait, by nearest rank.", unit = "s") @Nullable Double p50WaitS,
    @Doc(value = "Its 90th percentile.", unit = "s") @Nullable Double p90WaitS,
    @Doc(value = "The longest.", unit = "s") @Nullable Double maxWaitS,
    @Doc(value = "Jobs that queued and never ran.", unit = "jobs") long neverStartedJobs,
    @Doc(value = "The longest that one of those is known to have waited.", unit = "s")
        @Nullable Double maxNeverStartedWaitS,
    @Doc(
            value = "Jobs that waited longer than --max-wait, whether or not they started.",
            unit = "jobs")
        long starvedJobs,
    @Doc(value = "Those of them that were still waiting when the log ended.", unit = "jobs")
        long starvedPendingJobs,
    @Doc("The cause of the most waiting; empty if no job that started had waited.")
        @Nullable Cause mainCause,
    @Doc(value = WaitRow.FRAGMENTED_DOC, unit = "s") @Nullable Double fragmentedS)
    implements OfPool, Serializable {

  public static final Table<WaitRow> TABLE =
      Table.of(
          "waits",
          WaitRow.class,
          "The recorded waiting of each pool by cause, for each band of size, account, month, user,"
              + " QOS and partition.");

  static final String FULL_DOC = "Waiting while older jobs alone left too little.";
  static final String OVERTAKEN_DOC = "Waiting that only the GPUs of later jobs explain.";
  static final String FRAGMENTED_DOC =
      "Waiting with enough GPUs free, but not on the nodes as the job needs them. It is 0 unless"
          + " the nodes are known.";
  static final String BEHIND_DOC =
      "Waiting with enough free, behind an older job that did not fit.";
  static final String HELD_DOC =
      "Waiting at a limit, for downtime, or with enough free and no older job blocked.";

  /** What the jobs of a row have in common. */
  public enum By {
    BAND,
    ACCOUNT,
    MONTH,
    USER,
    QOS,
    PARTITION
  }

  public double seconds(Cause cause) {
    return switch (cause) {
      case FULL -> fullS;
      case OVERTAKEN -> overtakenS;
      case FRAGMENTED -> Objects.requireNonNullElse(fragmentedS, 0.0);
      case BEHIND -> behindS;
      case HELD -> heldS;
    };
  }

  /** Of its jobs that started. */
  public double meanWaitS() {
    return waitS / (double) Math.max(1, jobs);
  }

  /** The longest wait of any of its jobs, started or not. */
  public double longestWaitS() {
    return Math.max(
        Objects.requireNonNullElse(maxWaitS, 0.0),
        Objects.requireNonNullElse(maxNeverStartedWaitS, 0.0));
  }
}

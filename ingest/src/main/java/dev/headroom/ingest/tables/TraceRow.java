package dev.headroom.ingest.tables;

import dev.headroom.data.store.Tables;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.record.LogPeriod;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the traces table. */
public record TraceRow(
    @Doc(OfPool.TRACE_DOC) String trace,
    @Doc("Its format.") String format,
    @Doc("True for the built-in sample, which is made up.") boolean synthetic,
    @Doc("What the columns named for GPUs count.") Resource resource,
    @Doc("Whether start times were observed, or taken to be the submit times.") Timing timing,
    @Doc("Which attempts of a job were counted.") Attempts attempts,
    @Doc("Rows read, or attempts in a Philly log.") long recordsRead,
    @Doc("Records that went into the tables.") long recordsUsed,
    @Doc("Records in the skipped table.") long recordsSkipped,
    @Doc(value = "GPU time that was counted.", unit = "GPU hours") double gpuHours,
    @Doc(value = "GPU time that counting all attempts would add.", unit = "GPU hours")
        double leftOutGpuHours,
    @Doc("The columns of the log that were not read, each in quotes.")
        @Nullable String unreadColumns,
    @Doc(value = "Jobs that ran and have a time limit.", unit = "jobs")
        @Nullable Long jobsWithLimit,
    @Doc(value = "Those that ran for over three times their limit.", unit = "jobs")
        @Nullable Long jobsFarOverLimit,
    @Doc(value = "The log's latest timestamp, whatever the window.", unit = "ms")
        @Nullable Long latestMs,
    @Doc(value = "Jobs that have an account.", unit = "jobs") @Nullable Long jobsWithAccount,
    @Doc(
            value =
                "Where the log counts from an origin of its own and gives its date: that date,"
                    + " since 1970.",
            unit = "ms")
        @Nullable Long clockStartMs)
    implements Serializable {
  public static final Table<TraceRow> TABLE =
      Table.of("traces", TraceRow.class, "A row for each trace.");

  /** Whether a job ran for so much longer than its time limit that the limit cannot be right. */
  public static boolean isFarOverLimit(long runMillis, long limitMillis) {
    return runMillis > 3 * limitMillis;
  }

  public boolean hasLimits() {
    return jobsWithLimit != null && jobsWithLimit > 0;
  }

  /** An instant on the log's clock as it is shown: since 1970, if the log gives its dates. */
  public long shownMs(long millis) {
    return clockStartMs == null ? millis : clockStartMs + millis;
  }

  /** The other way, for an instant that may be given in either form. */
  public long clockMs(long millis) {
    return clockStartMs == null || millis < LogPeriod.FIRST_DATE_MILLIS
        ? millis
        : millis - clockStartMs;
  }

  public static TraceRow named(Tables tables, String trace) throws IOException {
    return tables.read(TABLE).stream()
        .filter(row -> row.trace.equals(trace))
        .findFirst()
        .orElseThrow();
  }
}

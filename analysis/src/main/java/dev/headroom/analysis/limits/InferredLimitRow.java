package dev.headroom.analysis.limits;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.assemble.TraceSummary;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the inferred_limits table. */
public record InferredLimitRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The user.") String user,
    @Doc(
            "What is limited: running jobs, their GPUs, or their GPUs times the hours that their"
                + " time limits leave.")
        Kind kind,
    @Doc("The most of that.") double most,
    @Doc(value = "From when on the log behaves so.", unit = "ms") long fromMs,
    @Doc(value = "Until when.", unit = "ms") long toMs)
    implements OfPool, Serializable {

  public static final Table<InferredLimitRow> TABLE =
      Table.of(
          "inferred_limits",
          InferredLimitRow.class,
          "The limits on users that a log behaves as if it had, where no file states any.");

  /** What a limit is on. */
  public enum Kind {
    JOBS(1),
    GPUS(JobRow.MILLI),
    BOOKED_GPU_HOURS(TraceSummary.MILLI_GPU_MS_AN_HOUR);

    private final long unit;

    Kind(long unit) {
      this.unit = unit;
    }

    /** One of it, in the units of a {@link Limit}. */
    public long unit() {
      return unit;
    }
  }

  public Limit limit() {
    return new Limit(
        Limit.Per.GROUP,
        kind == Kind.JOBS ? Limit.Counted.JOBS : Limit.Counted.GPUS,
        "",
        kind == Kind.BOOKED_GPU_HOURS,
        Math.round(most * (double) kind.unit));
  }
}

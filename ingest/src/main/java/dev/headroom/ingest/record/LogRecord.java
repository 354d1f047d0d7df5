package dev.headroom.ingest.record;

import dev.headroom.data.spark.Packer;
import dev.headroom.data.spark.Unpacker;
import dev.headroom.ingest.tables.SkipReason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record of a log, as read. Mutable, since millions are made, shuffled and then judged. */
public final class LogRecord implements Cloneable {
  /** Stands for a time or an amount that the log does not give. */
  public static final long NONE = Long.MIN_VALUE;

  /** The pool of a log that names none. */
  public static final String ONLY_POOL = "all";

  /** The pool of a record whose pool is blank. */
  public static final String BLANK_POOL = "(none)";

  private static final List<SkipReason> REASONS = List.of(SkipReason.values());

  /** The stream of records that this belongs to: one log, or one cluster within it. */
  public long origin;

  public long line;

  /** Its place among the records of its origin on the same line. */
  public int sequence;

  /** A number for formats that have several kinds of record. */
  public int kind;

  /** Records with the same id in a trace are judged together. */
  public String jobId = "";

  /** Parts of a job add up; attempts of one part do not. */
  public String part = "";

  public String pool = ONLY_POOL;
  public String user = "";
  public String status = "";
  public String account = "";
  public String qos = "";

  /** How many nodes it ran on or asked for; 0 if the log does not say. */
  public int nodes;

  /** Which nodes those were, as the allocations table has them. */
  public String nodeList = "";

  /** The partition of a Slurm job or the ClusterQueue of a Workload, whatever its pool. */
  public String partition = "";

  /** What a Slurm job held or asked for besides GPUs; 0 if the log does not say. */
  public long cpus;

  public long memoryMb;

  /** The type of card that it asked for, where it would take no other. */
  public String askedGpuType = "";

  /**
   * How long before its submit time, which is when it became eligible, a Slurm job was submitted.
   */
  public long held;

  /** Of a Workload; {@link #NONE} for any other job. */
  public long priority = NONE;

  /**
   * The evicted runs of a Workload before this record, and their length in all. Once its job is
   * judged, only those that no record shows.
   */
  public int earlierRuns;

  public long earlierMillis;

  public String gpuType = "";
  public String model = "";

  /** Words for the skipped table. */
  public String detail = "";

  public long submit = NONE;
  public long start = NONE;
  public long end = NONE;
  public long timeLimit = NONE;

  /** For a record that never started and has no end: when it left the queue. */
  public long cancelled = NONE;

  /** For a row with no start: its end, should the whole trace turn out to have no starts. */
  public long endIfWalkedFromSubmit = NONE;

  public long milliGpus = NONE;

  /** How many instances the GPUs are spread over. */
  public long instances = 1;

  /** Whether it has no end because it still runs. */
  public boolean running;

  /** Whether the log says that it was still waiting or running when the record was written. */
  public boolean unfinished;

  /** Whether it is a job by itself, whatever other records share its id. */
  public boolean ownJob;

  /** Whether it only tells of its job, whose GPUs other records hold. */
  public boolean describesOnly;

  public @Nullable SkipReason skipped;

  /** Marks the record as unused, unless it already is. */
  public void skip(SkipReason reason) {
    if (skipped == null) {
      skipped = reason;
    }
  }

  public void skip(SkipReason reason, String why) {
    if (skipped == null) {
      skipped = reason;
      detail = why;
    }
  }

  /** The same record for another job. */
  public LogRecord copyAs(String otherJobId) {
    try {
      LogRecord copy = (LogRecord) clone();
      copy.jobId = otherJobId;
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new IllegalStateException(e);
    }
  }

  public void setPool(String name) {
    pool = name.isEmpty() ? BLANK_POOL : name;
  }

  /** The earliest of its times, or {@link #NONE}. */
  public long firstTime() {
    return earlier(submit, earlier(start, end));
  }

  /** The latest of its times, or {@link #NONE}. */
  public long lastTime() {
    return Math.max(submit, Math.max(start, end));
  }

  public void forgetTimes() {
    submit = NONE;
    start = NONE;
    end = NONE;
    endIfWalkedFromSubmit = NONE;
    cancelled = NONE;
    running = false;
  }

  /** Whether both describe the same stretch of the same GPUs. */
  public boolean isSameRun(LogRecord other) {
    return start == other.start
        && end == other.end
        && milliGpus == other.milliGpus
        && pool.equals(other.pool);
  }

  public void pack(Packer out) {
    long base = start != NONE ? start : Math.max(submit, 0);
    boolean hasDetails = hasSchedulersDetails();
    int flags =
        (running ? 1 : 0)
            | (describesOnly ? 2 : 0)
            | (unfinished ? 4 : 0)
            | (ownJob ? 8 : 0)
            | (hasDetails ? 16 : 0)
            | (skipped == null ? 0 : REASONS.indexOf(skipped) + 1) << 5;
    out.putLong(origin)
        .putLong(line)
        .putLong(sequence)
        .putLong(kind)
        .putLong(flags)
        .putLong(instances)
        .putLong(base);
    out.putText(jobId).putText(part).putText(pool).putText(user).putText(status).putText(detail);
    out.putLong(fold(submit, base)).putLong(fold(start, base)).putLong(fold(end, base));
    out.putLong(fold(timeLimit, 0))
        .putLong(fold(milliGpus, 0))
        .putLong(fold(endIfWalkedFromSubmit, base))
        .putText(gpuType);
    if (hasDetails) {
      packSchedulersDetails(out, base);
    }
  }

  /** Most logs other than a scheduler's own have none of these, and are the largest. */
  private boolean hasSchedulersDetails() {
    return (nodes | cpus | memoryMb | held | earlierRuns | earlierMillis) != 0
        || cancelled != NONE
        || priority != NONE
        || !(account.isEmpty()
            && qos.isEmpty()
            && nodeList.isEmpty()
            && model.isEmpty()
            && partition.isEmpty()
            && askedGpuType.isEmpty());
  }

  private void packSchedulersDetails(Packer out, long base) {
    out.putText(account).putText(qos).putLong(nodes).putLong(fold(cancelled, base));
    out.putText(nodeList).putText(model);
    out.putText(partition).putLong(cpus).putLong(memoryMb).putText(askedGpuType).putLong(held);
    out.putLong(fold(priority, 0)).putLong(earlierRuns).putLong(earlierMillis);
  }

  public static LogRecord unpack(Unpacker in) {
    LogRecord record = new LogRecord();
    record.origin = in.getLong();
    record.line = in.getLong();
    record.sequence = in.getInt();
    record.kind = in.getInt();
    int flags = in.getInt();
    record.running = (flags & 1) != 0;
    record.describesOnly = (flags & 2) != 0;
    record.unfinished = (flags & 4) != 0;
    record.ownJob = (flags & 8) != 0;
    record.skipped = flags >> 5 == 0 ? null : REASONS.get((flags >> 5) - 1);
    record.instances = in.getLong();
    long base = in.getLong();
    record.jobId = in.getText();
    record.part = in.getText();
    record.pool = in.getText();
    record.user = in.getText();
    record.status = in.getText();
    record.detail = in.getText();
    record.submit = unfold(in.getLong(), base);
    record.start = unfold(in.getLong(), base);
    record.end = unfold(in.getLong(), base);
    record.timeLimit = unfold(in.getLong(), 0);
    record.milliGpus = unfold(in.getLong(), 0);
    record.endIfWalkedFromSubmit = unfold(in.getLong(), base);
    record.gpuType = in.getText();
    if ((flags & 16) != 0) {
      record.unpackSchedulersDetails(in, base);
    }
    return record;
  }

  private void unpackSchedulersDetails(Unpacker in, long base) {
    account = in.getText();
    qos = in.getText();
    nodes = in.getInt();
    cancelled = unfold(in.getLong(), base);
    nodeList = in.getText();
    model = in.getText();
    partition = in.getText();
    cpus = in.getLong();
    memoryMb = in.getLong();
    askedGpuType = in.getText();
    held = in.getLong();
    priority = unfold(in.getLong(), 0);
    earlierRuns = in.getInt();
    earlierMillis = in.getLong();
  }

  private static long earlier(long one, long other) {
    return one == NONE || other == NONE ? Math.max(one, other) : Math.min(one, other);
  }

  /** Makes an absent value, and one near the base, pack into few bytes. */
  private static long fold(long value, long base) {
    return value == NONE ? 0 : 2 * (value - base) + 1;
  }

  private static long unfold(long folded, long base) {
    return folded == 0 ? NONE : (folded >> 1) + base;
  }
}

package dev.headroom.ingest.format.pbs;

import dev.headroom.data.user.Words;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.RowsReader;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.text.AmbiguousValue;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.DateOrder;
import dev.headroom.ingest.text.FirstRows;
import dev.headroom.ingest.text.LineRows;
import dev.headroom.ingest.text.Rows;
import dev.headroom.ingest.text.Times;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;

/** Makes a record of each event. What each type holds follows OpenPBS's {@code accounting.c}. */
final class PbsReader extends RowsReader {
  /** The kinds of record. */
  static final int QUEUED = 1;

  static final int STARTED = 2;
  static final int ENDED = 3;
  static final int DELETED = 4;
  static final int MOVED = 5;

  /** These two have only a time: a run stopped, or went on again. */
  static final int PAUSED = 6;

  static final int RESUMED = 7;

  private static final int CELLS = 4;

  /** What PBS writes for a job that names no project. */
  private static final String NO_PROJECT = "_pbs_project_default";

  private final ReadOptions options;
  private final Times stamps = Times.strict(ZoneOffset.UTC, DateOrder.MDY);

  /**
   * How far the server's clock, by which lines are stamped, is ahead of UTC. Some events have no
   * other time than their stamp. It follows the log, since summer time changes it.
   */
  private OptionalLong serverOffset;

  /** The jobs that others in this file wait for. */
  private final Set<String> awaited = new HashSet<>();

  /** When the first event of this file happened. */
  private long opening = LogRecord.NONE;

  PbsReader(Source source, ReadOptions options, RecordSink sink) {
    super(source, events(source), sink);
    this.options = options;
    serverOffset =
        FirstRows.of(source, PbsReader::events).rows().stream()
            .flatMapToLong(row -> offset(row, new PbsAttributes(Cells.at(row, 3))).stream())
            .findFirst();
  }

  @Override
  protected void read(String[] row, LogRecord record) {
    if (!hasCells(row, CELLS, record)) {
      return;
    }
    record.jobId = row[2];
    PbsAttributes job = new PbsAttributes(row[3]);
    offset(row, job).ifPresent(offset -> serverOffset = OptionalLong.of(offset));
    switch (row[1]) {
      case "Q" -> readQueued(row, job, record);
      case "S" -> readRun(job, STARTED, "RUNNING", record);
      case "E" -> readEnd(job, record);
      case "R" -> {
        // TORQUE writes no attributes here.
        if (job.text("start").isEmpty()) {
          readStamp(row, PAUSED, record);
        } else {
          readRun(job, ENDED, "REQUEUED", record);
        }
      }
      case "C" -> readStamp(row, PAUSED, record);
      case "z" -> readStamp(row, job.releases(options.resource()) ? PAUSED : 0, record);
      case "T", "r" -> readStamp(row, RESUMED, record);
      case "D", "A" -> readStamp(row, DELETED, record);
      case "M" -> readStamp(row, MOVED, record);
      default ->
          record.skip(
              row[1].length() == 1 ? SkipReason.EVENT : SkipReason.MALFORMED,
              "its type is " + Words.quote(row[1]));
    }
    opening = opening == LogRecord.NONE ? record.lastTime() : opening;
  }

  private void readStamp(String[] row, int kind, LogRecord record) {
    record.kind = kind;
    record.end = stamp(row);
    record.skip(SkipReason.EVENT, row[1]);
  }

  private void readEnd(PbsAttributes job, LogRecord record) {
    String exit = job.text("Exit_status");
    readRun(job, ENDED, exit.isEmpty() ? "ENDED" : "Exit_status=" + exit, record);
    String number = Dependencies.number(record.jobId);
    // A job from before this file may be waited for in an earlier one.
    if (record.end != LogRecord.NONE
        && (awaited.remove(number) || opening == LogRecord.NONE || job.time("ctime") <= opening)) {
      sink.findings().addEnd(number, new LogFindings.JobEnd(record.end, exit.equals("0")));
    }
  }

  private void readQueued(String[] row, PbsAttributes job, LogRecord record) {
    record.kind = QUEUED;
    record.status = "QUEUED";
    record.unfinished = true;
    describe(job, record);
    // Older servers, and TORQUE, give only the queue here.
    record.submit = record.submit == LogRecord.NONE ? stamp(row) : record.submit;
    if (job.text("etime").equals("0")) {
      record.skip(SkipReason.HELD, job.text("depend"));
      awaited.addAll(Dependencies.awaited(job.text("depend")));
    }
    record.skip(SkipReason.NEVER_STARTED);
  }

  private void readRun(PbsAttributes job, int kind, String status, LogRecord record) {
    record.status = status;
    record.start = job.time("start");
    record.end = job.time("end");
    // An array's own records span those of its subjobs, such as 12[3], and repeat their request.
    if (record.jobId.contains("[]")) {
      record.skip(SkipReason.STEP);
    }
    if (kind == ENDED && record.end == LogRecord.NONE && !status.equals("REQUEUED")) {
      record.skip(SkipReason.MALFORMED, "it has no end");
      return;
    }
    record.kind = kind;
    record.running = kind == STARTED;
    record.unfinished = record.running;
    describe(job, record);
    if (record.start == LogRecord.NONE && kind == ENDED) {
      record.skip(status.equals("REQUEUED") ? SkipReason.EVENT : SkipReason.NEVER_STARTED);
    }
    sink.findings().exportWindow().addEnd(record.end);
  }

  private void describe(PbsAttributes job, LogRecord record) {
    record.user = job.text("user");
    record.account = job.account().equals(NO_PROJECT) ? "" : job.account();
    record.nodes = nodeCount(job.text("Resource_List.nodect").replaceFirst(":.*", ""));
    record.setPool(options.poolBy() == PoolBy.ACCOUNT ? job.account() : job.text("queue"));
    // Time before the job is eligible is a hold, not a wait.
    record.submit = Math.max(job.time("ctime"), job.time("etime"));
    record.timeLimit = job.walltime();
    record.milliGpus =
        record.user.isEmpty() && record.kind == QUEUED
            ? LogRecord.NONE
            : job.milliAmount(options.resource());
    if (record.milliGpus == 0) {
      record.skip(SkipReason.NO_GPUS);
    }
  }

  private long stamp(String[] row) {
    return serverOffset.isPresent()
        ? stamps.millis(row[0]) - serverOffset.getAsLong()
        : Times.strict(options.conventions().zone(), DateOrder.MDY).millis(row[0]);
  }

  /**
   * The record of an end or a start is written at the time that it gives, which shows the zone to a
   * quarter of an hour.
   */
  private OptionalLong offset(String[] row, PbsAttributes job) {
    try {
      long time =
          row.length == CELLS && row[1].matches("[ES]")
              ? job.time(row[1].equals("E") ? "end" : "start")
              : LogRecord.NONE;
      return time == LogRecord.NONE
          ? OptionalLong.empty()
          : OptionalLong.of(
              Math.round((double) (stamps.millis(row[0]) - time) / 900_000) * 900_000);
    } catch (BadValue | AmbiguousValue e) {
      return OptionalLong.empty();
    }
  }

  private static Rows events(Source source) {
    return new LineRows(
        source.lines(),
        line -> Arrays.stream(line.split(";", CELLS)).map(Cells::strip).toArray(String[]::new));
  }
}

package dev.headroom.ingest.format.pbs;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.record.LogFormat;
import dev.headroom.ingest.record.LogReader;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.record.TraceName;
import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.SkipReason;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Daily files with a line for each event, {@code date;type;id;key=value ...}. All files of a run
 * are one trace, since a job is queued, started and ended on different days. The pool is the queue.
 */
public final class PbsFormat implements LogFormat {
  private static final Pattern EVENT =
      Pattern.compile(
          "\\s*\\d[\\d/.-]{5,9}["
              + " T]+\\d\\d?:\\d\\d(:\\d\\d)?\\s*;\\s*[A-Za-z]\\s*;[^;]+;(.*=.*|[^;]*)");
  private static final int LINES_TRIED = 10;
  private static final long HOUR = 3_600_000;

  @Override
  public boolean recognises(Source source, ReadOptions options) {
    return source.head().lines().stream()
        .filter(line -> !line.isBlank())
        .limit(LINES_TRIED)
        .anyMatch(line -> line.contains("=") && EVENT.matcher(line).matches());
  }

  @Override
  public LogReader open(Source source, ReadOptions options, RecordSink sink) {
    if (!recognises(source, options)) {
      throw UserError.at(
          source.name(),
          1,
          "this is no PBS accounting log, whose lines are date;type;id;key=value. Give the files in"
              + " server_priv/accounting, or leave out --format.");
    }
    return new PbsReader(source, options, sink);
  }

  /** The server's clock and the jobs that are waited for are learnt from the lines before. */
  @Override
  public boolean splitsByLine(Head head, ReadOptions options) {
    return false;
  }

  @Override
  public TraceName trace(Source source) {
    return TraceName.shared("pbs");
  }

  /**
   * The record of a run's end tells all, so earlier events count only for a job that has none yet.
   */
  @Override
  public List<List<LogRecord>> jobs(List<LogRecord> sameId, LogFindings trace) {
    Pauses.apply(sameId);
    long lastEnd = LogRecord.NONE;
    long lastStart = LogRecord.NONE;
    long lastLeaving = LogRecord.NONE;
    long lastMove = LogRecord.NONE;
    LogRecord lastQueued = null;
    for (LogRecord event : sameId) {
      lastStart = Math.max(lastStart, event.start);
      lastEnd = Math.max(lastEnd, event.kind == PbsReader.ENDED ? event.end : LogRecord.NONE);
      lastLeaving =
          Math.max(lastLeaving, event.kind == PbsReader.DELETED ? event.end : LogRecord.NONE);
      lastMove = Math.max(lastMove, event.kind == PbsReader.MOVED ? event.end : LogRecord.NONE);
      if (event.kind == PbsReader.QUEUED
          && (lastQueued == null || event.submit >= lastQueued.submit)) {
        lastQueued = event;
      }
    }
    for (LogRecord event : sameId) {
      if (event.kind == PbsReader.QUEUED
          && (!event.equals(lastQueued)
              || Math.max(Math.max(lastStart, lastEnd), lastMove) >= event.submit)) {
        event.skipped = SkipReason.EVENT;
      } else if (event.kind == PbsReader.STARTED
          && (lastEnd >= event.start || lastStart > event.start)) {
        event.skipped = SkipReason.EVENT;
      } else if (event.unfinished) {
        release(event, lastLeaving, trace);
        close(event, lastLeaving, trace);
      }
    }
    // Events that only led up to a run must not lend it their times.
    sameId.stream()
        .filter(event -> event.skipped == SkipReason.EVENT)
        .forEach(
            event -> {
              event.forgetTimes();
              event.status = "";
              event.timeLimit = LogRecord.NONE;
            });
    return SchedulerRules.jobs(sameId);
  }

  @Override
  public Set<PoolBy> poolChoices() {
    return Set.of(PoolBy.PARTITION, PoolBy.ACCOUNT);
  }

  @Override
  public Resource resource(Resource asked) {
    return asked;
  }

  @Override
  public String adviceWithoutGpus() {
    return "No job asks for ngpus. If the site has no such resource, --resource cpu measures"
        + " processors instead.";
  }

  /** PBS writes no event when a dependency is met, which is when the job begins to wait. */
  private static void release(LogRecord event, long deleted, LogFindings trace) {
    if (event.skipped == SkipReason.HELD) {
      OptionalLong met = Dependencies.metAt(event.detail, trace);
      if (met.isPresent() && (deleted == LogRecord.NONE || deleted > met.getAsLong())) {
        event.skipped = SkipReason.NEVER_STARTED;
        event.detail = "";
        event.submit = Math.max(event.submit, met.getAsLong());
      }
    }
  }

  /** A wait or a run with no end record ends when the job is deleted, and else still goes on. */
  private static void close(LogRecord event, long deleted, LogFindings trace) {
    if (deleted >= event.lastTime() && deleted != LogRecord.NONE) {
      event.end = deleted;
      event.status = "DELETED";
      event.running = false;
      event.unfinished = false;
    } else if (event.running
        && event.timeLimit != LogRecord.NONE
        && trace.period().latest() - event.start > 2 * event.timeLimit + HOUR) {
      event.running = false;
      event.skip(
          SkipReason.MISSING_TIME,
          "it is long past its walltime, so the day of its end is probably missing");
    }
  }
}

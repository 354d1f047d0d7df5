package dev.headroom.ingest.format.pbs;

import static java.util.Objects.requireNonNull;

import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.tables.SkipReason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Cuts a job's runs where it was suspended, checkpointed or requeued. The events for those have
 * only a time, so each takes over the run that it ends, and what else the log says of that.
 */
final class Pauses {
  private Pauses() {}

  /** Takes the events of one id. */
  static void apply(List<LogRecord> sameId) {
    if (sameId.stream().noneMatch(event -> event.kind == PbsReader.PAUSED)) {
      return;
    }
    List<LogRecord> events = new ArrayList<>(sameId);
    events.sort(
        Comparator.comparingLong(
            event -> event.kind == PbsReader.STARTED ? event.start : event.end));
    LogRecord run = null;
    long since = LogRecord.NONE;
    boolean paused = false;
    boolean everPaused = false;
    for (LogRecord event : events) {
      if (event.kind == PbsReader.STARTED) {
        run = event;
        since = event.start;
        paused = false;
        everPaused = false;
      } else if (event.kind == PbsReader.PAUSED && !paused) {
        if (run == null) {
          run = runAround(event.end, events).orElse(null);
          since = run == null ? LogRecord.NONE : run.start;
        }
        if (run != null) {
          takeOver(event, run, PbsReader.ENDED, since, event.end);
          paused = true;
          everPaused = true;
        }
      } else if (event.kind == PbsReader.RESUMED && paused) {
        since = event.end;
        paused = false;
        takeOver(event, requireNonNull(run), PbsReader.STARTED, since, LogRecord.NONE);
      } else if (event.kind == PbsReader.ENDED) {
        if (paused && event.start <= since) {
          event.skipped = SkipReason.EVENT;
        } else if (everPaused) {
          event.start = Math.max(event.start, since);
        }
        run = null;
        paused = false;
        everPaused = false;
      }
    }
  }

  /** Where the day of a run's start is missing, the record of its end tells of it. */
  private static Optional<LogRecord> runAround(long time, List<LogRecord> events) {
    return events.stream()
        .filter(event -> event.kind == PbsReader.ENDED && event.start != LogRecord.NONE)
        .filter(event -> event.start <= time && time <= event.end)
        .findFirst();
  }

  private static void takeOver(LogRecord event, LogRecord run, int kind, long start, long end) {
    event.kind = kind;
    event.start = start;
    event.end = end;
    event.running = kind == PbsReader.STARTED;
    event.unfinished = event.running;
    event.status = event.running ? "RUNNING" : "PREEMPTED";
    event.skipped = run.skipped;
    event.detail = "";
    event.pool = run.pool;
    event.user = run.user;
    event.account = run.account;
    event.nodes = run.nodes;
    event.submit = run.submit;
    event.timeLimit = run.timeLimit;
    event.milliGpus = run.milliGpus;
  }
}

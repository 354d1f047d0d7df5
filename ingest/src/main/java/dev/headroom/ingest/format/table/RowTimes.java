package dev.headroom.ingest.format.table;

import dev.headroom.ingest.record.Caveat;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.record.LogPeriod;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Conventions;
import dev.headroom.ingest.text.FirstRows;
import dev.headroom.ingest.text.Times;

/** Works out when the job of a row waited and ran, from whichever columns the table has. */
final class RowTimes {
  private static final long NONE = LogRecord.NONE;

  private final boolean hasSubmits;
  private final boolean hasEligibles;
  private final boolean hasEnds;
  private final Conventions conventions;
  private final LogFindings findings;
  private final TimeColumn submit;
  private final TimeColumn eligible;
  private final TimeColumn start;
  private final TimeColumn end;
  private final TimeColumn wait;
  private final TimeColumn duration;
  private final TimeColumn limit;
  private final boolean hasStarts;
  private final boolean hasWaits;

  /** Whether the table has a column that could tell a start. It may still be empty throughout. */
  private final boolean mayHaveStarts;

  private final boolean surelyHasStarts;

  RowTimes(Layout layout, FirstRows first, Conventions conventions, LogFindings findings) {
    hasSubmits = layout.has(Field.SUBMIT_TIME);
    hasEnds = layout.has(Field.END_TIME);
    this.conventions = conventions;
    this.findings = findings;
    submit = new TimeColumn(Field.SUBMIT_TIME, layout, first, conventions, findings);
    hasEligibles = layout.has(Field.ELIGIBLE_TIME);
    eligible = new TimeColumn(Field.ELIGIBLE_TIME, layout, first, conventions, findings);
    start = new TimeColumn(Field.START_TIME, layout, first, conventions, findings);
    end = new TimeColumn(Field.END_TIME, layout, first, conventions, findings);
    wait = new TimeColumn(Field.WAIT, layout, first, conventions, findings);
    duration = new TimeColumn(Field.DURATION, layout, first, conventions, findings);
    limit = new TimeColumn(Field.TIME_LIMIT, layout, first, conventions, findings);
    hasStarts = layout.has(Field.START_TIME);
    hasWaits = layout.has(Field.WAIT);
    mayHaveStarts = hasStarts || hasWaits;
    surelyHasStarts =
        !hasSubmits
            || layout.values(first, layout.column(Field.START_TIME)).stream()
                .anyMatch(cell -> !cell.matches("-1(\\.0*)?|0(\\.0*)?"));
  }

  void read(String[] row, LogRecord record) {
    String state = SchedulerRules.state(record.status);
    record.submit = submit.instant(row);
    record.start = start.instant(row);
    record.end = end.instant(row);
    record.timeLimit = limit.limit(row);
    // A time of 0 or -1 before an earlier event of the job is how many programs write "none".
    if (record.start <= 0 && record.submit > 0) {
      record.start = NONE;
    }
    if (record.end <= 0
        && (record.start == NONE
            ? record.submit > 0
            : record.start > 0 && SchedulerRules.isRunning(state))) {
      record.end = NONE;
    }
    applyWait(row, record, state);
    if (hasEligibles) {
      applyEligible(row, record, state);
    }
    if (record.start != NONE) {
      findings.add(Timing.OBSERVED);
      readRun(row, record, state);
    } else if (mayHaveStarts) {
      readUnstarted(row, record, state);
    } else {
      findings.add(Timing.REQUESTED);
      findings.add(Caveat.NO_WAIT);
      record.end = endFromSubmit(row, record);
      if (isStillQueuedOrCancelled(record.end, record, state)) {
        neverStarted(record, state);
      } else {
        record.start = record.submit;
      }
    }
  }

  /** Time before a job is eligible is a hold, and no wait. */
  private void applyEligible(String[] row, LogRecord record, String state) {
    long time = eligible.instant(row);
    boolean started = SchedulerRules.hasStarted(state, record.start, record.end);
    if (time > 0 || (time == 0 && record.submit == 0)) {
      record.submit = Math.max(record.submit, started ? Math.min(time, record.start) : time);
    } else if (!started && surelyHasStarts && record.submit != NONE) {
      record.skip(SkipReason.HELD);
    }
  }

  /** A wait gives the start from the submission, or the submission from the start. */
  private void applyWait(String[] row, LogRecord record, String state) {
    if (!hasWaits
        || (record.start == NONE) == (record.submit == NONE)
        || SchedulerRules.isPending(state)
        || isUnknown(wait.cell(row))) {
      return;
    }
    long waited = wait.length(row);
    if (waited == NONE) {
      return;
    }
    if (record.submit == NONE) {
      record.submit = record.start - waited;
    } else if (!hasStarts || (!surelyHasStarts && showsRunTime(row))) {
      record.start = record.submit + waited;
    }
  }

  /** Start and end win over a duration, which in some logs includes the wait. */
  private void readRun(String[] row, LogRecord record, String state) {
    if (record.end == NONE) {
      long length = isUnknown(duration.cell(row)) ? NONE : duration.length(row);
      record.end = length == NONE ? NONE : record.start + length;
    } else if (record.end < record.start) {
      record.end = conventions.times().laterReading(record.end);
    } else {
      end.compare(record.start, record.end, duration, row);
    }
    if (!SchedulerRules.hasStarted(state, record.start, record.end)) {
      neverStarted(record, state);
      return;
    }
    record.running =
        record.end == NONE && hasEnds && (state.isEmpty() || SchedulerRules.isRunning(state));
    record.unfinished = record.running || SchedulerRules.isRunning(state);
    if (record.start > LogPeriod.FIRST_DATE_MILLIS
        && hasStarts
        && Times.lacksTimeOfDay(start.cell(row))) {
      findings.add(Caveat.NO_TIME_OF_DAY);
    }
  }

  /** A row with no start never ran, unless it shows signs of having run. */
  private void readUnstarted(String[] row, LogRecord record, String state) {
    if (!surelyHasStarts) {
      findings.add(Timing.REQUESTED);
      long ifRequested = endFromSubmit(row, record);
      record.endIfWalkedFromSubmit =
          isStillQueuedOrCancelled(ifRequested, record, state) ? NONE : ifRequested;
    }
    boolean ran =
        hasSubmits
            ? record.submit == NONE
            : record.end != NONE || !Cells.isMissing(duration.cell(row));
    ran |= state.equals("COMPLETED") && record.end != NONE;
    ran |= !hasStarts && showsRunTime(row);
    if (!ran || SchedulerRules.isPending(state)) {
      neverStarted(record, state);
    }
  }

  /** Without a start the end includes the wait, so a duration wins over it. */
  private long endFromSubmit(String[] row, LogRecord record) {
    if (record.submit == NONE || isUnknown(duration.cell(row))) {
      return NONE;
    }
    long length = duration.length(row);
    return length == NONE ? record.end : record.submit + length;
  }

  private static boolean isStillQueuedOrCancelled(long end, LogRecord record, String state) {
    return record.submit != NONE
        && (SchedulerRules.isPending(state)
            ? end == NONE || end == record.submit
            : !SchedulerRules.hasStarted(state, record.submit, end));
  }

  /** Tables made from the Standard Workload Format keep its -1 for an unknown length. */
  private static boolean isUnknown(String cell) {
    return cell.equals("-1") || cell.equals("-1.0");
  }

  private boolean showsRunTime(String[] row) {
    String cell = duration.cell(row);
    return !Cells.isMissing(cell) && !cell.startsWith("-") && cell.matches(".*[1-9].*");
  }

  private static void neverStarted(LogRecord record, String state) {
    record.start = NONE;
    record.end = SchedulerRules.isPending(state) ? NONE : record.end;
    record.unfinished = SchedulerRules.isPending(state) || (state.isEmpty() && record.end == NONE);
    record.skip(SkipReason.NEVER_STARTED);
  }
}

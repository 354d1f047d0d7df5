package dev.headroom.ingest.assemble;

import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.read.Trace;
import dev.headroom.ingest.record.Caveat;
import dev.headroom.ingest.record.LogPeriod;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.tables.Attempts;
import dev.headroom.ingest.tables.SkipReason;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Judges the records of one job, and finds the allocations in which it held GPUs. */
final class Runs {
  private static final Comparator<LogRecord> BY_START =
      Comparator.<LogRecord>comparingLong(run -> run.start).thenComparingLong(run -> run.end);

  /** Two runs of one length may differ by this in a log that counts whole seconds. */
  private static final long ROUNDING_MILLIS = 1_000;

  private final Trace trace;
  private final LogPeriod period;
  private final boolean rowsMayBeJobs;
  private final AssembleOptions options;
  private final TraceTally tally;

  Runs(Trace trace, AssembleOptions options, TraceTally tally) {
    this.trace = trace;
    period = trace.findings().period();
    rowsMayBeJobs = trace.format() == Format.TABLE;
    this.options = options;
    this.tally = tally;
  }

  /** The allocations that count. Every record that gives none is marked with its reason. */
  List<Allocation> of(List<LogRecord> job) {
    if (job.size() == 1) {
      return job.get(0).describesOnly ? List.of() : ofPart(job);
    }
    List<Allocation> allocations = new ArrayList<>();
    parts(job).forEach(part -> allocations.addAll(ofPart(part)));
    return allocations;
  }

  /** The attempts of each part of a job, in the order of the log. */
  static Collection<List<LogRecord>> parts(List<LogRecord> job) {
    return job.stream()
        .filter(record -> !record.describesOnly)
        .collect(
            Collectors.groupingBy(record -> record.part, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private List<Allocation> ofPart(List<LogRecord> attempts) {
    List<LogRecord> sound = new ArrayList<>(attempts.size());
    for (LogRecord attempt : attempts) {
      judge(attempt);
      if (attempt.skipped == null) {
        sound.add(attempt);
      }
    }
    sound.sort(BY_START);
    if (options.attempts(trace) == Attempts.ALL) {
      return place(sound, true);
    }
    List<Allocation> all = place(sound, false);
    LogRecord first = first(attempts, sound);
    for (LogRecord attempt : sound) {
      if (attempt.running || !attempt.equals(first)) {
        attempt.skip(attempt.equals(first) ? SkipReason.STILL_RUNNING : SkipReason.LATER_ATTEMPT);
      }
    }
    List<Allocation> counted =
        first == null || first.skipped != null ? List.of() : place(List.of(first), true);
    tally.addLeftOut(all, counted);
    return counted;
  }

  /** The first attempt that has GPUs, even if its times are of no use. */
  private static @Nullable LogRecord first(List<LogRecord> attempts, List<LogRecord> sound) {
    LogRecord listedFirst =
        attempts.stream()
            .filter(
                attempt ->
                    attempt.milliGpus > 0
                        && attempt.skipped != SkipReason.DUPLICATE
                        && attempt.skipped != SkipReason.NEVER_STARTED)
            .findFirst()
            .orElse(null);
    // Attempts that share a record stand in their order; rows of a table may stand in any.
    boolean rows =
        listedFirst != null && listedFirst.skipped == null && sound.get(0).line != listedFirst.line;
    return rows ? sound.get(0) : listedFirst;
  }

  private void judge(LogRecord attempt) {
    period.check(attempt);
    if (attempt.running) {
      attempt.end = period.latest();
    }
    if (attempt.milliGpus == 0) {
      attempt.skip(SkipReason.NO_GPUS);
    } else if (attempt.start == LogRecord.NONE || attempt.end == LogRecord.NONE) {
      attempt.skip(SkipReason.MISSING_TIME);
    } else if (attempt.end < attempt.start) {
      attempt.skip(SkipReason.END_BEFORE_START);
    } else if (attempt.skipped == null && isRunaway(attempt)) {
      attempt.end = attempt.start + attempt.timeLimit;
      tally.add(Caveat.RUNAWAY);
    }
  }

  /**
   * Where Slurm gives the elapsed time, which leaves out suspensions, its reader has judged that.
   */
  private boolean isRunaway(LogRecord attempt) {
    return (attempt.running || (attempt.unfinished && rowsMayBeJobs))
        && SchedulerRules.isRunaway(attempt.end - attempt.start, attempt.timeLimit);
  }

  /**
   * Ends each attempt where the next starts, and clips it to the window.
   *
   * @param forGood whether to mark what is left out, or only to see what would count
   */
  private List<Allocation> place(List<LogRecord> byStart, boolean forGood) {
    List<Allocation> allocations = new ArrayList<>(byStart.size());
    for (int index = 0; index < byStart.size(); ) {
      LogRecord attempt = byStart.get(index);
      while (++index < byStart.size() && byStart.get(index).isSameRun(attempt)) {
        if (forGood && rowsMayBeJobs && byStart.get(index).origin == attempt.origin) {
          tally.add(Caveat.REPEATED_ROW);
        }
        byStart.get(index).skip(SkipReason.DUPLICATE);
      }
      long end =
          index < byStart.size() ? Math.min(attempt.end, byStart.get(index).start) : attempt.end;
      if (forGood && index < byStart.size()) {
        noteDoubts(attempt, byStart.get(index));
      }
      attempt.end = forGood ? end : attempt.end;
      if (options.touches(attempt.start, end)) {
        allocations.add(
            new Allocation(
                attempt.pool,
                Math.max(attempt.start, options.from()),
                Math.min(end, options.to()),
                attempt.milliGpus,
                attempt.nodeList));
      } else if (forGood) {
        attempt.skip(SkipReason.OUTSIDE_WINDOW);
      }
    }
    return allocations;
  }

  /** Counts the signs that two runs under one id may really be two jobs. */
  private void noteDoubts(LogRecord run, LogRecord next) {
    if (next.start < run.end
        && (next.line != run.line || next.origin != run.origin || rowsMayBeJobs)) {
      tally.add(Caveat.OVERLAP);
    } else if (rowsMayBeJobs
        && next.submit != run.submit
        && !SchedulerRules.goesOn(SchedulerRules.state(run.status))) {
      tally.add(Caveat.REUSED_ID);
    }
  }

  /**
   * The length of the last run of a Slurm job or a Workload, if it had earlier ones. A job that
   * begins again runs at least as long as any run that was cut short, so a shorter last run shows
   * that it kept its work.
   */
  static @Nullable Long lastIfWorkWasLost(List<LogRecord> runs) {
    LogRecord last = runs.get(runs.size() - 1);
    long length = last.end - last.start;
    boolean beganAgain =
        runs.get(0).end <= last.start
            && runs.size() > 1
            && !last.partition.isEmpty()
            && runs.stream()
                .allMatch(
                    run ->
                        run.end - run.start <= length + ROUNDING_MILLIS
                            && !run.status.equals("RESIZING"));
    return beganAgain ? length : null;
  }
}

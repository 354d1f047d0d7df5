package dev.headroom.ingest.record;

import dev.headroom.ingest.tables.SkipReason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a scheduler's accounting records mean. A table of jobs was mostly made from such records and
 * keeps their traps, so it is read by the same rules as a sacct export.
 */
public final class SchedulerRules {
  private static final Set<String> PENDING =
      Set.of("PENDING", "PD", "QUEUED", "Q", "WAITING", "PEND");
  private static final Set<String> RUNNING =
      Set.of("RUNNING", "R", "RUN", "ACTIVE", "SUSPENDED", "COMPLETING");
  private static final Set<String> CANCELLED = Set.of("CANCELLED", "CANCELED", "CA");

  /** After these, the same job runs again. */
  private static final Set<String> GOES_ON =
      Set.of("REQUEUED", "RESIZING", "PREEMPTED", "NODE_FAIL");

  /**
   * How Slurm names a step after its job's id. A job has at most 40,000 steps by default. A
   * spreadsheet takes 12.0 for a number, and may save it as 12,0.
   */
  public static final String STEP_SUFFIX =
      "(?:\\.(?:batch|extern|interactive)|[.,]\\d{1,5})(?:\\+\\d+)?";

  /** Of two records of one run, the one written later knows more. */
  private static final Comparator<LogRecord> BY_KNOWLEDGE =
      Comparator.<LogRecord, Boolean>comparing(run -> !run.unfinished)
          .thenComparingLong(run -> run.end);

  private static final Comparator<LogRecord> IN_TIME =
      Comparator.<LogRecord>comparingLong(
              run -> run.start == LogRecord.NONE ? run.submit : run.start)
          .thenComparing(run -> run.start == LogRecord.NONE);

  private SchedulerRules() {}

  /**
   * The first word in capitals: "CANCELLED by 1234", which fixed width cuts to "CANCELLED+", is
   * CANCELLED.
   */
  public static String state(String status) {
    int end = 0;
    while (end < status.length() && status.charAt(end) != ' ' && status.charAt(end) != '+') {
      end++;
    }
    return status.substring(0, end).toUpperCase(Locale.ROOT);
  }

  public static boolean isPending(String state) {
    return PENDING.contains(state);
  }

  public static boolean isRunning(String state) {
    return RUNNING.contains(state);
  }

  public static boolean goesOn(String state) {
    return GOES_ON.contains(state);
  }

  /** Whether a run was ended by something else than its own job, its user or its time limit. */
  public static boolean isCutShort(String state) {
    return goesOn(state) && !state.equals("RESIZING");
  }

  /**
   * Whether a record's start is a real one. A pending job may show when it is expected to start,
   * and one that was cancelled in the queue often has its end as its start.
   */
  public static boolean hasStarted(String state, long start, long end) {
    return start != LogRecord.NONE
        && !isPending(state)
        && !(start == end && CANCELLED.contains(state));
  }

  /**
   * Whether a job that is said to be running has outrun its limit by more than a scheduler allows.
   * It then ended long ago, and its record was never closed.
   */
  public static boolean isRunaway(long ranMillis, long limit) {
    return limit != LogRecord.NONE && ranMillis > 2 * limit + Duration.ofHours(1).toMillis();
  }

  /**
   * How long a job that never started has waited: until it was cancelled or, if it is still queued,
   * until the log's latest timestamp. Empty where the log says that it has left the queue, and not
   * when.
   */
  public static OptionalLong waitOfNeverStarted(
      @Nullable Long submit, @Nullable Long cancelled, @Nullable String status, long latest) {
    if (submit == null || (cancelled == null && status != null && !isPending(state(status)))) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(Math.max(0, (cancelled == null ? latest : cancelled) - submit));
  }

  /** Whether a record tells of a run or of a wait, and so can repeat another. */
  public static boolean isRunOrWait(LogRecord record) {
    return record.skipped == null
        || record.skipped == SkipReason.NEVER_STARTED
        || record.skipped == SkipReason.HELD;
  }

  /**
   * Among the records of one job, skips each that a later snapshot or export outdates: a running
   * one beside the same run finished, or a waiting one beside the job's start or cancellation.
   *
   * @param oneRunAStart whether finished records with the same start are one run too, whatever else
   *     they say
   */
  public static void skipOutdated(List<LogRecord> job, boolean oneRunAStart) {
    Map<Long, LogRecord> bestByStart = new HashMap<>();
    Map<Long, LogRecord> bestBySubmit = new HashMap<>();
    long latestSubmit = LogRecord.NONE;
    Set<Long> submitsOfRuns = new HashSet<>();
    List<LogRecord> records = job.stream().filter(SchedulerRules::isRunOrWait).toList();
    for (LogRecord record : records) {
      boolean started = record.start != LogRecord.NONE;
      (started ? bestByStart : bestBySubmit)
          .merge(
              started ? record.start : record.submit, record, BinaryOperator.maxBy(BY_KNOWLEDGE));
      latestSubmit = Math.max(latestSubmit, record.submit);
      if (started) {
        submitsOfRuns.add(record.submit);
      }
    }
    for (LogRecord record : records) {
      boolean outdated =
          record.start != LogRecord.NONE
              ? !record.equals(bestByStart.get(record.start)) && (record.unfinished || oneRunAStart)
              : !record.equals(bestBySubmit.get(record.submit))
                  || (record.unfinished
                      && (record.submit < latestSubmit || submitsOfRuns.contains(record.submit)));
      if (outdated) {
        record.skipped = SkipReason.DUPLICATE;
      }
    }
  }

  /**
   * Sorts a scheduler's own records of one id into jobs. Ids wrap around, so a later job may have
   * the id of an earlier one; it is then shown as {@code 12#2}.
   */
  public static List<List<LogRecord>> jobs(List<LogRecord> sameId) {
    if (sameId.size() == 1) {
      return List.of(sameId);
    }
    List<List<LogRecord>> jobs = new ArrayList<>(List.of(new ArrayList<>()));
    Map<String, List<LogRecord>> parts = new TreeMap<>();
    for (LogRecord record : sameId) {
      (isRunOrWait(record)
              ? parts.computeIfAbsent(record.part, part -> new ArrayList<>())
              : jobs.get(0))
          .add(record);
    }
    for (List<LogRecord> part : parts.values()) {
      part.sort(IN_TIME);
      skipOutdated(part, /* oneRunAStart= */ true);
      dealToJobs(part, jobs);
    }
    return jobs;
  }

  /** The nth job of every part is the same job. */
  private static void dealToJobs(List<LogRecord> part, List<List<LogRecord>> jobs) {
    int job = 0;
    LogRecord previous = null;
    for (LogRecord run : part) {
      if (run.skipped != SkipReason.DUPLICATE) {
        job += previous == null || isSameJob(previous, run) ? 0 : 1;
        previous = run;
      }
      if (job == jobs.size()) {
        jobs.add(new ArrayList<>());
      }
      run.jobId += job == 0 ? "" : "#" + (job + 1);
      jobs.get(job).add(run);
    }
  }

  /**
   * A run that the edge of an export's window cut in two keeps its submit time, and goes on where
   * it ended.
   */
  private static boolean isSameJob(LogRecord earlier, LogRecord later) {
    return earlier.status.isEmpty()
        || goesOn(earlier.status)
        || (later.submit == LogRecord.NONE
            ? later.start == earlier.end
            : later.submit == earlier.submit);
  }
}

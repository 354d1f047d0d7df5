package dev.headroom.ingest.assemble;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.read.Trace;
import dev.headroom.ingest.read.Traces;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.record.TimeSpread;
import dev.headroom.ingest.tables.AllocationRow;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NeverStartedRow;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.tables.SkippedRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the rows of one trace, a job at a time. */
final class JobAssembler {
  private final Traces traces;
  private final Trace trace;
  private final AssembleOptions options;
  private final AssembledRows out;
  private final TraceTally tally = new TraceTally();
  private final Runs runs;
  private final SideRuns sideRuns;
  private final long latest;

  JobAssembler(Traces traces, Trace trace, AssembleOptions options, AssembledRows out) {
    this.traces = traces;
    this.trace = trace;
    this.options = options;
    this.out = out;
    runs = new Runs(trace, options, tally);
    sideRuns = new SideRuns(trace.name(), options, out.otherRuns(), tally);
    latest = trace.findings().period().latest();
  }

  TraceTally tally() {
    return tally;
  }

  void assemble(List<LogRecord> job) {
    try {
      choosePools(job);
      List<Allocation> allocations = runs.of(job);
      if (allocations.isEmpty()) {
        addUnplaced(job);
      } else if (allocations.size() == 1) {
        addRan(job, allocations);
      } else {
        allocations.stream()
            .collect(Collectors.groupingBy(Allocation::pool, TreeMap::new, Collectors.toList()))
            .values()
            .forEach(pool -> addRan(job, Allocation.flatten(pool)));
      }
      sideRuns.add(job, submit(job));
    } catch (ArithmeticException e) {
      throw UserError.at(
          traces.fileOf(job.get(0)),
          job.get(0).line,
          "the job's GPUs times its length is beyond anything real. Check that times are in"
              + " seconds.");
    }
    job.forEach(this::count);
  }

  private void choosePools(List<LogRecord> job) {
    String user = options.poolBy() == PoolBy.USER ? text(job, record -> record.user) : null;
    for (LogRecord record : job) {
      if (options.poolBy() == PoolBy.USER) {
        record.setPool(Objects.requireNonNullElse(user, ""));
      }
      String merged = options.merged(trace, record.pool);
      if (!merged.equals(record.pool)) {
        tally.addMerged(record.pool);
      }
      record.pool = merged;
    }
  }

  private void addRan(List<LogRecord> job, List<Allocation> allocations) {
    String id = job.get(job.size() - 1).jobId;
    long size = 0;
    long runMs = 0;
    long milliGpuMs = 0;
    long end = Long.MIN_VALUE;
    for (Allocation allocation : allocations) {
      out.allocations()
          .accept(
              new AllocationRow(
                  trace.name(),
                  allocation.pool(),
                  id,
                  allocation.start(),
                  allocation.end(),
                  allocation.milliGpus(),
                  orNull(allocation.nodeList())));

      size = Math.max(size, allocation.milliGpus());
      runMs += allocation.end() - allocation.start();
      milliGpuMs = Math.addExact(milliGpuMs, allocation.milliGpuMs());
      end = Math.max(end, allocation.end());
    }
    Allocation first = allocations.get(0);
    List<LogRecord> runs = runsIn(first.pool(), job);
    Long submit = submit(job);
    Long limit = limit(job);
    if (limit != null) {
      tally.addLimit(limit, runs.get(runs.size() - 1).end - runs.get(runs.size() - 1).start);
    }
    tally.add(first.pool(), new PoolTally.Job(id, first.start(), end, runMs, milliGpuMs));
    out.jobs()
        .accept(
            new JobRow(
                trace.name(),
                first.pool(),
                id,
                text(job, record -> record.user),
                text(job, record -> record.status),
                JobRow.Outcome.RAN,
                size,
                submit,
                runs.get(0).start,
                end,
                runMs,
                milliGpuMs,
                limit,
                Math.max(
                    options.from(),
                    Math.min(
                        runs.get(0).start, Objects.requireNonNullElse(submit, Long.MAX_VALUE))),
                submit == null ? null : delay(submit, runs),
                account(job),
                text(job, record -> record.qos),
                sumOfParts(job, record -> record.nodes),
                null,
                orNull(first.nodeList()),
                text(job, record -> record.gpuType),
                text(job, record -> record.model),
                orNull(runs.get(0).partition),
                sumOfParts(job, record -> record.cpus),
                sumOfParts(job, record -> record.memoryMb),
                orNull(runs.get(0).askedGpuType),
                held(job),
                Runs.lastIfWorkWasLost(runs),
                priority(job)));
  }

  /** A job's runs in a pool, in order, with those before the window. */
  private List<LogRecord> runsIn(String pool, List<LogRecord> job) {
    return job.size() == 1
        ? job
        : job.stream()
            .filter(
                run ->
                    !run.describesOnly
                        && run.pool.equals(pool)
                        && (run.skipped == null
                            || (run.skipped == SkipReason.OUTSIDE_WINDOW
                                && run.start != LogRecord.NONE
                                && run.start < options.from())))
            .sorted(Comparator.comparingLong(run -> run.start))
            .toList();
  }

  /**
   * A requeued run has a submit time of its own, before which the job was held and did not wait.
   */
  private static long delay(long submit, List<LogRecord> runs) {
    long delay = Math.max(0, runs.get(0).start - submit);
    long lastEnd = runs.get(0).start;
    for (LogRecord run : runs) {
      delay += Math.max(0, run.start - Math.max(lastEnd, run.submit));
      lastEnd = Math.max(lastEnd, run.end);
    }
    return delay;
  }

  /** A job with no allocation still counts as demand, and one that never started as a warning. */
  private void addUnplaced(List<LogRecord> job) {
    for (LogRecord record : job) {
      long time = Math.max(record.submit, record.start);
      boolean counts =
          record.skipped == SkipReason.NEVER_STARTED || record.skipped == SkipReason.STILL_RUNNING;
      if (counts
          && time != LogRecord.NONE
          && !options.touches(
              time, record.running ? record.end : time + waitBeforeLeaving(record))) {
        record.skipped = SkipReason.OUTSIDE_WINDOW;
      }
    }
    skipDescriptions(job);
    Map<String, List<LogRecord>> byPool = new TreeMap<>();
    for (List<LogRecord> part : Runs.parts(job)) {
      part.stream()
          .filter(this::showsDemand)
          .findFirst()
          .ifPresent(
              record -> byPool.computeIfAbsent(record.pool, pool -> new ArrayList<>()).add(record));
    }
    byPool.forEach(
        (pool, parts) -> {
          long size = parts.stream().mapToLong(part -> Math.max(0, part.milliGpus)).sum();
          boolean queued =
              parts.stream().allMatch(part -> part.skipped == SkipReason.NEVER_STARTED);
          JobRow row =
              new JobRow(
                  trace.name(),
                  pool,
                  parts.get(0).jobId,
                  text(job, record -> record.user),
                  text(job, record -> record.status),
                  queued ? JobRow.Outcome.NEVER_STARTED : JobRow.Outcome.UNUSABLE,
                  size == 0 ? null : size,
                  submit(job),
                  null,
                  null,
                  0,
                  0,
                  limit(job),
                  queued ? arrivalOfUnstarted(submit(job)) : null,
                  null,
                  account(job),
                  text(job, record -> record.qos),
                  sumOfParts(job, record -> record.nodes),
                  queued ? cancelled(parts.get(0)) : null,
                  null,
                  null,
                  text(job, record -> record.model),
                  orNull(parts.get(0).partition),
                  sumOfParts(job, record -> record.cpus),
                  sumOfParts(job, record -> record.memoryMb),
                  orNull(parts.get(0).askedGpuType),
                  held(job),
                  null,
                  priority(job));
          out.jobs().accept(row);
          if (queued) {
            tally.addNeverStarted(
                NeverStartedRow.of(
                    row,
                    SchedulerRules.waitOfNeverStarted(
                        row.submitMs(), row.cancelledMs(), row.status(), latest)));
          }
        });
  }

  private @Nullable Long arrivalOfUnstarted(@Nullable Long submit) {
    return submit == null ? null : Math.max(submit, options.from());
  }

  /**
   * How long a record that never started stood in the queue; 0 for any other, or if that is
   * unknown.
   */
  private long waitBeforeLeaving(LogRecord record) {
    return record.skipped == SkipReason.NEVER_STARTED && record.start == LogRecord.NONE
        ? SchedulerRules.waitOfNeverStarted(
                record.submit, cancelled(record), orNull(record.status), latest)
            .orElse(0)
        : 0;
  }

  /** A time that lies before the submission, or years after it, is a placeholder. */
  private static @Nullable Long cancelled(LogRecord record) {
    long time = Math.max(record.cancelled, record.end);
    return record.unfinished
            || record.submit == LogRecord.NONE
            || time < record.submit
            || time - record.submit > TimeSpread.YEARS_MILLIS
        ? null
        : time;
  }

  private @Nullable String account(List<LogRecord> job) {
    String account = text(job, record -> record.account);
    if (account != null) {
      tally.addAccount();
    }
    return account;
  }

  /** The parts of a job add up, and its attempts do not. */
  private static @Nullable Long sumOfParts(List<LogRecord> job, ToLongFunction<LogRecord> amount) {
    long sum = 0;
    for (LogRecord record : job) {
      sum += amount.applyAsLong(record);
    }
    if (sum != 0 && job.size() > 1) {
      sum =
          Runs.parts(job).stream()
              .mapToLong(
                  part ->
                      part.stream()
                          .filter(record -> record.skipped != SkipReason.STEP)
                          .mapToLong(amount)
                          .max()
                          .orElse(0))
              .sum();
    }
    return sum == 0 ? null : sum;
  }

  private boolean showsDemand(LogRecord record) {
    long time = Math.max(record.submit, record.start);
    return switch (requireNonNull(record.skipped)) {
      case NEVER_STARTED -> true;
      case STILL_RUNNING, LATER_ATTEMPT -> options.touches(record.start, record.end);
      case MISSING_TIME, END_BEFORE_START, INCOMPLETE, PLACEHOLDER, CONTRADICTORY_TIMES ->
          record.milliGpus > 0 && (time == LogRecord.NONE || options.touches(time, time));
      default -> false;
    };
  }

  /** A record that only tells of a job goes unused for the reason that the job's others do. */
  private static void skipDescriptions(List<LogRecord> job) {
    SkipReason reason =
        job.stream()
            .map(record -> record.skipped)
            .filter(Objects::nonNull)
            .max(
                Comparator.comparing(
                    skipped -> skipped != SkipReason.NO_GPUS && skipped != SkipReason.DUPLICATE))
            .orElse(SkipReason.INCOMPLETE);
    job.forEach(record -> record.skip(reason));
  }

  private void count(LogRecord record) {
    if (record.skipped == null) {
      tally.addUsed();
      return;
    }
    SkippedRow row =
        new SkippedRow(
            trace.name(),
            traces.fileOf(record),
            record.line,
            orNull(record.jobId),
            record.skipped,
            record.skipped.isDefect(),
            orNull(record.detail));
    tally.add(row);
    out.skipped().accept(row);
  }

  private static @Nullable Long submit(List<LogRecord> job) {
    long earliest = Long.MAX_VALUE;
    for (LogRecord record : job) {
      if (record.submit != LogRecord.NONE) {
        earliest = Math.min(earliest, record.submit);
      }
    }
    return earliest == Long.MAX_VALUE ? null : earliest;
  }

  private static @Nullable Long held(List<LogRecord> job) {
    return job.get(0).held > 0 ? job.get(0).held : null;
  }

  private static @Nullable Long priority(List<LogRecord> job) {
    long last = job.get(job.size() - 1).priority;
    return last == LogRecord.NONE ? null : last;
  }

  private static @Nullable Long limit(List<LogRecord> job) {
    long longest = LogRecord.NONE;
    for (LogRecord record : job) {
      longest = Math.max(longest, record.timeLimit);
    }
    return longest == LogRecord.NONE ? null : longest;
  }

  /** From a record that describes the whole job, or else from the last one that says. */
  private static @Nullable String text(List<LogRecord> job, Function<LogRecord, String> field) {
    String text = "";
    for (LogRecord record : job) {
      String own = field.apply(record);
      if (record.describesOnly && !record.user.isEmpty()) {
        return orNull(own);
      }
      text =
          own.isEmpty() || (record.skipped == SkipReason.DUPLICATE && !text.isEmpty()) ? text : own;
    }
    return orNull(text);
  }

  static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}

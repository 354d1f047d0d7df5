package dev.headroom.ingest.assemble;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.read.Trace;
import dev.headroom.ingest.read.Traces;
import dev.headroom.ingest.record.Caveat;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.record.LogPeriod;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.record.Quota;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NeverStartedRow;
import dev.headroom.ingest.tables.PreemptionRow;
import dev.headroom.ingest.tables.QuotaRow;
import dev.headroom.ingest.tables.SkipCountRow;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.tables.SkippedRow;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.ingest.tables.TraceRow;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One assembled trace as a whole: whether it can be used, and its rows in the small tables. */
public record TraceSummary(
    Trace trace, TraceTally tally, ReadOptions reading, AssembleOptions assembling) {
  public static final long MILLI_GPU_MS_AN_HOUR = JobRow.MILLI * 3_600_000;

  /**
   * Refuses a file with nothing usable or, when strict, with a defect. One cluster of several in a
   * file may have nothing usable.
   */
  public static void check(List<TraceSummary> summaries, Traces traces, boolean strict) {
    Set<String> usefulFiles =
        summaries.stream()
            .filter(TraceSummary::hasPools)
            .flatMap(summary -> traces.filesOf(summary.trace).stream())
            .collect(Collectors.toSet());
    summaries.forEach(
        summary -> summary.check(strict, usefulFiles.containsAll(traces.filesOf(summary.trace))));
  }

  boolean hasPools() {
    return !tally.pools().isEmpty();
  }

  private void check(boolean strict, boolean mayBeEmpty) {
    PoolBy poolBy = reading.poolBy();
    Set<PoolBy> choices = EnumSet.of(PoolBy.USER, PoolBy.NONE);
    choices.addAll(trace.format().rules().poolChoices());
    if (poolBy != null && !choices.contains(poolBy)) {
      throw new UserError(
          trace.file()
              + ": this format cannot be pooled by "
              + Words.label(poolBy)
              + ". --pool-by takes "
              + String.join(", ", choices.stream().map(Words::label).toList())
              + " here; in a table, --column pool=NAME takes any column.");
    }
    checkClock();
    Optional<SkippedRow> defect = tally.firstDefect();
    if (!hasPools() && !mayBeEmpty) {
      throw new UserError(nothingUsable(defect));
    }
    if (strict && defect.isPresent()) {
      throw new UserError(
          defect.get().describe() + ". Mend it, or leave out --strict to skip such records.");
    }
    if (tally.pools().size() > Limits.POOLS_A_TRACE) {
      throw new UserError(
          trace.file()
              + ": the trace has more than the limit of "
              + Words.count(Limits.POOLS_A_TRACE)
              + " pools. Choose a coarser --pool-by.");
    }
  }

  public TraceRow row(boolean synthetic) {
    LogFindings findings = trace.findings();
    long skipped = tally.skipped().values().stream().mapToLong(Long::longValue).sum();
    if (findings.records() != tally.used() + skipped) {
      throw new IllegalStateException(
          trace.name()
              + ": read "
              + findings.records()
              + ", used "
              + tally.used()
              + ", skipped "
              + skipped);
    }
    return new TraceRow(
        trace.name(),
        trace.format().family(),
        synthetic,
        trace.format().rules().resource(reading.resource()),
        findings.timing(),
        assembling.attempts(trace),
        findings.records() + findings.quotaRecords(),
        tally.used() + findings.quotaRecords(),
        skipped,
        tally.countedMilliGpuMs().over(MILLI_GPU_MS_AN_HOUR),
        tally.leftOutMilliGpuMs().over(MILLI_GPU_MS_AN_HOUR),
        findings.unreadColumns().isEmpty()
            ? null
            : findings.unreadColumns().stream().map(Words::quote).collect(Collectors.joining(", ")),
        tally.jobsWithLimit(),
        tally.jobsFarOverLimit(),
        findings.period().latest(),
        tally.jobsWithAccount(),
        findings.period().isDated() ? null : findings.clockStart());
  }

  public List<SkipCountRow> skipCounts() {
    return tally.skipped().entrySet().stream()
        .map(
            count ->
                new SkipCountRow(
                    trace.name(), count.getKey(), count.getKey().isDefect(), count.getValue()))
        .toList();
  }

  public List<NeverStartedRow> neverStarted() {
    return List.copyOf(tally.neverStarted().values());
  }

  public List<PreemptionRow> preemptions() {
    return tally.preemptions(trace.name());
  }

  public List<SpanRow> spans() {
    return tally.pools().entrySet().stream()
        .map(pool -> span(pool.getKey(), pool.getValue()))
        .toList();
  }

  /** Empty where a pool's averages run over all of its time. */
  Optional<WindowOfPool> averagedWindow(PoolTally pool) {
    return WindowOfPool.of(this, pool).filter(WindowOfPool::isSure);
  }

  private SpanRow span(String name, PoolTally pool) {
    Optional<WindowOfPool> window = averagedWindow(pool);
    return new SpanRow(
        trace.name(),
        name,
        pool.start(),
        pool.end(),
        window.map(WindowOfPool::from).orElse(null),
        window.map(WindowOfPool::to).orElse(null));
  }

  /** The log's quotas, added up for the pools as they were chosen. */
  public List<QuotaRow> quotas() {
    if (reading.poolBy() == PoolBy.USER) {
      return List.of();
    }
    Map<String, SortedMap<Long, QuotaRow>> byPoolAndDay = new TreeMap<>();
    Set<Quota> stated = trace.findings().quotas();
    for (Quota quota : stated) {
      String pool = assembling.merged(trace, quota.pool());
      if (!quota.pool().isEmpty() && tally.hasPool(pool) && isInWindow(quota)) {
        byPoolAndDay
            .computeIfAbsent(pool, key -> new TreeMap<>())
            .merge(quota.from(), row(pool, quota), TraceSummary::sum);
      }
    }
    // The size of the whole machine is the capacity of a pool only where there is no other pool.
    if (byPoolAndDay.isEmpty() && tally.pools().size() == 1) {
      return stated.stream()
          .filter(quota -> quota.pool().isEmpty())
          .map(quota -> row(tally.pools().firstKey(), quota))
          .toList();
    }
    return byPoolAndDay.values().stream().flatMap(days -> days.values().stream()).toList();
  }

  private void checkClock() {
    LogPeriod period = trace.findings().period();
    long edge = assembling.from() == Long.MIN_VALUE ? assembling.to() : assembling.from();
    if (assembling.windowIsDated()
        && edge >= LogPeriod.FIRST_DATE_MILLIS
        && !period.isDated()
        && !period.eras().isEmpty()) {
      throw new UserError(
          trace.file()
              + ": this log's clock starts at an origin of its own, so a calendar date means"
              + " nothing on it. Give --from and --to in seconds on that clock, which runs from "
              + period.earliest() / 1_000
              + " to "
              + period.latest() / 1_000
              + ".");
    }
  }

  private boolean isInWindow(Quota quota) {
    return quota.from() == LogRecord.NONE || assembling.touches(quota.from(), quota.to());
  }

  private QuotaRow row(String pool, Quota quota) {
    boolean daily = quota.from() != LogRecord.NONE;
    return new QuotaRow(
        trace.name(),
        pool,
        daily ? quota.from() : null,
        daily ? quota.to() : null,
        quota.milliGpus());
  }

  private static QuotaRow sum(QuotaRow left, QuotaRow right) {
    return new QuotaRow(
        left.trace(),
        left.pool(),
        left.fromMs(),
        left.toMs(),
        left.milliGpus() + right.milliGpus());
  }

  /** Such as "3 no-gpus, 1 step". */
  String skippedInWords() {
    return tally.skipped().entrySet().stream()
        .map(count -> Words.count(count.getValue()) + " " + Words.label(count.getKey()))
        .collect(Collectors.joining(", "));
  }

  private String nothingUsable(Optional<SkippedRow> defect) {
    Map<SkipReason, Long> skipped = tally.skipped();
    if (skipped.isEmpty()) {
      return trace.file()
          + ", line 1: the log is empty of jobs. Export it again, and check that the export covers"
          + " some.";
    }
    String start = trace.file() + ": no record is usable (" + skippedInWords() + "). ";
    if (skipped.containsKey(SkipReason.OUTSIDE_WINDOW)) {
      return start + "Widen --from and --to.";
    }
    if (skipped.containsKey(SkipReason.STILL_RUNNING)
        || skipped.containsKey(SkipReason.LATER_ATTEMPT)) {
      return start + "Try --attempts all.";
    }
    if (defect.isPresent()) {
      return start + defect.get().describe() + ". Mend the file, or export it again.";
    }
    long shares = trace.findings().caveats().of(Caveat.GPU_SHARES);
    if (shares > 0) {
      return start
          + "Its jobs hold shards or MPS shares of GPUs, and the log does not say how many make up"
          + " a GPU.";
    }
    return start
        + (skipped.containsKey(SkipReason.NO_GPUS)
            ? trace.format().rules().adviceWithoutGpus()
            : "Export a time in which some jobs ran.");
  }
}

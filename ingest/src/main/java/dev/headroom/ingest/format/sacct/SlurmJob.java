package dev.headroom.ingest.format.sacct;

import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.record.Caveat;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.PartitionUse;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.ingest.slurm.Tres;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.text.StatedConventions;
import dev.headroom.ingest.text.Times;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One accounting record with its values read, and what they mean. Absent numbers are NONE. */
final class SlurmJob {

  private static final long NONE = LogRecord.NONE;
  private static final long HOUR = 3_600_000;

  /** A spreadsheet drops the seconds of a time, so two times may be off by this much together. */
  private static final long ROUNDING = 120_000;

  String id = "";
  String partition = "";
  String account = "";
  String qos = "";
  String user = "";
  String state = "";
  String nodes = "";
  int nodeCount;
  long submit = NONE;
  long eligible = NONE;
  long start = NONE;
  long end = NONE;
  long elapsed = NONE;
  long suspended = NONE;
  long limit = NONE;

  /** Whether the export says that the job never became eligible. */
  boolean held;

  boolean step;
  boolean madeUpId;
  boolean lacksTimeOfDay;
  Tres allocated = Tres.EMPTY;
  Tres requested = Tres.EMPTY;

  void fill(LogRecord record, ReadOptions options, LogFindings findings) {
    // "12.batch" is a step of job 12, and "12+1" is one of its heterogeneous parts.
    record.jobId =
        madeUpId || id.endsWith("]")
            ? id
            : StringUtils.substringBefore(StringUtils.substringBefore(id, "."), "+");
    if (step) {
      record.skip(SkipReason.STEP, id);
      return;
    }
    record.part = id.substring(record.jobId.length());
    record.user = user;
    record.account = account;
    record.qos = qos;
    record.status = state;
    record.timeLimit = limit;
    // Time before Eligible is a hold, not a wait.
    record.submit = Math.max(submit, eligible);
    record.held = submit == NONE ? 0 : record.submit - submit;
    if (state.equals("REVOKED")) {
      record.skip(SkipReason.DUPLICATE, "another cluster of the federation ran it");
      return;
    }
    if (startedAfterWindow(options.conventions())) {
      record.skip(SkipReason.OUTSIDE_WINDOW, "it started after the end of an export made with -T");
      findings.addTime(end);
      return;
    }
    record.unfinished =
        SchedulerRules.isPending(state)
            || SchedulerRules.isRunning(state)
            || (end == NONE && state.isEmpty());
    if (end != NONE && !record.unfinished) {
      findings.exportWindow().addEnd(end);
    }
    findings.exportWindow().addArrival(record.submit == NONE ? start : record.submit);

    boolean started = SchedulerRules.hasStarted(state, start, end);
    Tres tres = started || requested.isEmpty() ? allocated : requested;
    record.milliGpus =
        tres.isEmpty() && !started ? NONE : tres.amount(options.resource()) * JobRow.MILLI;
    record.setPool(pool(options.poolBy(), tres));
    record.nodes = nodeCount > 0 ? nodeCount : tres.nodes();
    record.partition = StringUtils.substringBefore(partition, ",");
    record.cpus = tres.amount(Resource.CPU);
    record.memoryMb = tres.memoryMb();
    record.askedGpuType = requested.gpuType();
    if (record.milliGpus == 0) {
      tres.skipWithoutGpus(record, findings);
    }
    boolean poolsArePartitions = options.poolBy() == null || options.poolBy() == PoolBy.PARTITION;
    PartitionUse use =
        poolsArePartitions && record.milliGpus > 0 ? findings.partition(record.pool) : null;
    if (!started) {

      record.skip(held ? SkipReason.HELD : SkipReason.NEVER_STARTED);
      record.cancelled = end;
      findings.addTime(end);
      return;
    }
    fillRun(record, options.conventions(), findings);
    findings.exportWindow().addStart(start, record.submit != NONE && record.submit < start);
    if (lacksTimeOfDay) {
      findings.add(Caveat.NO_TIME_OF_DAY);
    }
    if (record.skipped == null || record.skipped == SkipReason.NO_GPUS) {
      List<String> hosts = Hostlist.ofJob(nodes);
      record.nodeList = hosts.isEmpty() ? "" : nodes;
      record.gpuType = tres.gpuType();
      record.nodes = record.nodes > 0 ? record.nodes : hosts.size();
      if (use != null) {
        use.addRun(qos, hosts, state.equals("PREEMPTED"));
      }
    }
  }

  /** Under -T, sacct cuts End to the window's end even where Start lies after it. */
  private boolean startedAfterWindow(StatedConventions conventions) {
    return end != NONE
        && end < start
        && submit <= end
        && conventions.strictTimes().laterReading(end) < start
        && (elapsed == NONE ? end % (HOUR / 4) == 0 : elapsed == 0);
  }

  private void fillRun(LogRecord record, StatedConventions conventions, LogFindings findings) {
    record.start = start;
    record.end = end;
    // A suspended job keeps its GPUs, and Elapsed leaves that time out.
    long span = elapsed == NONE ? NONE : elapsed + Math.max(0, suspended);
    if (record.unfinished) {
      record.running = span == NONE;
      record.end = span == NONE ? NONE : start + span;
      if (record.skipped == null && SchedulerRules.isRunaway(elapsed, limit)) {
        findings.addTime(record.end);
        record.end = start + limit;
        findings.add(Caveat.RUNAWAY);
      }
    } else if (end == NONE) {
      record.end = span == NONE ? NONE : start + span;
    } else if (span == NONE ? end < start : end - start != span) {
      settleClockChange(record, span, conventions.strictTimes(), findings);
    }
  }

  /** In the hour that autumn repeats, the elapsed time tells which of two readings is meant. */
  private void settleClockChange(LogRecord record, long span, Times times, LogFindings findings) {
    long laterStart = times.laterReading(start);
    long laterEnd = times.laterReading(end);
    if (span == NONE || laterEnd - start == span) {
      record.end = laterEnd;
    } else if (end - laterStart == span) {
      record.start = laterStart;
    } else if (Math.abs(end - start - span) == HOUR) {
      record.end = start + span;
      findings.add(Caveat.CLOCK_CHANGE);
    } else if (end >= start && contradictsElapsed(span) && record.skipped == null) {
      record.skip(
          SkipReason.CONTRADICTORY_TIMES,
          "End less Start is "
              + Words.duration(Millis.toSeconds(end - start))
              + ", and the elapsed time "
              + Words.duration(Millis.toSeconds(span)));
      findings.add(Caveat.CONTRADICTORY_TIMES);
    }
  }

  /** Without a Suspended column, a job may have lasted any time longer than it ran. */
  private boolean contradictsElapsed(long span) {
    return end - start < elapsed - ROUNDING
        || ((suspended != NONE || lacksTimeOfDay) && end - start > span + ROUNDING);
  }

  private String pool(@Nullable PoolBy poolBy, Tres tres) {
    return switch (poolBy == null ? PoolBy.PARTITION : poolBy) {
      case GPU_TYPE -> tres.gpuType();
      case ACCOUNT -> account;
      case QOS -> qos;
      // A pending job may list several partitions, and is counted in the first.
      case PARTITION, USER, NONE -> StringUtils.substringBefore(partition, ",");
    };
  }
}

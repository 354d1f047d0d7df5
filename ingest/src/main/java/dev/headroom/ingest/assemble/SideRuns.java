package dev.headroom.ingest.assemble;

import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.tables.OtherRunRow;
import dev.headroom.ingest.tables.SkipReason;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps what the causes of waiting need of a job's runs, besides its allocations. */
record SideRuns(
    String trace, AssembleOptions options, Consumer<OtherRunRow> out, TraceTally tally) {
  private static final Set<SkipReason> TOOK_ROOM =
      EnumSet.of(SkipReason.NO_GPUS, SkipReason.LATER_ATTEMPT, SkipReason.STILL_RUNNING);

  /** Takes a job whose records have been judged, and when it began to wait. */
  void add(List<LogRecord> job, @Nullable Long submit) {
    for (int index = 0; index < job.size(); index++) {
      LogRecord run = job.get(index);
      countUnseen(run);
      if (run.describesOnly || run.start == LogRecord.NONE || run.end < run.start) {
        continue;
      }
      boolean isOther = run.skipped != null && TOOK_ROOM.contains(run.skipped);
      if (run.milliGpus > 0 && (run.skipped == null || isOther)) {
        countIfCutShort(run);
      }
      if (isOther
          && run.end > run.start
          && (run.milliGpus > 0 || (run.cpus > 0 && !isRepeated(job, index)))) {
        out.accept(
            row(
                run,
                run.milliGpus == 0 || submit == null ? run.start : Math.min(submit, run.start)));
      }
    }
  }

  /** Of the runs that a list of Workloads hides, only the number and the sum are known. */
  private void countUnseen(LogRecord record) {
    for (int run = 0;
        run < record.earlierRuns
            && record.milliGpus > 0
            && record.skipped != SkipReason.OUTSIDE_WINDOW;
        run++) {
      tally.addCutShort(
          record.pool,
          "evicted",
          run == 0 ? Math.multiplyExact(record.milliGpus, record.earlierMillis) : 0);
    }
  }

  private void countIfCutShort(LogRecord run) {
    String state = SchedulerRules.state(run.status);
    if (SchedulerRules.isCutShort(state) && options.touches(run.end, run.end)) {
      tally.addCutShort(
          run.pool,
          run.detail.isEmpty() ? state.toLowerCase(Locale.ROOT).replace('_', '-') : run.detail,
          Math.multiplyExact(run.milliGpus, run.end - run.start));
    }
  }

  /** Exports that overlap repeat a run. Those with GPUs have been marked, and these have not. */
  private static boolean isRepeated(List<LogRecord> job, int index) {
    LogRecord run = job.get(index);
    return job.subList(index + 1, job.size()).stream()
        .anyMatch(later -> later.start == run.start && later.part.equals(run.part));
  }

  private OtherRunRow row(LogRecord run, long arrival) {
    return new OtherRunRow(
        trace,
        run.pool,
        run.jobId,
        JobAssembler.orNull(run.user),
        JobAssembler.orNull(run.account),
        JobAssembler.orNull(run.qos),
        JobAssembler.orNull(run.partition),
        arrival,
        run.start,
        run.end,
        run.milliGpus,
        run.cpus,
        run.memoryMb,
        run.timeLimit == LogRecord.NONE ? null : run.timeLimit,
        JobAssembler.orNull(run.gpuType),
        JobAssembler.orNull(run.nodeList));
  }
}

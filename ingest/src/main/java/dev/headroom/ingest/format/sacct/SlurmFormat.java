package dev.headroom.ingest.format.sacct;

import dev.headroom.ingest.record.Facts;
import dev.headroom.ingest.record.LogFormat;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.record.TraceName;
import dev.headroom.ingest.schema.Resource;
import dev.headroom.ingest.schema.SkipReason;
import dev.headroom.ingest.source.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The rules that hold for Slurm's records, however they were exported. */
abstract class SlurmFormat implements LogFormat {
  static final String EXPORT_ADVICE =
      "Export again with: sacct -a -X -D --parsable2 --noconvert -S FROM -E TO -o"
          + " Cluster,JobID,Partition,Account,User,Submit,Eligible,Start,End,ElapsedRaw,Suspended,TimelimitRaw,State,NCPUS,ReqTRES,AllocTRES,NodeList";

  /** After these, the same job runs again. After any other, the same id is another job. */
  private static final Set<String> GOES_ON =
      Set.of("REQUEUED", "RESIZING", "PREEMPTED", "NODE_FAIL");

  private static final Comparator<LogRecord> IN_TIME =
      Comparator.<LogRecord>comparingLong(
              run -> run.start == LogRecord.NONE ? run.submit : run.start)
          .thenComparing(run -> run.start == LogRecord.NONE);

  /** Of two records of one run, the later export knows more. */
  private static final Comparator<LogRecord> BY_KNOWLEDGE =
      Comparator.<LogRecord, Boolean>comparing(run -> !SlurmJob.isUnfinished(run.status))
          .thenComparingLong(run -> run.end);

  @Override
  public TraceName trace(Source source) {
    return TraceName.shared("sacct");
  }

  @Override
  public List<List<LogRecord>> jobs(List<LogRecord> sameId, Facts trace) {
    if (sameId.size() == 1) {
      return List.of(sameId);
    }
    List<List<LogRecord>> jobs = new ArrayList<>(List.of(new ArrayList<>()));
    Map<String, List<LogRecord>> parts = new TreeMap<>();
    for (LogRecord record : sameId) {
      if (record.skipped == null
          || record.skipped == SkipReason.NEVER_STARTED
          || record.skipped == SkipReason.HELD) {
        parts.computeIfAbsent(record.part, part -> new ArrayList<>()).add(record);
      } else {
        jobs.get(0).add(record);
      }
    }
    for (List<LogRecord> part : parts.values()) {
      part.sort(IN_TIME);
      skipRepeats(part);
      chain(part, jobs);
    }
    return jobs;
  }

  @Override
  public Set<PoolBy> poolChoices() {
    return EnumSet.allOf(PoolBy.class);
  }

  @Override
  public Resource resource(Resource asked) {
    return asked;
  }

  @Override
  public String adviceWithoutGpus() {
    return "Slurm records GPUs only if AccountingStorageTRES in slurm.conf lists gres/gpu. Without"
        + " that, --resource cpu measures processors instead.";
  }

  /** Overlapping exports hold one run twice, or a job once as pending and once as started. */
  private static void skipRepeats(List<LogRecord> part) {
    Map<Long, LogRecord> startedAt = new HashMap<>();
    Map<Long, LogRecord> queuedAt = new HashMap<>();
    for (LogRecord record : part) {
      boolean started = record.start != LogRecord.NONE;
      (started ? startedAt : queuedAt)
          .merge(started ? record.start : record.submit, record, SlurmFormat::keepBetter);
    }
    for (LogRecord queued : queuedAt.values()) {
      boolean settledLater =
          part.stream()
              .anyMatch(
                  other ->
                      other.submit >= queued.submit
                          && !other.status.equals(queued.status)
                          && !GOES_ON.contains(other.status));
      if (queued.status.equals(SlurmJob.PENDING) && settledLater) {
        queued.skipped = SkipReason.DUPLICATE;
      }
    }
  }

  private static LogRecord keepBetter(LogRecord first, LogRecord second) {
    boolean secondIsBetter = BY_KNOWLEDGE.compare(second, first) > 0;
    (secondIsBetter ? first : second).skipped = SkipReason.DUPLICATE;
    return secondIsBetter ? second : first;
  }

  /** Deals one part's runs to jobs: the nth job of every part is the same job. */
  private static void chain(List<LogRecord> part, List<List<LogRecord>> jobs) {
    int job = 0;
    boolean ended = false;
    for (LogRecord run : part) {
      if (run.skipped != SkipReason.DUPLICATE) {
        job += ended ? 1 : 0;
        ended = !run.status.isEmpty() && !GOES_ON.contains(run.status);
      }
      if (job == jobs.size()) {
        jobs.add(new ArrayList<>());
      }
      run.jobId += job == 0 ? "" : "#" + (job + 1);
      jobs.get(job).add(run);
    }
  }
}

package dev.headroom.ingest.format.sacct;

import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.RowsReader;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.slurm.KeyValues;
import dev.headroom.ingest.slurm.Tres;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.text.LineRows;
import dev.headroom.ingest.text.Times;
import java.util.Optional;

/** Reads each line as Slurm's jobcomp_filetxt.c writes it. */
final class JobcompReader extends RowsReader {
  private static final long MINUTE_MILLIS = 60_000;

  private final ReadOptions options;
  private final Times times;

  /** The last key of a whole line. Old releases write fewer. */
  private final String lastKey;

  private String cluster = "";

  JobcompReader(Source source, ReadOptions options, RecordSink sink) {
    super(source, new LineRows(source.lines(), line -> new String[] {line}), sink);
    this.options = options;
    times = options.conventions().strictTimes();
    lastKey = source.head().firstLine().contains(" SubmitTime=") ? "ExitCode" : "ProcCnt";
  }

  @Override
  protected void read(String[] row, LogRecord record) {
    cluster = "";
    Optional<KeyValues> pairs =
        KeyValues.parse(row[0]).filter(line -> line.beginsWith("JobId") && line.has(lastKey));
    if (pairs.isEmpty()) {
      record.skip(SkipReason.MALFORMED, "it does not run from JobId to " + lastKey);
      return;
    }
    cluster = pairs.get().get("Cluster").equals("unknown") ? "" : pairs.get().get("Cluster");
    record.jobId = pairs.get().get("JobId");
    job(pairs.get()).fill(record, options, sink.findings(cluster));
  }

  @Override
  protected void emit(LogRecord record) {
    sink.add(cluster, record);
  }

  private SlurmJob job(KeyValues line) {
    SlurmJob job = new SlurmJob();
    job.id =
        line.has("ArrayTaskId")
            ? line.get("ArrayJobId") + "_" + line.get("ArrayTaskId")
            : line.has("HetJobId")
                ? line.get("HetJobId") + "+" + line.get("HetJobOffset")
                : line.get("JobId");
    job.partition = line.get("Partition");
    job.account = line.get("Account");
    job.qos = line.get("QOS");
    job.user = line.get("UserId").replaceFirst("\\(\\d+\\)$", "");
    job.nodes = line.get("NodeList");
    job.nodeCount = nodeCount(line.get("NodeCnt"));
    // A line is written when a run ends, so a job that is pending then has been requeued.
    job.state = SchedulerRules.state(line.get("JobState")).replace("PENDING", "REQUEUED");
    job.submit = time(line.get("SubmitTime"), times);
    job.eligible = time(line.get("EligibleTime"), times);
    job.end = time(line.get("EndTime"), times);
    long start = time(line.get("StartTime"), times);
    job.start = start == job.end && job.nodes.isEmpty() ? LogRecord.NONE : start;
    // A job that is cancelled before its begin time has that still ahead.
    job.held = job.start == LogRecord.NONE && job.eligible > job.end;
    job.limit =
        line.get("TimeLimit").matches("\\d{1,7}")
            ? Long.parseLong(line.get("TimeLimit")) * MINUTE_MILLIS
            : LogRecord.NONE;
    job.allocated =
        Tres.parse(line.get("Tres"))
            .withGpusOf(Tres.parse(line.get("Gres")))
            .withGrantedCpus(Tres.count(line.get("ProcCnt")));
    return job;
  }
}

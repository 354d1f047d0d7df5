package dev.headroom.ingest.format.sacct;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.ingest.record.LogReader;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.slurm.Tres;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.JsonRecords;
import dev.headroom.ingest.text.Numbers;
import java.io.IOException;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads the elements of {@code jobs}, whose shape differs a little from release to release. */
final class SacctJsonReader implements LogReader {
  /** From here up, a 32-bit number of Slurm's means "not set" or "infinite". */
  private static final long NO_VALUE = 4_294_967_294L;

  private static final Set<String> STATE_FLAGS = Set.of("REQUEUED", "RESIZING", "REVOKED");
  private static final long SECOND = 1_000;
  private static final long MINUTE = 60 * SECOND;

  private final JsonRecords jobs;
  private final ReadOptions options;
  private final RecordSink sink;

  SacctJsonReader(JsonRecords jobs, ReadOptions options, RecordSink sink) {
    this.jobs = jobs;
    this.options = options;
    this.sink = sink;
  }

  @Override
  public boolean advance() throws IOException {
    JsonNode node = jobs.next();
    if (node == null) {
      return false;
    }
    LogRecord record = new LogRecord();
    record.line = line();
    String cluster = JsonRecords.text(node.path("cluster"));
    try {
      if (number(node.path("job_id")) <= 0 || !node.path("time").isObject()) {
        record.skip(SkipReason.MALFORMED, "a job needs a job_id and a time");
      } else {
        job(node).fill(record, options, sink.findings(cluster));
      }
    } catch (BadValue e) {
      record.skip(SkipReason.BAD_VALUE, requireNonNull(e.getMessage()));
    }
    sink.add(cluster, record);
    return true;
  }

  @Override
  public long line() {
    return jobs.line();
  }

  private static SlurmJob job(JsonNode node) {
    SlurmJob job = new SlurmJob();
    job.id = id(node);
    job.partition = JsonRecords.text(node.path("partition"));
    job.account = JsonRecords.text(node.path("account"));
    job.qos = JsonRecords.text(node.path("qos"));
    job.user = JsonRecords.text(node.path("user"));
    job.nodes = JsonRecords.text(node.path("nodes"));
    job.state = state(node.path("state").path("current"));
    job.allocated = tres(node.path("tres").path("allocated"));
    job.requested = tres(node.path("tres").path("requested"));

    JsonNode time = node.path("time");
    job.submit = positive(time.path("submission"), SECOND);
    job.eligible = positive(time.path("eligible"), SECOND);
    job.held = time.has("eligible") && job.eligible == LogRecord.NONE;
    job.start = positive(time.path("start"), SECOND);
    job.end = positive(time.path("end"), SECOND);
    job.elapsed =
        time.has("elapsed") ? Math.max(0, positive(time.path("elapsed"), SECOND)) : LogRecord.NONE;
    job.suspended =
        time.has("suspended")
            ? Math.max(0, positive(time.path("suspended"), SECOND))
            : LogRecord.NONE;
    job.limit = positive(time.path("limit"), MINUTE);
    // From 21.08 to 22.05.7, time.start holds the eligible time.
    if (job.start == job.eligible
        && job.start != LogRecord.NONE
        && job.end != LogRecord.NONE
        && job.elapsed != LogRecord.NONE) {
      job.start = Math.max(job.start, job.end - job.elapsed - Math.max(0, job.suspended));
    }
    return job;
  }

  /**
   * From 23.11 the state is a list: a base state, then flags. sacct's text shows these flags in its
   * place.
   */
  private static String state(JsonNode current) {
    for (JsonNode flag : current) {
      if (STATE_FLAGS.contains(JsonRecords.text(flag))) {
        return JsonRecords.text(flag);
      }
    }
    return SchedulerRules.state(JsonRecords.text(current.isArray() ? current.path(0) : current));
  }

  /** The id as sacct's text spells it, so that both kinds of export can be given together. */
  private static String id(JsonNode node) {
    JsonNode het = node.path("het");
    if (number(het.path("job_id")) > 0) {
      return number(het.path("job_id")) + "+" + Math.max(0, number(het.path("job_offset")));
    }
    JsonNode array = node.path("array");
    if (number(array.path("job_id")) > 0 && number(array.path("task_id")) >= 0) {
      return number(array.path("job_id")) + "_" + number(array.path("task_id"));
    }
    String range = JsonRecords.text(array.path("task"));
    return number(array.path("job_id")) > 0 && !range.isEmpty()
        ? number(array.path("job_id")) + "_[" + range + "]"
        : String.valueOf(number(node.path("job_id")));
  }

  private static Tres tres(JsonNode list) {
    SortedMap<String, Long> counts = new TreeMap<>();
    for (JsonNode entry : list) {
      String name = JsonRecords.text(entry.path("name"));
      String fullName = JsonRecords.text(entry.path("type")) + (name.isEmpty() ? "" : "/" + name);
      if (Tres.isCounted(fullName)) {
        counts.put(fullName, Math.max(0, number(entry.path("count"))));
      }
    }
    return new Tres(counts, list.isEmpty());
  }

  private static long positive(JsonNode value, long unit) {
    long number = number(value);
    return number > 0 ? number * unit : LogRecord.NONE;
  }

  /** A plain number, or from 23.02 on {set, infinite, number}; -1 if it is not set. */
  private static long number(JsonNode value) {
    if (value.isObject()) {
      return value.path("set").asBoolean() && !value.path("infinite").asBoolean()
          ? number(value.path("number"))
          : -1;
    }
    String text = JsonRecords.text(value);
    long number = text.isEmpty() ? -1 : Numbers.PLAIN.thousandths(text) / 1_000;
    return number < 0 || number >= NO_VALUE ? -1 : number;
  }
}

package dev.headroom.ingest.format.philly;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.ingest.record.LogReader;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.record.RowsReader;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.JsonRecords;
import dev.headroom.ingest.text.Times;
import java.io.IOException;
import java.util.StringJoiner;
import java.util.function.LongConsumer;

/** Makes a record of each attempt of a job, and one of a job that has none. */
final class PhillyReader implements LogReader {
  private final JsonRecords jobs;
  private final Times times;
  private final RecordSink sink;

  PhillyReader(JsonRecords jobs, Times times, RecordSink sink) {
    this.jobs = jobs;
    this.times = times;
    this.sink = sink;
  }

  @Override
  public boolean advance() throws IOException {
    JsonNode job = jobs.next();
    if (job == null) {
      return false;
    }
    JsonNode attempts = job.path("attempts");
    if (!attempts.isArray() || JsonRecords.text(job.path("jobid")).isEmpty()) {
      LogRecord record = recordOf(job);
      record.skip(SkipReason.MALFORMED, "a job needs a jobid and a list of attempts");
      sink.add(record);
      return true;
    }
    boolean everPlaced = false;
    for (JsonNode attempt : attempts) {
      everPlaced |= gpus(attempt) > 0;
    }
    for (int index = 0; index < Math.max(1, attempts.size()); index++) {
      LogRecord record = recordOf(job);
      if (!everPlaced) {
        record.skip(SkipReason.NEVER_STARTED);
      }
      readAttempt(attempts.path(index), index, index == attempts.size() - 1, record);
      sink.add(record);
    }
    return true;
  }

  @Override
  public long line() {
    return jobs.line();
  }

  private LogRecord recordOf(JsonNode job) {
    LogRecord record = new LogRecord();
    record.line = jobs.line();
    record.jobId = JsonRecords.text(job.path("jobid"));
    record.setPool(JsonRecords.text(job.path("vc")));
    record.user = JsonRecords.text(job.path("user"));
    record.status = JsonRecords.text(job.path("status"));
    record.account = JsonRecords.text(job.path("account"));
    readTime(job.path("submitted_time"), record, time -> record.submit = time);
    return record;
  }

  private void readAttempt(JsonNode attempt, int index, boolean last, LogRecord record) {
    if (record.skipped == null) {
      record.detail = "attempt " + (index + 1);
      record.milliGpus = gpus(attempt) * JobRow.MILLI;
      record.nodes = attempt.path("detail").size();
      record.nodeList = nodeList(attempt);
    }
    readTime(attempt.path("start_time"), record, time -> record.start = time);
    readTime(attempt.path("end_time"), record, time -> record.end = time);
    // Only the last attempt can still be running. Elsewhere a missing end is a gap in the log.
    record.running = last && record.end == LogRecord.NONE;
  }

  private void readTime(JsonNode value, LogRecord record, LongConsumer field) {
    try {
      field.accept(RowsReader.time(JsonRecords.text(value), times));
    } catch (BadValue e) {
      record.skip(SkipReason.BAD_VALUE, requireNonNull(e.getMessage()));
    }
  }

  private static String nodeList(JsonNode attempt) {
    StringJoiner list = new StringJoiner(",");
    for (JsonNode machine : attempt.path("detail")) {
      list.add(JsonRecords.text(machine.path("ip")) + ":" + machine.path("gpus").size());
    }
    return list.toString();
  }

  private static long gpus(JsonNode attempt) {
    long gpus = 0;
    for (JsonNode machine : attempt.path("detail")) {
      gpus += machine.path("gpus").size();
    }
    return gpus;
  }
}

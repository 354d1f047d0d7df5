package dev.headroom.ingest.format.kueue;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.kueue.KubeObjects;
import dev.headroom.ingest.record.LogReader;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.RecordSink;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.text.BadValue;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Makes a record of each state in which a file shows a Workload. {@link WorkloadHistory} then finds
 * its runs.
 */
final class WorkloadReader implements LogReader {

  /** So many Workloads are remembered, to pass over their updates that change nothing of note. */
  private static final int REMEMBERED = 100_000;

  private static final String OF_LISTS =
      "A list of Workloads lacks those that were deleted, and shows only the last admission of"
          + " each. So the time of earlier runs is taken off each wait, and those runs count in no"
          + " load. 'headroom-collect --watch' records them all.";

  private final KubeObjects objects;
  private final String file;
  private final boolean poolsByNamespace;
  private final RecordSink sink;
  private final Map<String, List<Object>> lastStates = new LinkedHashMap<>();
  private final SortedSet<String> otherKinds = new TreeSet<>();
  private long lineOfList;
  private long latest = LogRecord.NONE;

  WorkloadReader(Source source, boolean poolsByNamespace, RecordSink sink) throws IOException {
    objects = new KubeObjects(source);
    file = source.name();
    this.poolsByNamespace = poolsByNamespace;
    this.sink = sink;
  }

  @Override
  public boolean advance() throws IOException {
    JsonNode object = objects.next();
    if (object == null) {
      warn();
      return false;
    }
    String kind = object.path("kind").asText();
    if (kind.equals("Workload")) {
      add(object);
    } else if (!kind.isEmpty() && otherKinds.size() < 10) {
      otherKinds.add(kind);
    }
    return true;
  }

  @Override
  public long line() {
    return objects.line();
  }

  private void add(JsonNode workload) {
    if (objects.lineOfList() != lineOfList) {
      lineOfList = objects.lineOfList();
      lastStates.clear();
      sink.findings().addWarning(OF_LISTS);
    }
    LogRecord record = new LogRecord();
    record.line = objects.line();
    try {
      WorkloadState.read(workload, objects.wasDeleted() ? latest : LogRecord.NONE, record);
    } catch (BadValue e) {
      record.forgetTimes();
      record.skip(SkipReason.BAD_VALUE, requireNonNull(e.getMessage()));
    }
    if (!record.partition.isEmpty()) {
      sink.findings().kueue().addAdmission(record.model, record.partition);
    }
    // Otherwise the pool is known only once the whole log is read.
    record.pool = poolsByNamespace ? record.account : "";
    List<Object> state =
        List.of(
            record.submit,
            record.start,
            record.end,
            record.cancelled,
            record.status,
            record.earlierRuns,
            record.earlierMillis,
            record.milliGpus,
            record.priority);
    if (state.equals(lastStates.put(record.jobId, state))) {
      return;
    }
    if (lastStates.size() > REMEMBERED) {
      lastStates.remove(lastStates.keySet().iterator().next());
    }
    sink.add(record);
    long time = Math.max(record.lastTime(), record.cancelled);
    latest = Math.max(latest, time);
    sink.findings().addTime(time);
    sink.findings().kueue().addTime(record.origin, lineOfList, time);
  }

  private void warn() {
    if (objects.endsInsideAnObject()) {
      sink.findings()
          .addWarning(
              file
                  + " breaks off inside an object, at line "
                  + Words.count(objects.line())
                  + ", as a watch does when it is stopped. It is read up to there, and what"
                  + " happened later is missing.");
    }
    if (!otherKinds.isEmpty()) {
      sink.findings()
          .addWarning(
              file
                  + " also holds objects that are no Workloads, and are not read: "
                  + Words.some(otherKinds, 5)
                  + ". Queues are read from a file of their own.");
    }
  }
}

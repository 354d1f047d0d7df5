package dev.headroom.ingest.format.kueue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.headroom.ingest.kueue.Flavor;
import dev.headroom.ingest.kueue.Quantities;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.text.BadValue;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;

/**
 * Reads one state of a Workload into a record. Nothing of a container is read but its resources.
 *
 * <p>The record has a start while the Workload is admitted. Its end is when its latest run ended,
 * if that is known. Until {@link WorkloadHistory} has used them, its model is its LocalQueue, and
 * its asked type of GPU is what its pods want of a node.
 */
final class WorkloadState {

  static final String PENDING = "PENDING";
  static final String RUNNING = "RUNNING";
  static final String DELETED = "DELETED";
  static final String DEACTIVATED = "DEACTIVATED";

  private final JsonNode workload;
  private final JsonNode status;
  private final LogRecord record;

  private WorkloadState(JsonNode workload, LogRecord record) {
    this.workload = workload;
    this.record = record;
    status = workload.path("status");
  }

  /** Takes the latest time of the watch, if that has just reported the Workload deleted. */
  static void read(JsonNode workload, long seenDeleted, LogRecord record) {
    WorkloadState state = new WorkloadState(workload, record);
    state.readNames();
    state.readGpus();
    state.readTimes(seenDeleted);
  }

  private void readNames() {
    JsonNode spec = workload.path("spec");
    record.account = workload.at("/metadata/namespace").asText("default");
    record.jobId = record.account + "/" + workload.at("/metadata/name").asText();
    record.model = record.account + "/" + spec.path("queueName").asText();
    record.partition = status.at("/admission/clusterQueue").asText("");
    record.qos =
        spec.at("/priorityClassRef/name").asText(spec.path("priorityClassName").asText(""));
    record.priority = spec.path("priority").asInt();
    record.timeLimit =
        spec.hasNonNull("maximumExecutionTimeSeconds")
            ? 1_000L * spec.path("maximumExecutionTimeSeconds").asInt()
            : LogRecord.NONE;
  }

  /**
   * What was granted, or else what Kueue has worked out, or else what the pods ask for. The largest
   * set of pods gives the flavor.
   */
  private void readGpus() {
    long largest = 0;
    record.milliGpus = 0;
    for (JsonNode podSet : workload.at("/spec/podSets")) {
      String name = podSet.path("name").asText("main");
      JsonNode granted = named(status.at("/admission/podSetAssignments"), "name", name);
      JsonNode known =
          granted.has("resourceUsage")
              ? granted.path("resourceUsage")
              : named(status.path("resourceRequests"), "name", name).path("resources");
      JsonNode pod = podSet.at("/template/spec");
      long gpus =
          known.isObject()
              ? sum(Quantities.gpus(known))
              : Math.min(ofPod(pod), Integer.MAX_VALUE)
                  * granted.path("count").asInt(podSet.path("count").asInt(1));
      record.milliGpus += gpus;
      if (gpus > largest) {
        largest = gpus;
        record.askedGpuType = Flavor.wishesOf(pod);
        JsonNode flavors = granted.path("flavors");
        flavors
            .fieldNames()
            .forEachRemaining(
                resource ->
                    record.gpuType =
                        Quantities.isGpu(resource)
                            ? flavors.path(resource).asText()
                            : record.gpuType);
      }
    }
    record.nodeList = record.gpuType;
  }

  /** Containers run together, and each init container beside the sidecars that came before it. */
  private static long ofPod(JsonNode pod) {
    long sidecars = 0;
    long peak = 0;
    for (JsonNode container : pod.path("initContainers")) {
      peak = Math.max(peak, sidecars + ofContainer(container));
      sidecars +=
          container.path("restartPolicy").asText().equals("Always") ? ofContainer(container) : 0;
    }
    return Math.max(
        peak,
        sidecars
            + Flavor.elements(pod.path("containers")).mapToLong(WorkloadState::ofContainer).sum());
  }

  /** A limit stands in for a missing request. */
  private static long ofContainer(JsonNode container) {
    Map<String, Long> gpus = Quantities.gpus(container.at("/resources/limits"));
    gpus.putAll(Quantities.gpus(container.at("/resources/requests")));
    return sum(gpus);
  }

  private void readTimes(long seenDeleted) {
    record.submit = time(workload.at("/metadata/creationTimestamp"));
    if (record.submit == LogRecord.NONE) {
      throw new BadValue("", "a creationTimestamp");
    }
    // v1beta1 spells the field so.
    record.earlierMillis =
        1_000L
            * status
                .path("accumulatedPastExecutionTimeSeconds")
                .asInt(status.path("accumulatedPastExexcutionTimeSeconds").asInt());
    record.earlierRuns =
        Flavor.elements(status.at("/schedulingStats/evictions"))
            .mapToInt(kind -> kind.path("count").asInt())
            .sum();
    record.start = status.hasNonNull("admission") ? since("Admitted") : LogRecord.NONE;
    boolean isAdmitted = record.start != LogRecord.NONE;
    long deleted = time(workload.at("/metadata/deletionTimestamp"));
    long left =
        since("Finished") != LogRecord.NONE
            ? since("Finished")
            : deleted != LogRecord.NONE || seenDeleted == LogRecord.NONE
                ? deleted
                : Math.max(seenDeleted, record.lastTime());
    if (since("Evicted") != LogRecord.NONE && (!isAdmitted || left == LogRecord.NONE)) {
      readEviction(isAdmitted);
    }
    if (left != LogRecord.NONE) {
      record.status =
          since("Finished") == LogRecord.NONE
              ? DELETED
              : condition("Finished").path("reason").asText("Finished").toUpperCase(Locale.ROOT);
      record.end = isAdmitted ? left : record.end;
      record.cancelled = isAdmitted ? LogRecord.NONE : left;
    } else {
      record.status =
          isAdmitted
              ? RUNNING
              : workload.at("/spec/active").asBoolean(true) ? PENDING : DEACTIVATED;
      record.unfinished = true;
    }
  }

  /**
   * An evicted Workload keeps its quota until its pods are gone. Its reason goes into the detail.
   */
  private void readEviction(boolean isStillAdmitted) {
    String reason = condition("Evicted").path("reason").asText();
    String cause =
        reason.equals("Preempted") ? condition("Preempted").path("reason").asText(reason) : reason;
    record.detail = cause.replaceAll("(?<=[a-z])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
    record.end =
        isStillAdmitted
            ? since("Evicted")
            : Math.max(since("Evicted"), time(condition("Admitted").path("lastTransitionTime")));
    record.earlierRuns = Math.max(0, record.earlierRuns - (isStillAdmitted ? 1 : 0));
  }

  /** Since when a condition is true; {@link LogRecord#NONE} if it is not. */
  private long since(String type) {
    return condition(type).path("status").asText().equalsIgnoreCase("True")
        ? time(condition(type).path("lastTransitionTime"))
        : LogRecord.NONE;
  }

  private JsonNode condition(String type) {
    return named(status.path("conditions"), "type", type);
  }

  private static JsonNode named(JsonNode array, String field, String name) {
    for (JsonNode element : array) {
      if (element.path(field).asText("main").equals(name)) {
        return element;
      }
    }
    return MissingNode.getInstance();
  }

  private static long time(JsonNode text) {
    try {
      return text.asText("").isEmpty()
          ? LogRecord.NONE
          : Instant.parse(text.asText()).toEpochMilli();
    } catch (DateTimeException | ArithmeticException e) {
      throw new BadValue(text.asText(), "a time such as 2025-03-01T09:00:00Z");
    }
  }

  private static long sum(Map<String, Long> gpus) {
    return gpus.values().stream().mapToLong(Long::longValue).sum();
  }
}

package dev.headroom.ingest.format.kueue;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.record.KueueFindings;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.tables.SkipReason;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the runs of one Workload among the states in which it was seen. One record stays for each
 * run, or for its wait if it has none.
 */
final class WorkloadHistory {

  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * Timestamps count whole seconds, so states of one second go by how far the Workload had come.
   */
  private static final Comparator<LogRecord> IN_TIME =
      Comparator.<LogRecord>comparingLong(state -> Math.max(state.lastTime(), state.cancelled))
          .thenComparing(state -> !state.unfinished)
          .thenComparingInt(state -> state.earlierRuns)
          .thenComparingLong(state -> state.earlierMillis)
          .thenComparingLong(state -> state.start)
          .thenComparingLong(state -> state.end);

  private final List<LogRecord> states;
  private final KueueFindings findings;

  private WorkloadHistory(List<LogRecord> states, KueueFindings findings) {
    this.states = states;
    this.findings = findings;
  }

  /**
   * A name that was used again is a job for each time that it was created, shown as {@code name#2}.
   */
  static List<List<LogRecord>> jobs(List<LogRecord> sameName, KueueFindings findings) {
    List<List<LogRecord>> jobs = new ArrayList<>();
    int number = 0;
    for (List<LogRecord> states :
        sameName.stream()
            .collect(
                Collectors.groupingBy(
                    state -> state.submit, TreeMap::new, Collectors.toCollection(ArrayList::new)))
            .values()) {
      if (states.stream().allMatch(state -> state.skipped == null)) {
        String suffix = ++number == 1 ? "" : "#" + number;
        states.forEach(state -> state.jobId += suffix);
        new WorkloadHistory(states, findings).judge();
      }
      states.forEach(
          state -> {
            state.model = "";
            state.setPool(state.pool);
          });
      jobs.add(states);
    }
    return jobs;
  }

  private void judge() {
    states.sort(
        IN_TIME.thenComparingLong(state -> findings.endOfOlderDump(state).orElse(Long.MAX_VALUE)));
    List<LogRecord> runs = new ArrayList<>();
    for (int index = 0; index < states.size(); index++) {
      LogRecord state = states.get(index);
      LogRecord next = index + 1 < states.size() ? states.get(index + 1) : null;
      if (state.start != LogRecord.NONE && (next == null || next.start != state.start)) {
        end(state, next);
        runs.add(state);
      }
    }
    LogRecord last = states.get(states.size() - 1);
    LogRecord first = runs.isEmpty() ? last : runs.get(0);
    long unseenMillis = first.earlierMillis;
    int unseenRuns = unseenMillis == 0 ? 0 : Math.max(1, first.earlierRuns);
    if (runs.isEmpty()) {
      endWait(last);
    }
    // The wait is what remains of the time before the first run that is seen, after the runs that
    // are not.
    long submit =
        Math.min(
            first.submit + unseenMillis,
            first.start == LogRecord.NONE ? Long.MAX_VALUE : first.start);
    String queue =
        runs.isEmpty()
            ? findings.clusterQueueOf(last.model).orElse(last.model)
            : runs.get(runs.size() - 1).partition;
    String flavors = flavors(first.askedGpuType, queue, runs);
    for (LogRecord state : states) {
      if (!runs.contains(state)) {
        state.skip(SkipReason.EVENT);
        state.detail = "";
      }
      state.submit = submit;
      state.partition = queue;
      state.pool = state.pool.isEmpty() ? queue : state.pool;
      state.askedGpuType = flavors;
      state.earlierMillis = 0;
      state.earlierRuns = 0;
    }
    first.earlierMillis = unseenMillis;
    first.earlierRuns = unseenRuns;
  }

  /** Takes the last state that shows a run, and the one after it if there is any. */
  private void end(LogRecord run, @Nullable LogRecord next) {
    if (!run.unfinished) {
      return;
    }
    if (next != null) {
      long ran = next.earlierMillis - run.earlierMillis;
      boolean isNextOfThisRun =
          next.start == LogRecord.NONE
              && next.end >= run.start
              && next.earlierRuns <= run.earlierRuns + 1;
      long latest =
          Math.max(
              next.start == LogRecord.NONE ? Math.max(next.end, next.cancelled) : next.start,
              run.start);
      run.end =
          isNextOfThisRun
              ? next.end
              : ran > 0
                  ? Math.min(latest, run.start + ran)
                  : run.end != LogRecord.NONE ? run.end : latest;
      run.detail = isNextOfThisRun ? next.detail : run.detail;
    }
    if (run.end != LogRecord.NONE) {
      run.status = "REQUEUED";
      run.detail = run.detail.isEmpty() ? "evicted" : run.detail;
    } else if (findings.endOfOlderDump(run).isPresent()) {
      run.status = WorkloadState.DELETED;
      run.end = findings.endOfOlderDump(run).getAsLong();
    }
    run.running = run.end == LogRecord.NONE;
    run.unfinished = run.running;
  }

  /**
   * A Workload that a later dump lacks has been deleted, and waited at least until the last that
   * has it.
   */
  private void endWait(LogRecord last) {
    last.end = LogRecord.NONE;
    if (last.status.equals(WorkloadState.PENDING) && findings.endOfOlderDump(last).isPresent()) {
      last.status = WorkloadState.DELETED;
      last.cancelled = findings.endOfOlderDump(last).getAsLong();
      last.unfinished = false;
    }
    last.skip(
        last.milliGpus == 0
            ? SkipReason.NO_GPUS
            : last.status.equals(WorkloadState.DEACTIVATED)
                ? SkipReason.HELD
                : SkipReason.NEVER_STARTED);
  }

  /**
   * The flavors of its queue that its pods would take, with commas between; empty if they would
   * take all.
   */
  private String flavors(String wishes, String queueName, List<LogRecord> runs) {
    KueueQueues site = findings.site();
    QuotaHolder queue = site.queues().get(queueName);
    if (queue == null) {
      return "";
    }
    try {
      JsonNode wanted = wishes.isEmpty() ? MissingNode.getInstance() : JSON.readTree(wishes);
      List<String> suited =
          queue.quotas().stream()
              .map(QuotaHolder.FlavorQuota::flavor)
              .filter(
                  name ->
                      Optional.ofNullable(site.flavors().get(name))
                              .map(flavor -> flavor.suits(wanted))
                              .orElse(true)
                          || runs.stream().anyMatch(run -> run.gpuType.equals(name)))
              .toList();
      return suited.size() == queue.quotas().size() ? "" : String.join(",", suited);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}

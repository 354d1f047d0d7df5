package dev.headroom.ingest.record;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What a log shows of one partition's jobs with GPUs. Those of splits and files merge. */
public final class PartitionUse implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * Jobs are preempted as a rule, and not by a rare act of an operator, from one run in this many.
   */
  private static final long ONE_IN = 50;

  private final Set<String> nodes = new HashSet<>();
  private final Map<String, Long> runsByQos = new HashMap<>();
  private final Map<String, Long> preemptedByQos = new HashMap<>();

  public void addRun(String qos, Collection<String> hosts, boolean preempted) {
    nodes.addAll(hosts);
    runsByQos.merge(qos, 1L, Long::sum);
    if (preempted) {
      preemptedByQos.merge(qos, 1L, Long::sum);
    }
  }

  void merge(PartitionUse other) {
    nodes.addAll(other.nodes);
    other.runsByQos.forEach((qos, runs) -> runsByQos.merge(qos, runs, Long::sum));
    other.preemptedByQos.forEach((qos, runs) -> preemptedByQos.merge(qos, runs, Long::sum));
  }

  /** Those that its jobs ran on. */
  public Set<String> nodes() {
    return nodes;
  }

  /** Those that its jobs ran under. */
  public Set<String> qos() {
    return runsByQos.keySet();
  }

  /** Whether its jobs were preempted as a rule, under every QOS. */
  public boolean showsPreemption() {
    return !runsByQos.isEmpty()
        && runsByQos.entrySet().stream()
            .allMatch(
                runs -> ONE_IN * preemptedByQos.getOrDefault(runs.getKey(), 0L) >= runs.getValue());
  }
}

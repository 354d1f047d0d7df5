package dev.headroom.ingest.rules;

import java.io.Serializable;
import java.util.List;

/**
 * A partition as Slurm's configuration has it.
 *
 * @param nodes empty where the file does not spell them out
 * @param preemptMode how its jobs are preempted; empty for the cluster's way
 * @param qos the QOS whose limits hold for all of its jobs; empty if there is none
 * @param jobFactor what it adds to its jobs' priority, against the other partitions
 */
public record Partition(
    String name,
    List<String> nodes,
    long tier,
    String preemptMode,
    String qos,
    long jobFactor,
    Billing billing)
    implements Serializable {
  /** What each CPU, megabyte and GPU of a job adds to its owner's usage. */
  public record Billing(double cpu, double megabyte, double gpu) implements Serializable {
    public static final Billing BY_CPUS = new Billing(1, 0, 0);
  }
}

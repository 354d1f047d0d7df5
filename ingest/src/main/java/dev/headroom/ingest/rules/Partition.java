package dev.headroom.ingest.rules;

import java.io.Serializable;
import java.util.List;

/**
 * A partition as Slurm's configuration has it.
 *
 * @param nodes empty where the file does not spell them out
 * @param preemptMode how its jobs are preempted; empty for the cluster's way
 * @param qos the QOS whose limits hold for all of its jobs; empty if there is none
 */
public record Partition(String name, List<String> nodes, long tier, String preemptMode, String qos)
    implements Serializable {}

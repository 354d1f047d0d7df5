package dev.headroom.ingest.rules;

import java.io.Serializable;
import java.util.List;

/**
 * A quality of service.
 *
 * @param preempts the QOSs whose jobs its own may preempt
 * @param preemptMode how its own jobs are preempted; empty for the cluster's way
 * @param overPartition whether its limits go before those of a partition's QOS
 */
public record Qos(
    String name,
    List<String> preempts,
    String preemptMode,
    boolean overPartition,
    long priority,
    List<Limit> limits)
    implements Serializable {}

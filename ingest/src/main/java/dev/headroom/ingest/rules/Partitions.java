package dev.headroom.ingest.rules;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * A cluster's partitions, and how it preempts.
 *
 * @param cluster its name; empty if no file gives it
 * @param preemptMode for the partitions and QOSs that have none of their own
 * @param requeueSeconds for how long a preempted job is held before it queues again
 */
public record Partitions(
    String cluster,
    PreemptBy preemptBy,
    String preemptMode,
    long requeueSeconds,
    List<Partition> all)
    implements Serializable {
  public static final Partitions UNKNOWN =
      new Partitions("", PreemptBy.UNKNOWN, "", Partitions.USUAL_REQUEUE_SECONDS, List.of());

  /** The life of a credential, and a second. */
  public static final long USUAL_REQUEUE_SECONDS = 121;

  /** Slurm's PreemptType. */
  public enum PreemptBy {
    UNKNOWN,
    NOTHING,
    PARTITION,
    QOS
  }

  public Optional<Partition> named(String name) {
    return all.stream().filter(partition -> partition.name().equals(name)).findFirst();
  }

  /** Whether jobs that are preempted in this way give up their GPUs. Suspended ones do not. */
  boolean freesGpus(String ownMode) {
    return (ownMode.isEmpty() ? preemptMode : ownMode).matches("(?i).*(requeue|cancel).*");
  }
}

package dev.headroom.ingest.rules;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Whose GPUs a job may take. Jobs that can be preempted fall into classes, each named for its
 * partition or, where Slurm preempts by QOS, for its QOS.
 *
 * @param preemptible the partitions whose jobs can all be preempted
 */
public record Preemption(Partitions partitions, List<Qos> qos, Set<String> preemptible)
    implements Serializable {
  public static final Preemption NONE = new Preemption(Partitions.UNKNOWN, List.of(), Set.of());

  /** The class of a job that nothing preempts. */
  public static final String SAFE = "";

  /** Whether the site's files say who preempts whom. Otherwise only the log can show it. */
  public boolean isStated() {
    return switch (partitions.preemptBy()) {
      case UNKNOWN -> false;
      case NOTHING -> true;
      case PARTITION -> !partitions.all().isEmpty();
      case QOS -> !qos.isEmpty();
    };
  }

  public String classOf(String partition, String jobQos) {
    if (goesByQos()) {
      return qos.stream().anyMatch(other -> victimsOf("", other.name()).contains(jobQos))
          ? jobQos
          : SAFE;
    }
    return preemptible.contains(partition) ? partition : SAFE;
  }

  /** The classes whose GPUs are as good as free for a job. */
  public Set<String> victimsOf(String partition, String jobQos) {
    if (goesByQos()) {
      List<String> listed =
          qos.stream()
              .filter(own -> own.name().equals(jobQos))
              .flatMap(own -> own.preempts().stream())
              .toList();
      return qos.stream()
          .filter(victim -> listed.contains(victim.name()) && !victim.name().equals(jobQos))
          .filter(victim -> partitions.freesGpus(victim.preemptMode()))
          .map(Qos::name)
          .collect(Collectors.toSet());
    }
    return preemptible.stream()
        .filter(
            victim -> isStated() ? outranks(partition, victim) : !preemptible.contains(partition))
        .collect(Collectors.toSet());
  }

  /** Whether the files let the jobs of one partition preempt those of another, by their tiers. */
  public boolean outranks(String partition, String victim) {
    Optional<Partition> lower = partitions.named(victim);
    return partitions.preemptBy() == Partitions.PreemptBy.PARTITION
        && lower.isPresent()
        && partitions.freesGpus(lower.get().preemptMode())
        && partitions.named(partition).filter(own -> own.tier() > lower.get().tier()).isPresent();
  }

  public boolean goesByQos() {
    return partitions.preemptBy() == Partitions.PreemptBy.QOS && isStated();
  }
}

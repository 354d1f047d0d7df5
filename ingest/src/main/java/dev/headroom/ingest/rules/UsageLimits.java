package dev.headroom.ingest.rules;

import java.io.Serializable;
import java.util.List;

/** The QOSs and associations of a cluster, with today's limits. */
public record UsageLimits(List<Qos> qos, List<Association> associations) implements Serializable {
  public static final UsageLimits NONE = new UsageLimits(List.of(), List.of());

  public boolean isEmpty() {
    return qos.stream().allMatch(one -> one.limits().isEmpty())
        && associations.stream().allMatch(one -> one.limits().isEmpty());
  }

  /** What is left where Slurm enforces no limit: priorities, shares, and who may preempt whom. */
  public UsageLimits unenforced() {
    return new UsageLimits(
        qos.stream()
            .map(
                one ->
                    new Qos(
                        one.name(),
                        one.preempts(),
                        one.preemptMode(),
                        false,
                        one.priority(),
                        List.of()))
            .toList(),
        associations.stream().map(one -> one.with(List.of())).toList());
  }
}

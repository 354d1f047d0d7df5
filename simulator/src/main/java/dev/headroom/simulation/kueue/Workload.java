package dev.headroom.simulation.kueue;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.quota.Ledger;
import dev.headroom.simulation.site.Cohorts;
import java.util.Comparator;

/** A job in a ClusterQueue. */
final class Workload {

  /** The order within a queue. An evicted job keeps its place. */
  static final Comparator<Workload> FIRST_TO_ADMIT =
      (one, other) ->
          one.priority != other.priority
              ? Long.compare(other.priority, one.priority)
              : one.created != other.created
                  ? Long.compare(one.created, other.created)
                  : Integer.compare(one.tag, other.tag);

  static final Comparator<Workload> FIRST_TO_EVICT =
      (one, other) ->
          one.priority != other.priority
              ? Long.compare(one.priority, other.priority)
              : one.admitted != other.admitted
                  ? Long.compare(other.admitted, one.admitted)
                  : Integer.compare(other.tag, one.tag);

  /** Its handle in the engine, and what its source knows it by. */
  final int job;

  final int tag;
  final Cohorts.Claim claim;
  final long priority;
  final long amount;
  final long created;

  /** While it runs: the quota that it is charged to, and since when. */
  int quota = Ledger.NONE;

  long admitted;

  Workload(Engine engine, int job) {
    this.job = job;
    tag = engine.jobs().tag(job);
    claim = requireNonNull(engine.source().kind(engine.jobs().sizeClass(job)).claim());
    priority = claim.priority();
    amount = claim.amount();
    created = engine.source().submitTime(tag);
  }

  boolean mayPreempt(Workload other, Cohorts.Victims rule) {
    return switch (rule) {
      case NEVER -> false;
      case LOWER_PRIORITY -> other.priority < priority;
      case LOWER_OR_NEWER_EQUAL_PRIORITY ->
          other.priority < priority || (other.priority == priority && other.created > created);
      case ANY -> true;
    };
  }
}

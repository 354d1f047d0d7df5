package dev.headroom.simulation.engine;

import dev.headroom.simulation.quota.Ledger;
import java.util.List;

/** A stream of jobs in arrival order. */
public interface Arrivals {
  /**
   * The need of each size class, ascending. Jobs of one need share a class, unless they are under
   * different limits.
   */
  long[] needs();

  /** Whether every estimate equals its job's duration. */
  boolean exactEstimates();

  /** The submit time of the job with this number. Called once for each job, in order. */
  long submitTime(int number);

  /** Adds the job that {@link #submitTime} was last asked about, and returns its handle. */
  int add(int number, long submitTime, Jobs jobs);

  /** Who the job with this tag belongs to. May be asked at any time, in any order. */
  default Owner owner(int tag) {
    return Owner.UNKNOWN;
  }

  /** A number for the model of a job that has been added, from 0; -1 if it has none. */
  default int model(Jobs jobs, int job) {
    return -1;
  }

  /** The owners of all jobs, each once. */
  default List<Owner> owners() {
    return List.of(Owner.UNKNOWN);
  }

  default Units units() {
    return Units.PLAIN;
  }

  /** The limits on what accounts hold. */
  default List<Ledger.Limit> limits() {
    return List.of();
  }

  /** The index of the limit that the jobs of a size class are charged to. */
  default int limitOf(int sizeClass) {
    return Ledger.NONE;
  }
}

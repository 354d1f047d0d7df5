package dev.headroom.simulation.engine;

import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.SiteRules;
import java.util.List;

/** A stream of jobs in arrival order. */
public interface Arrivals {
  int NO_ARRAY = -1;

  /**
   * The need of each size class, ascending. Jobs of one need share a class, unless they are of
   * different kinds.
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

  default SiteRules rules() {
    return SiteRules.NONE;
  }

  /** What the rules say of the jobs of a size class. */
  default JobKind kind(int sizeClass) {
    return JobKind.PLAIN;
  }

  /**
   * When a job was submitted, which is before its arrival if it was held or depended on another.
   */
  default long firstSubmitted(Jobs jobs, int job) {
    return jobs.submitTime(job);
  }

  /** A number for the array that the job with this tag is a task of; or {@link #NO_ARRAY}. */
  default int array(int tag) {
    return NO_ARRAY;
  }

  /** Lets the job with this tag arrive at an engine's present instant. Only given jobs can. */
  default void submit(int tag, Engine engine) {
    throw new UnsupportedOperationException("These jobs arrive only in their order");
  }
}

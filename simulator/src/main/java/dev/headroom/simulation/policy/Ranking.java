package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Arrivals;

/**
 * The order in which a backfilling policy tries its waiting jobs: highest rank first, then by
 * seniority, and then by arrival.
 *
 * <p>Ranks may change with time. But a ranking sorts jobs into lanes, and among the jobs of one
 * lane and size a later arrival never outranks an earlier one. So only the head of each lane has to
 * be ranked.
 */
interface Ranking {
  /** The number of a job's lane, from 0. */
  int lane(int job);

  /** The part of a rank that all jobs of a lane share now, which is worked out once for them. */
  default double lanePart(int lane) {
    return 0;
  }

  long of(int job, double lanePart);

  default long of(int job) {
    return of(job, lanePart(lane(job)));
  }

  /** What breaks a tie of ranks before arrival does, least first. */
  default long seniority(int job) {
    return 0;
  }

  /** A number for the array that a job is a task of, where only its first tasks are tried. */
  default int array(int job) {
    return Arrivals.NO_ARRAY;
  }

  default void started(int job) {}

  default void ended(int job) {}

  /** Takes over what the ranking of a forked engine remembers. */
  default void inherit(Ranking earlier) {}
}

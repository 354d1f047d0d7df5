package dev.headroom.analysis.causes;

/** What is free for the jobs of some pools as their log goes by. */
interface Room {
  void arrive(Visit visit);

  /** Takes 1 at a run's start, and -1 at its end. */
  void change(Visit visit, int run, int sign);

  void leave(Visit visit);

  /** What a job that has just arrived waits for. Jobs that wait for the same get the same one. */
  Need need(Visit visit);

  /** Brings it up to a time, and gives the next at which it changes with no start or end. */
  long advanceTo(long now);

  /** Claims a pool's GPUs that are in use or down, and gives its capacity. */
  long claimUse(int pool, GpuHours hours);

  /** Whether nodes are stated for a pool, and it is not known just now what is free on each. */
  boolean missesPlaces(int pool);
}

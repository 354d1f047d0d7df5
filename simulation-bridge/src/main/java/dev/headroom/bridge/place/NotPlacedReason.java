package dev.headroom.bridge.place;

/** Why no model can be made of a pool. */
public enum NotPlacedReason {
  TOO_FEW_JOBS,
  NO_RUNNING_TIME,
  ALL_JOBS_LARGE,
  NO_FEASIBLE_RATIO,
  RESTART_COST_TOO_HIGH,
  CONCURRENCY_TOO_HIGH,
  FREQUENCY_TOO_LOW,
  PREEMPTIBLE
}

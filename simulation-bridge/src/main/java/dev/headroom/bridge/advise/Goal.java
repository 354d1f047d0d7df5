package dev.headroom.bridge.advise;

import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.JobGroup;

/** Whose mean wait a piece of advice is to cut. */
public enum Goal {
  ALL(JobGroup.ALL, FidelityRow.FEWEST_JOBS_FOR_A_GAP),
  LARGE(JobGroup.LARGE, FidelityRow.FEWEST_LARGE_JOBS);

  private final JobGroup jobs;
  private final long fewestToConfirm;

  Goal(JobGroup jobs, long fewestToConfirm) {
    this.jobs = jobs;
    this.fewestToConfirm = fewestToConfirm;
  }

  public JobGroup jobs() {
    return jobs;
  }

  /** How many of them the log's last third must have. */
  public long fewestToConfirm() {
    return fewestToConfirm;
  }
}

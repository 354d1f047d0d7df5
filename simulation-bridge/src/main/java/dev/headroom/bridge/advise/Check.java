package dev.headroom.bridge.advise;

/** What the log's last third says of a change that was chosen on the first two. */
public enum Check {
  CONFIRMED,
  /** It has too few of the jobs to tell. */
  TOO_FEW_JOBS,
  /** Nearly all the waiting lies in one of the two periods, so the other cannot tell. */
  WAITING_IN_ONE_PERIOD,
  /** The gain is small there, or within chance. */
  NOT_CONFIRMED
}

package dev.headroom.bridge.replay;

/** What a policy knows of a job's length in replay. */
public enum Estimates {
  EXACT,
  /** The time limit that its user gave; the exact length where there is none. */
  LIMIT;

  /** Takes -1 for no time limit. */
  public long of(long timeLimit, long duration) {
    return this == LIMIT && timeLimit >= 0 ? timeLimit : duration;
  }
}

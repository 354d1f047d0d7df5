package dev.headroom.analysis.waits;

/**
 * One job's wait by cause, in milliseconds. All are 0 where the job's size is unknown.
 *
 * @param heldUntil for a job that started and has been held, the end of the last such stretch
 */
record Wait(
    QueuedJob job,
    long full,
    long overtaken,
    long fragmented,
    long behind,
    long held,
    long heldUntil) {

  static Wait withoutCauses(QueuedJob job) {
    return new Wait(job, 0, 0, 0, 0, 0, 0);
  }
}

package dev.headroom.bridge.plan;

import dev.headroom.simulation.engine.Owner;
import org.jspecify.annotations.Nullable;

/**
 * A job of a scenario. Times are in milliseconds, on the log's clock.
 *
 * @param estimate what the scheduler takes its duration to be
 * @param model empty if it has none
 * @param speed that of the cards that its duration and its estimate are for
 * @param group its band or {@link JobGroup#ADDED}; null if the answer is not about it
 * @param recordedWait until its first start, or until the log's end if it is pending; {@link
 *     #UNRECORDED} if the log does not have it
 * @param pending whether it had not started when the log ended, so that its duration is a guess
 */
record PlannedJob(
    long milliGpus,
    long submit,
    long duration,
    long estimate,
    Owner owner,
    String model,
    double speed,
    @Nullable JobGroup group,
    long recordedWait,
    boolean pending) {
  static final long UNRECORDED = -1;

  /** A new job without an owner, whose time limit is its length. */
  static PlannedJob added(long milliGpus, long submit, long length) {
    return new PlannedJob(
        milliGpus, submit, length, length, Owner.UNKNOWN, "", 1, JobGroup.ADDED, UNRECORDED, false);
  }

  /** Whether the log has the whole of its wait. */
  boolean hasWholeWait() {
    return recordedWait != UNRECORDED && !pending;
  }

  double work() {
    return (double) milliGpus * (double) duration;
  }

  /** A copy that comes so much later, or earlier. */
  PlannedJob shiftedBy(long millis) {
    return new PlannedJob(
        milliGpus,
        submit + millis,
        duration,
        estimate,
        owner,
        model,
        speed,
        group,
        UNRECORDED,
        false);
  }
}

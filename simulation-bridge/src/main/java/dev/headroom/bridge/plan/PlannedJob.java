package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.Holds;
import dev.headroom.simulation.engine.Owner;
import org.jspecify.annotations.Nullable;

/**
 * A job of a scenario. Times are in milliseconds, on the log's clock.
 *
 * @param hold for how long it is kept out of the queue, where holds are kept
 * @param estimate what the scheduler takes its duration to be
 * @param model empty if it has none
 * @param speed that of the cards that its duration and its estimate are for
 * @param group its band or {@link JobGroup#ADDED}; null if the answer is not about it
 */
record PlannedJob(
    long milliGpus,
    long submit,
    long hold,
    long duration,
    long estimate,
    Owner owner,
    String model,
    double speed,
    @Nullable JobGroup group) {
  /** A job without a model, whose times are those at speed 1. */
  PlannedJob(
      long milliGpus,
      long submit,
      long hold,
      long duration,
      long estimate,
      Owner owner,
      @Nullable JobGroup group) {
    this(milliGpus, submit, hold, duration, estimate, owner, "", 1, group);
  }

  /** When it joins the queue. */
  long ready(Holds holds) {
    return holds == Holds.KEEP ? submit + hold : submit;
  }

  /** The response less the duration, had it ended then. */
  long delay(long end) {
    return end - submit - duration;
  }

  double work() {
    return (double) milliGpus * (double) duration;
  }

  PlannedJob shiftedBy(long millis) {
    return new PlannedJob(
        milliGpus, submit + millis, hold, duration, estimate, owner, model, speed, group);
  }

  /** The same job as a new one, with another time and hold. */
  PlannedJob addedAt(long otherSubmit, long otherHold) {
    return new PlannedJob(
        milliGpus, otherSubmit, otherHold, duration, estimate, owner, model, speed, JobGroup.ADDED);
  }
}

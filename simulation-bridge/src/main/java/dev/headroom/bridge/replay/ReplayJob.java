package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.nodes.NodeAllocation;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A job as it is replayed: at its size, for its total running time. Times are in milliseconds.
 *
 * @param submit when it joins the replay; its start, where the log has no submit time
 * @param duration {@link #PENDING} if it had not started when the log ended
 * @param recordedEnd when it really ended
 * @param recordedDelay how long it really waited, even before the window
 * @param recordedWait how long it waited for its first start; -1 if it was not submitted in the
 *     window
 * @param timeLimit -1 if it has none
 * @param user empty if the log names none
 * @param account empty if the jobs table has none
 * @param model empty if the log names none
 * @param speed that of the cards that it ran on; 1 where that is not known
 */
public record ReplayJob(
    String id,
    long milliGpus,
    long submit,
    boolean submitKnown,
    long duration,
    long recordedEnd,
    long recordedDelay,
    long recordedWait,
    long timeLimit,
    String user,
    String account,
    String model,
    double speed) {
  static final long PENDING = -1;

  /** Submit time, then id as text. The rest only keeps equal ids in a fixed order. */
  public static final Comparator<ReplayJob> ARRIVAL_ORDER =
      Comparator.comparingLong(ReplayJob::submit)
          .thenComparing(ReplayJob::id)
          .thenComparing(ReplayJob::toString);

  /** The job of a row whose outcome is that it ran. */
  public static ReplayJob of(JobRow row) {
    return of(row, 1);
  }

  static ReplayJob of(JobRow row, double speed) {
    long start = requireNonNull(row.startMs());
    long end = requireNonNull(row.endMs());
    // Folders from release 0.1.0 have neither an arrival nor a delay.
    long submit =
        Objects.requireNonNullElse(
            row.arrivalMs(), Math.min(start, Objects.requireNonNullElse(row.submitMs(), start)));
    return new ReplayJob(
        row.jobId(),
        requireNonNull(row.milliGpus()),
        submit,
        row.submitMs() != null,
        row.runMs(),
        end,
        Objects.requireNonNullElse(row.delayMs(), end - submit - row.runMs()),
        row.submitMs() == null || row.submitMs() < submit ? -1 : start - submit,
        Objects.requireNonNullElse(row.timeLimitMs(), -1L),
        Objects.requireNonNullElse(row.user(), ""),
        Objects.requireNonNullElse(row.account(), ""),
        Objects.requireNonNullElse(row.model(), ""),
        speed);
  }

  /** The job of a row that never started, if it was still in the queue at the log's end. */
  static Optional<ReplayJob> pending(JobRow row, long latest, double speed) {
    Long submit = row.submitMs();
    Long size = row.milliGpus();
    OptionalLong wait = SchedulerRules.waitOfNeverStarted(submit, null, row.status(), latest);
    if (submit == null
        || size == null
        || size == 0
        || row.cancelledMs() != null
        || wait.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new ReplayJob(
            row.jobId(),
            size,
            Objects.requireNonNullElse(row.arrivalMs(), submit),
            true,
            PENDING,
            latest,
            wait.getAsLong(),
            wait.getAsLong(),
            Objects.requireNonNullElse(row.timeLimitMs(), -1L),
            Objects.requireNonNullElse(row.user(), ""),
            Objects.requireNonNullElse(row.account(), ""),
            Objects.requireNonNullElse(row.model(), ""),
            speed));
  }

  /** A job of which no log has a record. */
  public static ReplayJob madeUp(
      String id, long milliGpus, long submit, long duration, long timeLimit) {
    return new ReplayJob(
        id, milliGpus, submit, true, duration, submit + duration, 0, 0, timeLimit, "", "", "", 1);
  }

  /** The same job, had it been submitted at another time. */
  public ReplayJob submittedAt(long time) {
    return new ReplayJob(
        id,
        milliGpus,
        time,
        true,
        duration,
        time + duration,
        0,
        0,
        timeLimit,
        user,
        account,
        model,
        speed);
  }

  /** The time at speed 1 that stands for a time at some speed. */
  public static long atSpeedOne(long millis, double speed) {
    return NodeAllocation.ticks(millis, speed);
  }

  public Owner owner() {
    return new Owner(user, account);
  }

  public double gpus() {
    return (double) milliGpus / JobRow.MILLI;
  }

  /** The response less the duration, had it ended then. */
  public long delay(long end) {
    return end - submit - duration;
  }
}

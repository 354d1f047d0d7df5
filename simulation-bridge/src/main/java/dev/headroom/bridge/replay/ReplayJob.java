package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.site.JobRequest;
import dev.headroom.ingest.record.SchedulerRules;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Owner;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A job as it is replayed: at its size, for its total running time. Times are in milliseconds.
 *
 * @param submit when it joins the replay; its start, where the log has no submit time
 * @param duration for a pending job 0, or a guess
 * @param recordedEnd when it really ended
 * @param recordedDelay how long it really waited, even before the window
 * @param recordedWait until its first start or, if it is pending, the log's end; {@link
 *     #UNRECORDED} if the log does not have it
 * @param timeLimit -1 if it has none
 * @param user empty if the log names none
 * @param account empty if the jobs table has none
 * @param model empty if the log names none
 * @param speed that of the cards that it ran on; 1 where that is not known
 * @param pending whether it had not started when the log ended
 * @param group in a plan, its band or {@link JobGroup#ADDED}; null if the answer is not about it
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
    double speed,
    boolean pending,
    Submission submission,
    @Nullable JobGroup group)
    implements Serializable {
  public static final long UNRECORDED = -1;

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
    // Where the arrival and the delay are not stored, they follow from the other times.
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
        row.submitMs() == null || row.submitMs() < submit ? UNRECORDED : start - submit,
        Objects.requireNonNullElse(row.timeLimitMs(), -1L),
        Objects.requireNonNullElse(row.user(), ""),
        Objects.requireNonNullElse(row.account(), ""),
        Objects.requireNonNullElse(row.model(), ""),
        speed,
        false,
        Submission.of(row),
        null);
  }

  /** The job of a row that never started, if it was still in the queue at the log's end. */
  static Optional<ReplayJob> ofPending(JobRow row, long latest, double speed) {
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
            0,
            latest,
            wait.getAsLong(),
            wait.getAsLong(),
            Objects.requireNonNullElse(row.timeLimitMs(), -1L),
            Objects.requireNonNullElse(row.user(), ""),
            Objects.requireNonNullElse(row.account(), ""),
            Objects.requireNonNullElse(row.model(), ""),
            speed,
            true,
            Submission.of(row),
            null));
  }

  /** A job of which no log has a record. */
  public static ReplayJob madeUp(
      String id, long milliGpus, long submit, long duration, long timeLimit) {
    return new ReplayJob(
        id,
        milliGpus,
        submit,
        true,
        duration,
        submit + duration,
        0,
        UNRECORDED,
        timeLimit,
        "",
        "",
        "",
        1,
        false,
        Submission.NONE,
        JobGroup.ADDED);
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
        UNRECORDED,
        timeLimit,
        user,
        account,
        model,
        speed,
        false,
        submission.ofCopy(),
        group);
  }

  /**
   * The same job as a plan takes it, which needs no id.
   *
   * @param estimate becomes its time limit
   */
  public ReplayJob planned(
      @Nullable JobGroup planGroup, long length, long estimate, double planSpeed, long wait) {
    return new ReplayJob(
        "",
        milliGpus,
        submit,
        submitKnown,
        length,
        recordedEnd,
        recordedDelay,
        wait,
        estimate,
        user,
        account,
        model,
        planSpeed,
        pending,
        submission,
        planGroup);
  }

  /**
   * The same job where a replay preempts it itself: if it began again in the log, only its last run
   * counts, and the others are delay.
   */
  public ReplayJob withoutLostRuns() {
    return submission.lastRunMillis() == 0
        ? this
        : new ReplayJob(
            id,
            milliGpus,
            submit,
            submitKnown,
            Math.min(duration, submission.lastRunMillis()),
            recordedEnd,
            recordedDelay + Math.max(0, duration - submission.lastRunMillis()),
            recordedWait,
            timeLimit,
            user,
            account,
            model,
            speed,
            pending,
            submission,
            group);
  }

  /** The same job, which now says which pool it is in. */
  public ReplayJob in(String pool) {
    return submission.request().pool().isEmpty() ? asking(JobRequest.in(pool)) : this;
  }

  /** The same job with another request. */
  public ReplayJob asking(JobRequest request) {
    return new ReplayJob(
        id,
        milliGpus,
        submit,
        submitKnown,
        duration,
        recordedEnd,
        recordedDelay,
        recordedWait,
        timeLimit,
        user,
        account,
        model,
        speed,
        pending,
        new Submission(
            request, submission.array(), submission.heldMillis(), submission.lastRunMillis()),
        group);
  }

  /** Whether the log has the whole of its wait. */
  public boolean hasWholeWait() {
    return recordedWait != UNRECORDED && !pending;
  }

  /** In thousandths of a GPU, times milliseconds. */
  public double work() {
    return (double) milliGpus * (double) duration;
  }

  public Owner owner() {
    return new Owner(user, account);
  }

  public double gpus() {
    return (double) milliGpus / JobRow.MILLI;
  }
}

package dev.headroom.bridge.replay;

import dev.headroom.data.table.Table;

/** A {@link ReplayJob} as a scratch file holds it. */
record SortedJobRow(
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
    String submission) {
  static final Table<SortedJobRow> TABLE =
      Table.of("sorted_jobs", SortedJobRow.class, "One group's jobs in arrival order.");

  static SortedJobRow of(ReplayJob job) {
    return new SortedJobRow(
        job.id(),
        job.milliGpus(),
        job.submit(),
        job.submitKnown(),
        job.duration(),
        job.recordedEnd(),
        job.recordedDelay(),
        job.recordedWait(),
        job.timeLimit(),
        job.user(),
        job.account(),
        job.model(),
        job.speed(),
        job.pending(),
        job.submission().packed());
  }

  ReplayJob job() {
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
        Submission.unpack(submission),
        null);
  }
}

package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Owner;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A job from a table of new jobs. Times are in milliseconds.
 *
 * @param timeLimit -1 if it has none
 */
public record FileJob(
    String pool,
    long milliGpus,
    long submit,
    long duration,
    long timeLimit,
    String user,
    String account,
    String model)
    implements Serializable {
  /** They are sent to every executor, and are meant to be few beside the log's own. */
  private static final long MOST_JOBS = 1_000_000;

  /** Takes the tables that ingest has made of the file, and gives its jobs in arrival order. */
  public static List<FileJob> read(String file, Tables ingested) throws IOException {
    if (ingested.rowCount(JobRow.TABLE) > MOST_JOBS) {
      throw new UserError(
          file
              + ": --add takes up to "
              + Words.count(MOST_JOBS, "job")
              + ". For more of the same work, use --growth.");
    }
    List<JobRow> rows = ingested.read(JobRow.TABLE);
    Optional<JobRow> unusable =
        rows.stream().filter(row -> row.outcome() != JobRow.Outcome.RAN).findFirst();
    if (unusable.isPresent()) {
      throw new UserError(
          file
              + ": the job "
              + Words.quote(unusable.get().jobId())
              + " has no length. Give every job a duration, or a start and an end.");
    }
    return rows.stream()
        .sorted(Comparator.comparing(ReplayJob::of, ReplayJob.ARRIVAL_ORDER))
        .map(FileJob::of)
        .toList();
  }

  Owner owner() {
    return new Owner(user, account);
  }

  private static FileJob of(JobRow row) {
    ReplayJob job = ReplayJob.of(row);
    return new FileJob(
        row.pool(),
        job.milliGpus(),
        job.submit(),
        job.duration(),
        job.timeLimit(),
        job.user(),
        job.account(),
        job.model());
  }
}

package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import java.io.IOException;
import java.util.List;

/** The new jobs of a table, at their own times. */
public record AddFromFile(String typed, String file) implements MoreJobs {
  /** They are sent to every executor, and are meant to be few beside the log's own. */
  private static final long MOST_JOBS = 1_000_000;

  /**
   * Takes the tables that ingest has made of the file. Gives all jobs of a file with one pool,
   * whatever its name; of a file with several, those of the planned pools.
   */
  public List<ReplayJob> read(Tables ingested, PlannedPools pools) throws IOException {
    if (ingested.rowCount(JobRow.TABLE) > MOST_JOBS) {
      throw new UserError(
          file
              + ": --add takes up to "
              + Words.count(MOST_JOBS, "job")
              + ". For more of the same work, use --growth.");
    }
    List<JobRow> rows = ingested.read(JobRow.TABLE);
    for (JobRow row : rows) {
      if (row.outcome() != JobRow.Outcome.RAN) {
        throw new UserError(
            file
                + ": the job "
                + Words.quote(row.jobId())
                + " has no length. Give every job a duration, or a start and an end.");
      }
    }
    List<String> names = rows.stream().map(JobRow::pool).distinct().sorted().toList();
    List<ReplayJob> own =
        rows.stream()
            .filter(
                row ->
                    names.size() == 1
                        || pools.members().stream()
                            .anyMatch(pool -> pool.pool().equals(row.pool())))
            .map(ReplayJob::of)
            .sorted(ReplayJob.ARRIVAL_ORDER)
            .toList();
    if (own.isEmpty()) {
      throw new UserError(
          file
              + ": it has jobs for the pools "
              + Words.some(names, 10)
              + ", and none for "
              + pools.key().pool()
              + ".");
    }
    return own;
  }

  @Override
  public List<ReplayJob> jobs(PlanInput input, List<PoolRow> queue, int earlier, int draw) {
    return input.jobsOf(file).stream()
        .map(
            job ->
                job.planned(
                    JobGroup.ADDED,
                    job.duration(),
                    input.options().estimates().of(job.timeLimit(), job.duration()),
                    1,
                    ReplayJob.UNRECORDED))
        .toList();
  }

  @Override
  public Amount amount(PlanInput input, LogFacts facts) {
    List<ReplayJob> jobs = input.jobsOf(file);
    return new Amount(
        jobs.size(),
        jobs.stream().mapToDouble(ReplayJob::duration).sum(),
        jobs.stream().mapToLong(ReplayJob::milliGpus).max().orElse(0));
  }

  @Override
  public boolean dependsOnChance() {
    return false;
  }

  @Override
  public void check(ChangeChecks checks) {
    List<ReplayJob> jobs = checks.input().jobsOf(file);
    long outside =
        jobs.stream().filter(job -> !checks.facts().window().contains(job.submit())).count();
    if (outside == jobs.size()) {
      throw new UserError(
          file
              + ": none of its jobs is submitted between the log's first submission and its last,"
              + " so they would meet an empty pool. Give their times on the log's own clock.");
    }
    if (outside > 0) {
      checks.note(
          "Submitted before the log's first job or after its last, where the pool is emptier than"
              + " it was: "
              + Words.count(outside, "job")
              + " of "
              + file
              + ".");
    }
    for (ReplayJob job : jobs) {
      if (!checks.input().options().caps().allow(job.owner(), job.milliGpus())) {
        throw new UserError(
            file
                + ": a job of "
                + checks.amount(job.milliGpus())
                + " is larger than the cap of "
                + Words.quote(job.owner().accountOrUser())
                + ". Raise --max-gpus.");
      }
    }
  }
}

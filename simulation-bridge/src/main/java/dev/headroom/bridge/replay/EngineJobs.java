package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.site.RuleBook;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.site.SiteRules;
import dev.headroom.simulation.workload.JobColumns;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table of jobs as the engine's rows, in its units. A job that runs longer than the pool allows
 * is cut into pieces of that length, and each later piece pays the restart cost. Row i is the first
 * piece of job i, and the later pieces follow all first ones.
 */
final class EngineJobs implements JobColumns {
  static final int NONE = -1;

  /** A repeat of a site's replay moves each length by up to this share. */
  private static final double SHAKE = 0.01;

  private final JobTable jobs;
  private final Replay.Setup setup;
  private final long unit;

  /** For each job, the row at which its later pieces begin. Null if no job is cut. */
  private final int @Nullable [] laterRows;

  private final int[] jobOfLaterRow;

  /** By the row. There are none where the site has no rules. */
  private final int[] kinds;

  private final SiteRules rules;

  /** Takes the thousandths of a GPU that the engine counts as one. */
  EngineJobs(JobTable jobs, Replay.Setup setup, long unit) {
    this.jobs = jobs;
    this.setup = setup;
    this.unit = unit;
    jobOfLaterRow =
        jobs.indexes()
            .filter(job -> laterPieces(job) > 0)
            .flatMap(job -> IntStream.range(0, laterPieces(job)).map(piece -> job))
            .toArray();
    laterRows = jobOfLaterRow.length == 0 ? null : new int[jobs.size()];
    for (int job = 0, row = jobs.size(); laterRows != null && job < jobs.size(); job++) {
      laterRows[job] = row;
      row += laterPieces(job);
    }
    RuleBook book = new RuleBook(setup.site(), setup.caps().milliGpus(), setup.stretch());
    boolean hasLimits = setup.site().model().evidence().hasTimeLimits();
    kinds =
        IntStream.range(0, book.tellsJobsApart() ? size() : 0)
            .map(this::job)
            .map(
                job ->
                    book.kindOf(
                        jobs.owner(job),
                        jobs.request(job),
                        jobs.milliGpus(job),
                        hasLimits
                            ? Math.max(0, Math.min(setup.maxTimeMillis(), jobs.timeLimit(job)))
                            : 0))
            .toArray();
    rules = kinds.length == 0 ? SiteRules.NONE : book.rules();
  }

  boolean hasPieces() {
    return laterRows != null;
  }

  /** The piece that is submitted when this one ends, or {@link #NONE}. */
  int next(int row) {
    if (laterRows == null || row == lastRow(job(row))) {
      return NONE;
    }
    return row < jobs.size() ? laterRows[row] : row + 1;
  }

  int lastRow(int job) {
    return laterRows == null || laterPieces(job) == 0 ? job : laterRows[job] + laterPieces(job) - 1;
  }

  /** The sum of something over a job's pieces. */
  long sum(int job, IntToLongFunction ofRow) {
    long sum = 0;
    for (int row = job; row != NONE; row = next(row)) {
      sum += ofRow.applyAsLong(row);
    }
    return sum;
  }

  /** How long a piece runs on the cards that the job ran on, without its restart. */
  long length(int row) {
    long length = stretched(jobs.duration(job(row)) - done(row));
    if (setup.repeat() == 0) {
      return length;
    }
    // A job is moved alike in every scenario, whatever jobs stand beside it.
    long seed =
        new SplittableRandom(setup.repeat()).nextLong() + 31 * jobs.submit(job(row)) + length;
    return Math.round((double) length * (1 + new SplittableRandom(seed).nextDouble(-SHAKE, SHAKE)));
  }

  @Override
  public int size() {
    return jobs.size() + jobOfLaterRow.length;
  }

  /** That of the job's first piece. */
  @Override
  public long submitTime(int row) {
    return jobs.submit(job(row));
  }

  @Override
  public long need(int row) {
    return jobs.milliGpus(job(row)) / unit;
  }

  @Override
  public long duration(int row) {
    return atSpeedOne(row, length(row));
  }

  /** A later piece of a job that has outrun its limit has only its own length to go by. */
  @Override
  public long estimate(int row) {
    long left = jobs.estimate(job(row), setup.estimates()) - done(row);
    return row < jobs.size() || left > 0 ? atSpeedOne(row, stretched(left)) : duration(row);
  }

  @Override
  public Owner owner(int row) {
    return jobs.owner(job(row));
  }

  @Override
  public int model(int row) {
    return jobs.model(job(row));
  }

  @Override
  public Units units() {
    return new Units(
        Replay.TICKS_A_SECOND, Replay.TICKS_A_SECOND, (double) JobRow.MILLI / (double) unit);
  }

  @Override
  public SiteRules rules() {
    return rules;
  }

  @Override
  public int kind(int row) {
    return kinds[row];
  }

  @Override
  public long firstSubmitted(int row) {
    return jobs.firstSubmitted(job(row));
  }

  @Override
  public int array(int row) {
    return jobs.array(job(row));
  }

  int job(int row) {
    return row < jobs.size() ? row : jobOfLaterRow[row - jobs.size()];
  }

  private int laterPieces(int job) {
    return (int) (Math.max(0, jobs.duration(job) - 1) / setup.maxTimeMillis());
  }

  /** The time that the pieces before this one have run. */
  private long done(int row) {
    return row < jobs.size()
        ? 0
        : (row - requireNonNull(laterRows)[job(row)] + 1) * setup.maxTimeMillis();
  }

  /** As much of a time as one piece may take, times the stretch. */
  private long stretched(long millis) {
    return Math.round((double) Math.min(setup.maxTimeMillis(), millis) * setup.stretch());
  }

  private long atSpeedOne(int row, long millis) {
    return NodeAllocation.ticks(millis, jobs.speed(job(row)))
        + (row < jobs.size() ? 0 : setup.restartCostMillis());
  }
}

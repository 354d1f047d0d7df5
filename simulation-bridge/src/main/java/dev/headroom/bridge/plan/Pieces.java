package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.Numbering;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.ReplayPool;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.nodes.FreeGpus;
import dev.headroom.simulation.workload.JobColumns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Jobs as the engine's rows. A job that runs longer than the pool allows is cut into pieces of that
 * length, and each later piece pays the restart cost. Row i is the first piece of job i, and the
 * later pieces follow all first ones.
 */
final class Pieces implements JobColumns {
  static final int NONE = -1;

  private final List<Owner> owners;
  private final long unit;
  private final long[] submitTimes;
  private final long[] needs;
  private final Map<String, Long> caps = new HashMap<>();
  private final int[] jobOfRow;
  private final int[] nextRow;
  private final long[] durations;
  private final long[] estimates;
  private final int[] models;
  private final long[] lengths;

  /** Takes the thousandths of a GPU that the engine counts as one. */
  Pieces(List<PlannedJob> jobs, Model model, long maxTime, long unit, PlanOptions options) {
    owners = jobs.stream().map(PlannedJob::owner).toList();

    this.unit = unit;
    options
        .caps()
        .under(model.holds())
        .milliGpus()
        .forEach((account, cap) -> caps.put(account, cap / unit));
    int rows =
        Math.toIntExact(
            jobs.stream().mapToLong(job -> 1 + Math.max(0, job.duration() - 1) / maxTime).sum());
    jobOfRow = new int[rows];
    nextRow = new int[rows];
    submitTimes = new long[rows];
    needs = new long[rows];
    durations = new long[rows];
    estimates = new long[rows];
    Numbering<String> numbers = new Numbering<>();
    models =
        jobs.stream()
            .mapToInt(job -> job.model().isEmpty() ? FreeGpus.NONE : numbers.numberOf(job.model()))
            .toArray();
    lengths = new long[jobs.size()];
    int free = jobs.size();
    for (int index = 0; index < jobs.size(); index++) {
      PlannedJob job = jobs.get(index);
      long done = 0;
      for (int row = index; row != NONE; row = nextRow[row]) {
        long work = Math.min(maxTime, job.duration() - done);
        long restart = row == index ? 0 : options.restartCostMillis();
        jobOfRow[row] = index;
        submitTimes[row] = job.submit();
        needs[row] = job.milliGpus() / unit;
        long stretched = stretch(work, model);
        lengths[index] += stretched;
        durations[row] = ReplayJob.atSpeedOne(stretched, job.speed()) + restart;
        // A later piece of a job that has outrun its limit has nothing else to go by.
        long estimate = row == index || job.estimate() > done ? job.estimate() - done : work;
        estimates[row] =
            ReplayJob.atSpeedOne(stretch(Math.min(maxTime, estimate), model), job.speed())
                + restart;
        done += work;
        nextRow[row] = done < job.duration() ? free++ : NONE;
      }
    }
  }

  private static long stretch(long millis, Model model) {
    return Math.round((double) millis * model.stretch());
  }

  /** A job's response less its own length as the model stretches it, had it ended then. */
  long delay(int job, long end) {
    return end - submitTimes[job] - lengths[job];
  }

  int job(int row) {
    return jobOfRow[row];
  }

  /** The piece that is submitted when this one ends, or {@link #NONE}. */
  int next(int row) {
    return nextRow[row];
  }

  @Override
  public int size() {
    return jobOfRow.length;
  }

  /** That of the job's first piece. */
  @Override
  public long submitTime(int row) {
    return submitTimes[row];
  }

  @Override
  public long need(int row) {
    return needs[row];
  }

  @Override
  public long duration(int row) {
    return durations[row];
  }

  @Override
  public long estimate(int row) {
    return estimates[row];
  }

  @Override
  public Owner owner(int row) {
    return owners.get(jobOfRow[row]);
  }

  @Override
  public int model(int row) {
    return models[jobOfRow[row]];
  }

  @Override
  public Units units() {
    return ReplayPool.unitsOf(unit);
  }

  @Override
  public Map<String, Long> caps() {
    return caps;
  }
}

package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Jobs;
import dev.headroom.simulation.engine.Listener;
import java.util.ArrayList;
import java.util.List;

/**
 * Adds up the response times of a synthetic run, for several horizons (numbers of jobs) at once.
 *
 * <p>Each horizon ignores its own warm-up, the first fifth of its jobs. So the jobs are cut into
 * segments wherever a warm-up ends, and there is a sum for each segment and class. A horizon's
 * result is the total of the segments after its warm-up.
 */
final class RunTotals implements Listener {
  private final int[] warmUps;
  private final int classes;
  private final long[] finished;
  private final double[] response;
  private final double[] duration;

  /** The sums, over every stretch that a job ran, of its end less its start; see {@link #usage}. */
  private long jobTicks;

  private double gpuTicks;

  /**
   * Time spent running, by jobs and by GPUs, from the start of a run until a time. Starts are
   * counted only on nodes.
   */
  record Usage(
      long time, long jobTicks, double gpuTicks, long starts, long warmStarts, long extraNodes) {}

  RunTotals(int[] warmUps, int classes) {
    this.warmUps = warmUps;
    this.classes = classes;
    int slots = (warmUps.length + 1) * classes;
    finished = new long[slots];
    response = new double[slots];
    duration = new double[slots];
  }

  RunTotals copy() {
    RunTotals copy = new RunTotals(warmUps, classes);
    System.arraycopy(finished, 0, copy.finished, 0, finished.length);
    System.arraycopy(response, 0, copy.response, 0, response.length);
    System.arraycopy(duration, 0, copy.duration, 0, duration.length);
    return copy;
  }

  @Override
  public void started(Engine engine, int job) {
    jobTicks -= engine.now();
    gpuTicks -= (double) engine.now() * engine.need(job);
  }

  @Override
  public void preempted(Engine engine, int job) {
    stopped(engine, job);
  }

  @Override
  public void finished(Engine engine, int job) {
    stopped(engine, job);
    Jobs jobs = engine.jobs();
    int segment = warmUps.length;
    while (segment > 0 && jobs.number(job) < warmUps[segment - 1]) {
      segment--;
    }
    int slot = segment * classes + jobs.tag(job);
    finished[slot]++;
    response[slot] += (double) (engine.now() - jobs.submitTime(job));
    duration[slot] += (double) jobs.duration(job);
  }

  /** Closes the stretches of the jobs that are running now. */
  Usage usage(Engine engine) {
    long now = Math.max(0, engine.now());
    long jobTime = jobTicks + now * engine.running().size();
    double gpuTime = gpuTicks + (double) now * (engine.capacity() - engine.free());
    return engine
        .nodes()
        .map(
            nodes ->
                new Usage(
                    now, jobTime, gpuTime, nodes.starts(), nodes.warmStarts(), nodes.extraNodes()))
        .orElse(new Usage(now, jobTime, gpuTime, 0, 0, 0));
  }

  /**
   * The results of a horizon, from the tally of its drain.
   *
   * @param atLastArrival the tally from which this one was copied
   * @param backlog the unfinished jobs at that time
   */
  List<ClassResult> results(
      int horizon, RunTotals atLastArrival, Jobs backlog, Jobs left, long drainEnd) {
    long[] present = new long[classes];
    for (int job : backlog.inArrivalOrder()) {
      present[backlog.tag(job)]++;
    }
    long[] unfinished = new long[classes];
    double[] age = new double[classes];
    for (int job : left.inArrivalOrder()) {
      if (left.number(job) >= warmUps[horizon]) {
        unfinished[left.tag(job)]++;
        age[left.tag(job)] += (double) (drainEnd - left.submitTime(job));
      }
    }
    List<ClassResult> results = new ArrayList<>();
    for (int tag = 0; tag < classes; tag++) {
      ClassResult sum =
          new ClassResult(
              0, unfinished[tag], 0, present[tag], 0, 0, age[tag] / SyntheticArrivals.TICKS);
      for (int slot = (horizon + 1) * classes + tag; slot < finished.length; slot += classes) {
        sum =
            sum.plus(
                new ClassResult(
                    finished[slot],
                    0,
                    atLastArrival.finished[slot],
                    0,
                    response[slot] / SyntheticArrivals.TICKS,
                    duration[slot] / SyntheticArrivals.TICKS,
                    0));
      }
      results.add(sum);
    }
    return results;
  }

  private void stopped(Engine engine, int job) {
    jobTicks += engine.now();
    gpuTicks += (double) engine.now() * engine.need(job);
  }
}

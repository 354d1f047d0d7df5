package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Jobs;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.srpt.PlainSrpt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Adds up the response times of a synthetic run, for several horizons (numbers of jobs) at once.
 *
 * <p>Each horizon ignores its own warm-up, the first fifth of its jobs. So the jobs are cut into
 * segments wherever a warm-up ends, and there is a sum for each segment and class. A horizon's
 * result is the total of the segments after its warm-up.
 */
final class RunTotals implements Listener, PlainSrpt.Finishes {
  private final int[] warmUps;
  private final int classes;
  private final long[] needs;
  private final long[] finished;
  private final double[] response;
  private final double[] duration;

  /** For each class, how much longer than their durations its finished jobs held their GPUs. */
  private final double[] overtime;

  /**
   * Time spent running, by jobs and by GPUs, from the start of a run until a time. Starts are
   * counted only on nodes.
   */
  record Usage(
      long time, double jobTicks, double gpuTicks, long starts, long warmStarts, long extraNodes) {}

  /** Takes the need of each class. */
  RunTotals(int[] warmUps, long[] needs) {
    this.warmUps = warmUps;
    this.needs = needs;
    classes = needs.length;
    overtime = new double[classes];
    int slots = (warmUps.length + 1) * classes;
    finished = new long[slots];
    response = new double[slots];
    duration = new double[slots];
  }

  RunTotals copy() {
    RunTotals copy = new RunTotals(warmUps, needs);
    System.arraycopy(finished, 0, copy.finished, 0, finished.length);
    System.arraycopy(response, 0, copy.response, 0, response.length);
    System.arraycopy(duration, 0, copy.duration, 0, duration.length);
    return copy;
  }

  @Override
  public void finished(Engine engine, int job) {
    Jobs jobs = engine.jobs();
    overtime[jobs.tag(job)] += (double) (engine.timeRun(job) - jobs.duration(job));
    add(jobs.number(job), jobs.tag(job), engine.now() - jobs.submitTime(job), jobs.duration(job));
  }

  @Override
  public void add(int number, int tag, long jobResponse, long jobDuration) {
    int segment = warmUps.length;
    while (segment > 0 && number < warmUps[segment - 1]) {
      segment--;
    }
    int slot = segment * classes + tag;
    finished[slot]++;
    response[slot] += (double) jobResponse;
    duration[slot] += (double) jobDuration;
  }

  /** Counts what the unfinished jobs have run so far too. */
  Usage usage(Engine engine) {
    double[] ran = overtime.clone();
    for (int slot = 0; slot < duration.length; slot++) {
      ran[slot % classes] += duration[slot];
    }
    for (int job : engine.jobs().inArrivalOrder()) {
      ran[engine.jobs().tag(job)] += (double) engine.timeRun(job);
    }
    long now = Math.max(0, engine.now());
    double jobTime = Arrays.stream(ran).sum();
    double gpuTime =
        IntStream.range(0, classes).mapToDouble(tag -> ran[tag] * (double) needs[tag]).sum();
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
}

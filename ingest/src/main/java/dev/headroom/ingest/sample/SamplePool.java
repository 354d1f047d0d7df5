package dev.headroom.ingest.sample;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A made-up pool, and the jobs that a first-come, first-served scheduler ran in it.
 *
 * @param sizes the sizes of its everyday jobs
 * @param weights how common each is
 * @param largeJobs how many jobs of {@code largeSize} come on top
 */
public record SamplePool(
    String name,
    int gpus,
    double load,
    int jobs,
    int[] sizes,
    double[] weights,
    int largeSize,
    int largeJobs) {
  static final long LOG_SECONDS = 45 * 86_400;

  /** The spread of the logarithm of a duration: most jobs are short, and a few run for days. */
  private static final double DURATION_SIGMA = 1.1;

  /** One job as it ran, in seconds from the start of the log. */
  public record Run(int gpus, long submit, long start, long end) {}

  private record Request(int gpus, long submit, long duration) {}

  List<Run> runs(Random random) {
    double meanSize =
        IntStream.range(0, sizes.length).mapToDouble(i -> sizes[i] * weights[i]).sum();
    double meanDuration = load * gpus * LOG_SECONDS / meanSize / jobs;
    List<Request> requests = new ArrayList<>();
    for (int job = 0; job < jobs + largeJobs; job++) {
      double duration =
          meanDuration
              * StrictMath.exp(DURATION_SIGMA * (random.nextGaussian() - DURATION_SIGMA / 2));
      requests.add(
          new Request(
              job < jobs ? size(random) : largeSize,
              submitTime(random),
              30 + (long) Math.min(duration, LOG_SECONDS / 6.0)));
    }
    // One parameter sweep fills the pool for a while, as happens in most real ones.
    for (int job = 0; load < 0.5 && job < gpus; job += sizes[0]) {
      requests.add(new Request(sizes[0], LOG_SECONDS / 2 + job, 1_800 + random.nextInt(1_800)));
    }
    requests.sort(Comparator.comparingLong(Request::submit));
    return schedule(requests, random);
  }

  private int size(Random random) {
    double draw = random.nextDouble();
    int index = 0;
    for (; index < sizes.length - 1 && draw >= weights[index]; index++) {
      draw -= weights[index];
    }
    return sizes[index];
  }

  /** More jobs come by day than by night. */
  private static long submitTime(Random random) {
    long time;
    do {
      time = (long) (random.nextDouble() * LOG_SECONDS);
    } while (1.5 * random.nextDouble()
        > 1 - 0.5 * StrictMath.cos(2 * Math.PI * (double) time / 86_400));
    return time;
  }

  private List<Run> schedule(List<Request> requests, Random random) {
    List<Run> runs = new ArrayList<>();
    PriorityQueue<Run> running = new PriorityQueue<>(Comparator.comparingLong(Run::end));
    int free = gpus;
    long now = 0;
    for (Request request : requests) {
      now = Math.max(now, request.submit() + 2 + random.nextInt(20));
      while (free < request.gpus()) {
        Run done = running.remove();
        free += done.gpus();
        now = Math.max(now, done.end());
      }
      Run run = new Run(request.gpus(), request.submit(), now, now + request.duration());
      free -= run.gpus();
      running.add(run);
      runs.add(run);
    }
    return runs;
  }
}

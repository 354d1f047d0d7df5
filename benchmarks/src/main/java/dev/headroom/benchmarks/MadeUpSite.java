package dev.headroom.benchmarks;

import dev.headroom.analysis.limits.InferredLimitRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * A seeded cluster of nodes with 8 GPUs, 96 CPUs and 512 GB each, and the log that its scheduler
 * makes. That decides once a minute, in order of arrival. Times are in seconds from the log's
 * start.
 *
 * @param backfills whether later jobs may start where they do not delay the first that is blocked
 * @param limits by user
 * @param outages of all nodes; no job starts whose time limit would reach into one
 */
record MadeUpSite(
    long seed,
    int nodes,
    int users,
    int jobs,
    double load,
    boolean backfills,
    Map<Integer, UserLimit> limits,
    List<Outage> outages) {
  static final int NODE_GPUS = 8;
  static final int NODE_CPUS = 96;
  static final int NODE_GIGABYTES = 512;

  private static final int CYCLE = 60;
  private static final int HOUR = 3_600;
  private static final int[] SIZES = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 8, 8, 16};
  private static final int[] LIMIT_HOURS = {1, 4, 12, 24, 48};
  private static final int[] CPUS_A_GPU = {4, 8, 8, 12, 24};
  private static final int[] GIGABYTES_A_GPU = {16, 32, 48, 64, 128};

  record UserLimit(InferredLimitRow.Kind kind, int most) {}

  record Outage(long from, long to) {}

  /**
   * A job. Its CPUs and memory are for each of its nodes. One in ten may use only the first half of
   * them.
   */
  static final class Job {
    int user;
    int gpus;
    int cpus;
    int gigabytes;
    boolean onHalf;
    long submit;
    long duration;
    long limit;
    long start = -1;
    int[] nodes = {};

    int nodeCount() {
      return (gpus + NODE_GPUS - 1) / NODE_GPUS;
    }
  }

  /** The jobs in order of submission, each with its start and its nodes. */
  List<Job> run() {
    List<Job> all = submissions();
    MadeUpScheduler scheduler = new MadeUpScheduler(this);
    int next = 0;
    for (long now = 0; next < all.size() || scheduler.hasQueue(); now += CYCLE) {
      while (next < all.size() && all.get(next).submit <= now) {
        scheduler.submit(all.get(next++));
      }
      scheduler.decide(now);
    }
    return all;
  }

  /** Users with low numbers submit more, and one submission in twenty is an array. */
  List<Job> submissions() {
    SplittableRandom random = new SplittableRandom(seed);
    List<Job> all = new ArrayList<>();
    double work = 0;
    List<Double> times = new ArrayList<>();
    for (double time = 0; all.size() < jobs; time += random.nextExponential()) {
      int user =
          (int) (users * (0.3 * random.nextDouble() + 0.7 * Math.pow(random.nextDouble(), 2)));
      int tasks = random.nextInt(20) == 0 ? 5 + random.nextInt(40) : 1;
      int gpus = tasks > 1 ? 1 + random.nextInt(2) : SIZES[random.nextInt(SIZES.length)];
      int each = Math.min(gpus, NODE_GPUS);
      int cpus = Math.min(NODE_CPUS, each * CPUS_A_GPU[random.nextInt(CPUS_A_GPU.length)]);
      int gigabytes =
          Math.min(NODE_GIGABYTES, each * GIGABYTES_A_GPU[random.nextInt(GIGABYTES_A_GPU.length)]);
      long limit =
          (long) HOUR * LIMIT_HOURS[random.nextInt(random.nextInt(LIMIT_HOURS.length) + 1)];
      boolean onHalf = random.nextInt(10) == 0;
      for (int task = 0; task < tasks && all.size() < jobs; task++) {
        Job job = new Job();
        job.user = user;
        job.gpus = gpus;
        job.cpus = cpus;
        job.gigabytes = gigabytes;
        job.onHalf = onHalf;
        job.limit = limit;
        job.duration = 1 + random.nextLong(limit);
        work += (double) job.duration * gpus;
        all.add(job);
        times.add(time);
      }
    }
    double seconds = work / (load * nodes * NODE_GPUS);
    for (int index = 0; index < all.size(); index++) {
      all.get(index).submit = (long) (times.get(index) / times.get(all.size() - 1) * seconds);
    }
    return all;
  }
}

package dev.headroom.cli;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A pool whose true scheduler is known: EASY backfilling, with rules that its log does not show.
 * The log has only submissions, starts and ends. Times are in seconds.
 *
 * @param outageEvery the pool is drained for {@link #OUTAGE} at the end of each such period
 * @param userLimit the most GPUs that one user holds at a time
 */
record TrueCluster(List<Job> jobs, long outageEvery, int userLimit) {
  static final long NO_OUTAGES = Long.MAX_VALUE;
  static final int NO_LIMIT = Integer.MAX_VALUE;
  private static final long OUTAGE = 8 * 3_600;
  static final String HEADER = "job_id,pool,gpus,submit_time,start_time,end_time,time_limit,user\n";
  static final int GPUS = 64;
  private static final int[] SIZES = {1, 1, 1, 2, 2, 4, 4, 8, 8, 16, 32};
  static final int JOBS = 1_200;
  private static final double MEAN_DURATION = 7_200;

  /** A job waits for the one with the index {@code after}; -1 for none. */
  record Job(int gpus, long submit, long duration, long limit, int after, int user) {}

  static TrueCluster draw(SplittableRandom random, double load, double dependentShare) {
    double meanGap = Arrays.stream(SIZES).average().orElseThrow() * MEAN_DURATION / (load * GPUS);
    List<Job> jobs = new ArrayList<>();
    long time = 0;
    while (jobs.size() < JOBS) {
      time += 1 + (long) (meanGap * random.nextExponential());
      long duration = 1 + (long) (MEAN_DURATION * random.nextExponential());
      jobs.add(
          new Job(
              SIZES[random.nextInt(SIZES.length)],
              time,
              duration,
              (long) (duration * (1 + 2 * random.nextDouble())),
              parent(random, jobs.size(), dependentShare),
              random.nextInt(3)));
    }
    return new TrueCluster(jobs, NO_OUTAGES, NO_LIMIT);
  }

  TrueCluster withRules(long otherOutageEvery, int otherUserLimit) {
    return new TrueCluster(jobs, otherOutageEvery, otherUserLimit);
  }

  /** These jobs, and after them in the list 30 large ones that depend on others as often. */
  TrueCluster withNewJobs(SplittableRandom random, double dependentShare) {
    List<Job> more = new ArrayList<>(jobs);
    for (int job = 0; job < 30; job++) {
      int beside = random.nextInt(JOBS - 1);
      more.add(
          new Job(
              24,
              jobs.get(beside).submit() + 1,
              7_200,
              7_200,
              parent(random, beside, dependentShare),
              3));
    }
    return new TrueCluster(more, outageEvery, userLimit);
  }

  /** The rows of a table with the columns of {@link #HEADER}, from one index on. */
  String rows(String pool, int from) {
    long[] starts = starts(GPUS);
    return IntStream.range(from, jobs.size())
        .mapToObj(
            index -> {
              Job job = jobs.get(index);
              return Stream.of(
                      pool + "-" + (10_000 + index),
                      pool,
                      job.gpus(),
                      job.submit(),
                      starts[index],
                      starts[index] + job.duration(),
                      job.limit(),
                      "u" + job.user())
                  .map(String::valueOf)
                  .collect(Collectors.joining(",", "", "\n"));
            })
        .collect(Collectors.joining());
  }

  double meanWait(int gpus, int from, int to) {
    long[] starts = starts(gpus);
    return IntStream.range(from, to)
        .mapToLong(index -> starts[index] - jobs.get(index).submit())
        .average()
        .orElseThrow();
  }

  private static int parent(SplittableRandom random, int earlierJobs, double share) {
    return random.nextDouble() < share ? Math.max(-1, earlierJobs - 1 - random.nextInt(5)) : -1;
  }

  private long[] starts(int gpus) {
    long[] starts = new long[jobs.size()];
    Deque<Integer> coming =
        new ArrayDeque<>(
            IntStream.range(0, jobs.size())
                .boxed()
                .sorted(Comparator.comparingLong(index -> jobs.get(index).submit()))
                .toList());
    List<Integer> blocked = new ArrayList<>();
    List<Integer> queue = new ArrayList<>();
    List<Integer> running = new ArrayList<>();
    Set<Integer> ended = new HashSet<>(Set.of(-1));
    for (long nextOutageEnd = outageEvery; ended.size() <= jobs.size(); ) {
      long now =
          Math.min(
              Math.min(
                  nextOutageEnd,
                  coming.isEmpty() ? Long.MAX_VALUE : jobs.get(coming.element()).submit()),
              running.stream()
                  .mapToLong(index -> starts[index] + jobs.get(index).duration())
                  .min()
                  .orElse(Long.MAX_VALUE));
      running.stream()
          .filter(index -> starts[index] + jobs.get(index).duration() == now)
          .forEach(ended::add);
      running.removeIf(ended::contains);
      nextOutageEnd += now == nextOutageEnd ? outageEvery : 0;
      while (!coming.isEmpty() && jobs.get(coming.element()).submit() == now) {
        blocked.add(coming.remove());
      }
      blocked.stream().filter(index -> ended.contains(jobs.get(index).after())).forEach(queue::add);
      blocked.removeIf(index -> ended.contains(jobs.get(index).after()));
      backfill(gpus, now, queue, running, starts);
    }
    return starts;
  }

  private void backfill(
      int gpus, long now, List<Integer> queue, List<Integer> running, long[] starts) {
    long reserved = Long.MAX_VALUE;
    int spare = 0;
    for (Integer index : List.copyOf(queue)) {
      Job job = jobs.get(index);
      int ofUser =
          running.stream()
              .map(jobs::get)
              .filter(other -> other.user() == job.user())
              .mapToInt(Job::gpus)
              .sum();
      if (ofUser + job.gpus() > userLimit
          || now % outageEvery + job.limit() > outageEvery - OUTAGE) {
        continue;
      }
      int free = gpus - running.stream().mapToInt(other -> jobs.get(other).gpus()).sum();
      if (job.gpus() <= free && (now + job.limit() <= reserved || job.gpus() <= spare)) {
        spare -= now + job.limit() <= reserved ? 0 : job.gpus();
        starts[index] = now;
        running.add(index);
        queue.remove(index);
      } else if (reserved == Long.MAX_VALUE) {
        LongUnaryOperator freeAt =
            time ->
                gpus
                    - running.stream()
                        .filter(other -> starts[other] + jobs.get(other).limit() > time)
                        .mapToInt(other -> jobs.get(other).gpus())
                        .sum();
        reserved =
            running.stream()
                .mapToLong(other -> starts[other] + jobs.get(other).limit())
                .filter(time -> freeAt.applyAsLong(time) >= job.gpus())
                .min()
                .orElseThrow();
        spare = (int) freeAt.applyAsLong(reserved) - job.gpus();
      }
    }
  }
}

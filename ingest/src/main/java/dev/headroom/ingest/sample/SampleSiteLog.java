package dev.headroom.ingest.sample;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Makes up the jobs of the {@link SampleSite}, runs each as soon as it fits, and writes them as
 * sacct would.
 */
final class SampleSiteLog {

  static final String NAME = "synthetic-site.txt";

  private static final int SUBMISSIONS = 900;
  private static final int USERS = 12;
  private static final int[] SIZES = {1, 1, 1, 2, 2, 2, 4, 4, 4, 8, 8, 16};
  private static final double MEDIAN_SECONDS = 3.5 * 3_600;
  private static final long LIMIT_SECONDS = 3 * 86_400;

  /** Times are in seconds from the start of the log. */
  private record Job(int id, int user, int gpus, long submit, long duration) {}

  private record Run(Job job, long start, List<Integer> nodes) {
    long end() {
      return start + job.duration;
    }
  }

  private final int[] usedOnNode = new int[SampleSite.NODES];
  private final int[] heldByUser = new int[USERS];

  private SampleSiteLog() {}

  static void write(Writer out, Random random) throws IOException {
    out.write(
        "Cluster|JobID|Partition|Account|QOS|User|Submit|Start|End|TimelimitRaw|State|AllocTRES|NodeList\n");
    for (Run run : new SampleSiteLog().schedule(jobs(random))) {
      Job job = run.job;
      out.write(
          StringUtils.joinWith(
              "|",
              SampleSite.CLUSTER,
              job.id,
              SampleSite.PARTITION,
              SampleLog.account(job.user),
              "normal",
              "user" + (job.user + 1),
              SampleLog.isoTime(job.submit),
              SampleLog.isoTime(run.start),
              SampleLog.isoTime(run.end()),
              LIMIT_SECONDS / 60,
              "COMPLETED",
              "gres/gpu=" + job.gpus + ",node=" + run.nodes.size(),
              run.nodes.stream().map(SampleSite::node).collect(Collectors.joining(",", "", "\n"))));
    }
  }

  /** One submission in 25 is a sweep of many small jobs. */
  private static Deque<Job> jobs(Random random) {
    Deque<Job> jobs = new ArrayDeque<>();
    for (long submit :
        LongStream.generate(() -> (long) (random.nextDouble() * SamplePool.LOG_SECONDS))
            .limit(SUBMISSIONS)
            .sorted()
            .toArray()) {
      boolean isSweep = random.nextInt(25) == 0;
      int user = random.nextInt(USERS);
      int gpus = isSweep ? 2 : SIZES[random.nextInt(SIZES.length)];
      for (int task = isSweep ? 20 + random.nextInt(20) : 1; task > 0; task--) {
        jobs.add(
            new Job(
                jobs.size() + 1,
                user,
                gpus,
                submit,
                (long)
                    Math.min(
                        LIMIT_SECONDS,
                        MEDIAN_SECONDS * StrictMath.exp(0.8 * random.nextGaussian()))));
      }
    }
    return jobs;
  }

  private List<Run> schedule(Deque<Job> coming) {
    List<Job> waiting = new ArrayList<>();
    PriorityQueue<Run> running = new PriorityQueue<>(Comparator.comparingLong(Run::end));
    List<Run> runs = new ArrayList<>();
    while (!coming.isEmpty() || !waiting.isEmpty()) {
      long now =
          Math.min(
              coming.isEmpty() ? Long.MAX_VALUE : coming.element().submit,
              running.isEmpty() ? Long.MAX_VALUE : running.element().end());
      while (!running.isEmpty() && running.element().end() == now) {
        hold(running.remove(), -1);
      }
      while (!coming.isEmpty() && coming.element().submit == now) {
        waiting.add(coming.remove());
      }
      for (Job job : List.copyOf(waiting)) {
        List<Integer> nodes = nodesFor(job);
        if (!nodes.isEmpty() && heldByUser[job.user] + job.gpus <= SampleSite.GPUS_A_USER) {
          Run run = new Run(job, now, nodes);
          hold(run, 1);
          running.add(run);
          runs.add(run);
          waiting.remove(job);
        }
      }
    }
    return runs;
  }

  /** The fullest that have room; none if too few have. */
  private List<Integer> nodesFor(Job job) {
    int each = Math.min(job.gpus, SampleSite.NODE_GPUS);
    List<Integer> nodes =
        IntStream.range(0, usedOnNode.length)
            .boxed()
            .filter(node -> usedOnNode[node] + each <= SampleSite.NODE_GPUS)
            .sorted(Comparator.comparingInt(node -> -usedOnNode[node]))
            .limit(job.gpus / each)
            .toList();
    return nodes.size() * each == job.gpus ? nodes : List.of();
  }

  private void hold(Run run, int sign) {
    heldByUser[run.job.user] += sign * run.job.gpus;
    run.nodes.forEach(node -> usedOnNode[node] += sign * run.job.gpus / run.nodes.size());
  }
}

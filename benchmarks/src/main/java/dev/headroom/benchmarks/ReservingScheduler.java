package dev.headroom.benchmarks;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Runs made-up jobs once a minute in order of arrival, and reserves whole nodes for each blocked
 * job that can start within a window. It knows nothing of CPUs or memory, and shares no code with
 * the product's schedulers.
 *
 * @param window in seconds; negative for no reservations
 */
record ReservingScheduler(int nodes, int nodeGpus, int gpusAUser, long window) {

  private static final int CYCLE = 60;

  /** Gives each job its start and its nodes. */
  List<MadeUpSite.Job> run(List<MadeUpSite.Job> jobs) {
    Deque<MadeUpSite.Job> coming = new ArrayDeque<>(jobs);
    List<MadeUpSite.Job> queue = new ArrayList<>();
    List<MadeUpSite.Job> running = new ArrayList<>();
    for (long time = 0; !coming.isEmpty() || !queue.isEmpty(); time += CYCLE) {
      long now = time;
      boolean hasChanged = running.removeIf(job -> job.start + job.duration <= now);
      while (!coming.isEmpty() && coming.element().submit <= now) {
        hasChanged |= queue.add(coming.remove());
      }
      if (hasChanged) {
        decide(queue, running, now);
        queue.removeIf(job -> job.start >= 0);
      }
    }
    return jobs;
  }

  private void decide(List<MadeUpSite.Job> queue, List<MadeUpSite.Job> running, long now) {
    long[] reservedFrom = new long[nodes];
    Arrays.fill(reservedFrom, Long.MAX_VALUE);
    for (MadeUpSite.Job job : queue) {
      if (job.gpus
              + running.stream()
                  .filter(other -> other.user == job.user)
                  .mapToInt(other -> other.gpus)
                  .sum()
          > gpusAUser) {
        continue;
      }
      int count = Math.max(1, job.gpus / nodeGpus);
      long[] roomAt =
          IntStream.range(0, nodes)
              .mapToLong(node -> roomAt(node, job.gpus / count, running, now))
              .toArray();
      int[] soonest =
          IntStream.range(0, nodes)
              .boxed()
              .filter(node -> roomAt[node] + job.limit <= reservedFrom[node])
              .sorted(
                  Comparator.<Integer>comparingLong(node -> roomAt[node])
                      .thenComparingInt(node -> -used(node, running)))
              .limit(count)
              .mapToInt(node -> node)
              .toArray();
      long start = soonest.length < count ? Long.MAX_VALUE : roomAt[soonest[count - 1]];
      if (start == now) {
        job.start = now;
        job.nodes = soonest;
        running.add(job);
      } else if (start - now <= window) {
        Arrays.stream(soonest)
            .forEach(node -> reservedFrom[node] = Math.min(reservedFrom[node], start));
      }
    }
  }

  /** When a node has so many GPUs free, by the time limits of its jobs. */
  private long roomAt(int node, int gpus, List<MadeUpSite.Job> running, long now) {
    int free = nodeGpus - used(node, running);
    long time = now;
    for (MadeUpSite.Job job :
        on(node, running).sorted(Comparator.comparingLong(job -> job.start + job.limit)).toList()) {
      if (free < gpus) {
        free += job.gpus / job.nodes.length;
        time = job.start + job.limit;
      }
    }
    return time;
  }

  private static int used(int node, List<MadeUpSite.Job> running) {
    return on(node, running).mapToInt(job -> job.gpus / job.nodes.length).sum();
  }

  private static Stream<MadeUpSite.Job> on(int node, List<MadeUpSite.Job> running) {
    return running.stream().filter(job -> ArrayUtils.contains(job.nodes, node));
  }
}

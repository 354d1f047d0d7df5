package dev.headroom.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The scheduler of a {@link MadeUpSite}. It shares no code with the product's. */
final class MadeUpScheduler {
  private final MadeUpSite site;
  private final List<MadeUpSite.Job> queue = new ArrayList<>();
  private final PriorityQueue<MadeUpSite.Job> running =
      new PriorityQueue<>(Comparator.comparingLong(job -> job.start + job.duration));

  /** The GPUs that come free by their time limits. */
  private final NavigableMap<Long, Integer> freedAt = new TreeMap<>();

  /** What is in use on each node, and what each user holds. */
  private final int[] gpus;

  private final int[] cpus;
  private final int[] gigabytes;
  private final long[] userJobs;
  private final long[] userGpus;
  private final long[] userGpusTimesEnds;
  private int free;

  MadeUpScheduler(MadeUpSite site) {
    this.site = site;
    gpus = new int[site.nodes()];
    cpus = new int[site.nodes()];
    gigabytes = new int[site.nodes()];
    userJobs = new long[site.users()];
    userGpus = new long[site.users()];
    userGpusTimesEnds = new long[site.users()];
    free = site.nodes() * MadeUpSite.NODE_GPUS;
  }

  boolean hasQueue() {
    return !queue.isEmpty();
  }

  void submit(MadeUpSite.Job job) {
    queue.add(job);
  }

  void decide(long now) {
    while (!running.isEmpty() && running.element().start + running.element().duration <= now) {
      change(running.remove(), -1);
    }
    long reservedAt = Long.MAX_VALUE;
    Set<List<Integer>> homeless = new HashSet<>();
    for (MadeUpSite.Job job : queue) {
      if (isAtLimit(job, now) || now + job.limit > reservedAt || runsIntoOutage(job, now)) {
        continue;
      }
      List<Integer> shape = List.of(job.gpus, job.cpus, job.gigabytes, job.onHalf ? 1 : 0);
      int[] nodes = job.gpus > free || homeless.contains(shape) ? new int[0] : place(job);
      if (nodes.length == job.nodeCount()) {
        job.start = now;
        job.nodes = nodes;
        running.add(job);
        change(job, 1);
      } else if (!site.backfills()) {
        break;
      } else {
        homeless.add(shape);
        reservedAt =
            reservedAt == Long.MAX_VALUE && job.gpus > free ? whenFree(job.gpus) : reservedAt;
      }
    }
    queue.removeIf(job -> job.start >= 0);
  }

  /** A user's only job is never stopped. */
  private boolean isAtLimit(MadeUpSite.Job job, long now) {
    MadeUpSite.UserLimit limit = site.limits().get(job.user);
    return limit != null
        && userJobs[job.user] > 0
        && switch (limit.kind()) {
          case JOBS -> userJobs[job.user] >= limit.most();
          case GPUS -> userGpus[job.user] + job.gpus > limit.most();
          case BOOKED_GPU_HOURS ->
              userGpusTimesEnds[job.user] - now * userGpus[job.user] + job.gpus * job.limit
                  > 3_600L * limit.most();
        };
  }

  private boolean runsIntoOutage(MadeUpSite.Job job, long now) {
    return site.outages().stream()
        .anyMatch(outage -> now < outage.to() && now + job.limit > outage.from());
  }

  /** The first nodes that have room; fewer than it needs if there are not enough. */
  private int[] place(MadeUpSite.Job job) {
    return IntStream.range(0, job.onHalf ? site.nodes() / 2 : site.nodes())
        .filter(
            node ->
                gpus[node] + job.gpus / job.nodeCount() <= MadeUpSite.NODE_GPUS
                    && cpus[node] + job.cpus <= MadeUpSite.NODE_CPUS
                    && gigabytes[node] + job.gigabytes <= MadeUpSite.NODE_GIGABYTES)
        .limit(job.nodeCount())
        .toArray();
  }

  private long whenFree(int wanted) {
    int then = free;
    for (Map.Entry<Long, Integer> freed : freedAt.entrySet()) {
      then += freed.getValue();
      if (then >= wanted) {
        return freed.getKey();
      }
    }
    return Long.MAX_VALUE;
  }

  private void change(MadeUpSite.Job job, int sign) {
    for (int node : job.nodes) {
      gpus[node] += sign * job.gpus / job.nodes.length;
      cpus[node] += sign * job.cpus;
      gigabytes[node] += sign * job.gigabytes;
    }
    free -= sign * job.gpus;
    freedAt.merge(
        job.start + job.limit, sign * job.gpus, (sum, more) -> sum + more == 0 ? null : sum + more);
    userJobs[job.user] += sign;
    userGpus[job.user] += (long) sign * job.gpus;
    userGpusTimesEnds[job.user] += (long) sign * job.gpus * (job.start + job.limit);
  }
}

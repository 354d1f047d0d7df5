package dev.headroom.bridge.replay;

import dev.headroom.simulation.engine.Arrivals;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Which jobs waited for others. A job that became eligible after its submission, and within seconds
 * of the end of an earlier job of its user, depended on that job. Where both are tasks of one
 * array, that is the array's throttle: each task that ends lets the next one go.
 */
final class Dependencies {
  static final Dependencies NONE = new Dependencies();

  /**
   * A job may become eligible this long after the other's end, or be recorded a second before it.
   */
  private static final long LATEST_MILLIS = 5_000;

  private static final long EARLIEST_MILLIS = -1_000;

  private final BitSet dependent = new BitSet();

  /** By the job that they wait for, and by the number of their array. */
  private final Map<Integer, List<Integer>> followers = new HashMap<>();

  private final Map<Integer, List<Integer>> throttled = new HashMap<>();

  private Dependencies() {}

  static Dependencies of(JobTable jobs) {
    Map<String, NavigableMap<Long, List<Integer>>> endsOfUser = new HashMap<>();
    jobs.indexes()
        .filter(job -> jobs.heldMillis(job) > 0)
        .forEach(job -> endsOfUser.computeIfAbsent(jobs.owner(job).user(), any -> new TreeMap<>()));
    if (endsOfUser.isEmpty()) {
      return NONE;
    }
    Dependencies found = new Dependencies();
    for (int job = 0; job < jobs.size(); job++) {
      NavigableMap<Long, List<Integer>> ends = endsOfUser.get(jobs.owner(job).user());
      if (ends == null) {
        continue;
      }
      // What has ended earlier can be waited for by no later job.
      ends.headMap(jobs.submit(job) - LATEST_MILLIS).clear();
      if (jobs.heldMillis(job) > 0) {
        found.add(
            jobs,
            job,
            ends.headMap(jobs.submit(job) - EARLIEST_MILLIS, true).descendingMap().values());
      }
      if (!jobs.isPending(job)) {
        ends.computeIfAbsent(jobs.recordedEnd(job), any -> new ArrayList<>(1)).add(job);
      }
    }
    return found;
  }

  boolean isEmpty() {
    return dependent.isEmpty();
  }

  boolean isDependent(int job) {
    return dependent.get(job);
  }

  List<Integer> followersOf(int job) {
    return followers.getOrDefault(job, List.of());
  }

  /** The tasks of an array that wait for others to end, in their order. */
  List<Integer> throttledIn(int array) {
    return throttled.getOrDefault(array, List.of());
  }

  /** Takes the jobs that ended near its eligible time, the latest first. */
  private void add(JobTable jobs, int job, Collection<List<Integer>> ended) {
    int array = jobs.array(job);
    List<Integer> earlier =
        ended.stream()
            .flatMap(List::stream)
            .filter(other -> jobs.firstSubmitted(other) <= jobs.firstSubmitted(job))
            .toList();
    if (array != Arrivals.NO_ARRAY
        && earlier.stream().anyMatch(other -> jobs.array(other) == array)) {
      throttled.computeIfAbsent(array, any -> new ArrayList<>()).add(job);
    } else if (!earlier.isEmpty()) {
      // Chains are submitted together, so the nearest submission is the likeliest.
      followers
          .computeIfAbsent(
              Collections.max(earlier, Comparator.comparingLong(jobs::firstSubmitted)),
              any -> new ArrayList<>(1))
          .add(job);
    }
    dependent.set(job, !earlier.isEmpty());
  }
}

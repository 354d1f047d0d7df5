package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.Holds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The jobs of one draw of a scenario, ready to be replayed at any capacity and from any thread. */
final class ScenarioDraw {
  /**
   * A queue counts as growing only if it ends with so many jobs, and such a share of their group
   * and of its GPU time.
   */
  private static final int FEWEST_WAITING = 5;

  private static final double LEAST_SHARE_WAITING = 0.02;

  /** And if it is so many times as long in the log's last quarter as in its second. */
  private static final double LEAST_GROWTH = 1.5;

  /**
   * All that the jobs depend on.
   *
   * @param wholeGpus whether the capacity is a whole number of GPUs
   */
  record Key(Scenario scenario, Holds holds, int number, boolean wholeGpus) {}

  /**
   * One for each queue; several only for pools that are yet to be merged, which keep their own
   * capacities.
   */
  private final List<ScenarioReplay> replays = new ArrayList<>();

  private final List<PoolRow> pools;
  private final long firstSubmit;
  private final long lastSubmit;

  /** By job, queue after queue. */
  private final long[] submits;

  private final long[] readyTimes;
  private final long[] durations;
  private final double[] works;
  private final Map<JobGroup, int[]> members = new EnumMap<>(JobGroup.class);

  ScenarioDraw(PlanInput input, Key key) {
    Scenario scenario = key.scenario();
    pools = input.pools().in(scenario);
    boolean oneQueue = input.pools().isOneQueue(scenario);
    List<PlannedJob> jobs = new ArrayList<>();
    for (List<PoolRow> queue : oneQueue ? List.of(pools) : pools.stream().map(List::of).toList()) {
      List<PlannedJob> own = input.jobs(queue, scenario, key.holds(), key.number());
      replays.add(
          new ScenarioReplay(
              own,
              List.of(),
              scenario,
              key.holds(),
              oneQueue && key.wholeGpus(),
              input.hardware(queue, scenario),
              input.options()));
      jobs.addAll(own);
    }
    firstSubmit = input.sample(pools).firstSubmit();
    lastSubmit = input.sample(pools).lastSubmit();
    submits = jobs.stream().mapToLong(PlannedJob::submit).toArray();
    readyTimes = jobs.stream().mapToLong(job -> job.ready(key.holds())).toArray();
    durations = jobs.stream().mapToLong(PlannedJob::duration).toArray();
    works = jobs.stream().mapToDouble(PlannedJob::work).toArray();
    List<Optional<JobGroup>> groups =
        jobs.stream().map(job -> Optional.ofNullable(job.group())).toList();
    for (JobGroup group : JobGroup.values()) {
      members.put(
          group,
          IntStream.range(0, jobs.size())
              .filter(job -> groups.get(job).filter(group::includes).isPresent())
              .toArray());
    }
  }

  int size() {
    return submits.length;
  }

  /**
   * Replays the jobs, and tallies those of these groups that have any. Takes the capacity of a
   * {@link Trial}.
   */
  Map<JobGroup, Tally> run(long capacity, List<JobGroup> groups) {
    long[] ends =
        replays.size() == 1
            ? ends(replays.get(0), capacity)
            : IntStream.range(0, replays.size())
                .mapToObj(queue -> ends(replays.get(queue), pools.get(queue).capacityMilliGpus()))
                .flatMapToLong(Arrays::stream)
                .toArray();
    Map<JobGroup, Tally> tallies = new EnumMap<>(JobGroup.class);
    for (JobGroup group : groups) {
      int[] jobs = requireNonNull(members.get(group));
      if (jobs.length > 0) {
        DelayCounts delays =
            DelayCounts.of(
                Arrays.stream(jobs).mapToLong(job -> ends[job] - durations[job] - submits[job]));
        tallies.put(group, Tally.ofOneDraw(delays, isStillGrowing(jobs, ends)));
      }
    }
    return tallies;
  }

  private static long[] ends(ScenarioReplay replay, long capacity) {
    return capacity == Trial.UNLIMITED ? replay.endsWithoutQueue() : replay.ends(capacity);
  }

  private boolean isStillGrowing(int[] jobs, long[] ends) {
    DoubleSummaryStatistics atEnd = waiting(jobs, ends, 8);
    if ((double) atEnd.getCount() < Math.max(FEWEST_WAITING, LEAST_SHARE_WAITING * jobs.length)
        || atEnd.getSum()
            < LEAST_SHARE_WAITING * Arrays.stream(jobs).mapToDouble(job -> works[job]).sum()) {
      return false;
    }
    double[] work =
        IntStream.rangeClosed(0, 8)
            .mapToDouble(eighths -> waiting(jobs, ends, eighths).getSum())
            .toArray();
    double lastQuarter = work[7] + work[8];
    return Arrays.stream(work, 5, 8).allMatch(waiting -> waiting > 0)
        && lastQuarter > work[5] + work[6]
        && lastQuarter >= LEAST_GROWTH * (work[3] + work[4]);
  }

  /**
   * The GPU time of the jobs that have joined the queue and whose delay is not over, so many
   * eighths of the way through the log.
   */
  private DoubleSummaryStatistics waiting(int[] jobs, long[] ends, int eighths) {
    long time = firstSubmit + (lastSubmit - firstSubmit) * eighths / 8;
    DoubleSummaryStatistics waiting = new DoubleSummaryStatistics();
    for (int job : jobs) {
      if (readyTimes[job] <= time && ends[job] - durations[job] > time) {
        waiting.accept(works[job]);
      }
    }
    return waiting;
  }
}

package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The jobs of one draw of a scenario, ready to be replayed at any capacity and from any thread. */
final class ScenarioDraw {
  /**
   * All that the jobs depend on.
   *
   * @param wholeGpus whether the capacity is a whole number of GPUs
   */
  record Key(Scenario scenario, Model model, int number, boolean wholeGpus) {}

  /**
   * One for each queue; several only for pools that are yet to be merged, which keep their own
   * capacities.
   */
  private final List<ScenarioReplay> replays = new ArrayList<>();

  private final List<PoolRow> pools;
  private final SubmitWindow window;
  private final long capacityToday;

  /** Queue after queue. */
  private final List<PlannedJob> jobs = new ArrayList<>();

  ScenarioDraw(PlanInput input, Key key) {
    Scenario scenario = key.scenario();
    pools = input.pools().in(scenario);
    boolean oneQueue = input.pools().isOneQueue(scenario);
    for (List<PoolRow> queue : oneQueue ? List.of(pools) : pools.stream().map(List::of).toList()) {
      List<PlannedJob> own = input.jobs(queue, scenario, key.number());
      replays.add(
          new ScenarioReplay(
              own,
              List.of(),
              scenario,
              key.model(),
              oneQueue && key.wholeGpus(),
              input.hardware(queue, scenario),
              input.options()));
      jobs.addAll(own);
    }
    window = input.sample(pools).window();
    capacityToday = input.pools().capacityToday();
  }

  List<PlannedJob> jobs() {
    return jobs;
  }

  /** Takes the capacity of a {@link Trial}. The outcome is in the order of {@link #jobs}. */
  ScenarioReplay.Outcome run(long capacity) {
    List<ScenarioReplay.Outcome> queues = new ArrayList<>();
    for (int queue = 0; queue < replays.size(); queue++) {
      long own = replays.size() == 1 ? capacity : pools.get(queue).capacityMilliGpus();
      ScenarioReplay replay = replays.get(queue);
      queues.add(own == Trial.UNLIMITED ? replay.runWithoutQueue() : replay.run(own));
    }
    return ScenarioReplay.Outcome.join(queues);
  }

  /** Replays the jobs, and tallies those of these groups that have any. */
  Map<JobGroup, Tally> tally(Trial trial, List<JobGroup> groups) {
    long[] delays = run(trial.capacity()).delays();
    Map<JobGroup, Tally> tallies = new EnumMap<>(JobGroup.class);
    for (JobGroup group : groups) {
      Peers own = Peers.all(group);
      Map<Peers, LongStream.Builder> byPeers = new HashMap<>();
      QueueGrowth growth = new QueueGrowth(window);
      for (int index = 0; index < delays.length; index++) {
        PlannedJob job = jobs.get(index);
        if (job.group() != null && group.includes(job.group())) {
          Peers peers =
              group == JobGroup.ADDED
                  ? Peers.like(job.milliGpus(), job.estimate(), capacityToday)
                  : own;
          byPeers.computeIfAbsent(peers, any -> LongStream.builder()).add(delays[index]);
          growth.add(job, delays[index]);
        }
      }
      Map<Peers, DelayCounts> counts = new HashMap<>();
      byPeers.forEach((peers, values) -> counts.put(peers, DelayCounts.of(values.build())));
      if (!counts.isEmpty()) {
        tallies.put(
            group, Tally.ofOneDraw(trial.basis().anchor(), counts, growth.isStillGrowing()));
      }
    }
    return tallies;
  }
}

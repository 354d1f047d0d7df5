package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.JobTable;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;

/** The jobs of one draw of a scenario, ready to be replayed at any capacity and from any thread. */
final class ScenarioDraw {
  private final PlanInput input;
  private final Scenario scenario;

  /** Pools that are yet to be merged each have a queue, and keep their own capacities. */
  private final Map<List<PoolRow>, JobTable> queues = new LinkedHashMap<>();

  /** Queue after queue. */
  private final List<ReplayJob> jobs = new ArrayList<>();

  ScenarioDraw(PlanInput input, Scenario scenario, int number) {
    this.input = input;
    this.scenario = scenario;
    List<PoolRow> pools = input.pools().in(scenario);
    for (List<PoolRow> queue :
        input.pools().isOneQueue(scenario)
            ? List.of(pools)
            : pools.stream().map(List::of).toList()) {
      List<ReplayJob> own = input.jobs(queue, scenario, number);
      queues.put(queue, JobTable.of(own));
      jobs.addAll(own);
    }
  }

  List<ReplayJob> jobs() {
    return jobs;
  }

  /** In the order of {@link #jobs}. Takes the capacity of a {@link Trial}. */
  long[] delays(Model model, long capacity) {
    return ofEachJob(
        model,
        capacity,
        replay -> {
          if (capacity == Trial.UNLIMITED) {
            return replay.delaysWithoutQueue();
          }
          Schedule schedule = replay.run(scenario.policy(model.policy()));
          return job -> replay.delay(job, schedule);
        });
  }

  /** The part of each delay that was waiting. */
  long[] waits(Model model, long capacity) {
    PolicySpec policy = scenario.policy(model.policy());
    return ofEachJob(model, capacity, replay -> replay.waits(policy, replay.run(policy)));
  }

  private long[] ofEachJob(
      Model model, long capacity, Function<Replay, IntToLongFunction> measure) {
    LongStream.Builder values = LongStream.builder();
    queues.forEach(
        (queue, table) -> {
          long own = queues.size() == 1 ? capacity : queue.get(0).capacityMilliGpus();
          table
              .indexes()
              .mapToLong(measure.apply(new Replay(table, input.setup(queue, scenario, model, own))))
              .forEach(values);
        });
    return values.build().toArray();
  }

  /** Replays the jobs, and tallies those of these groups that have any. */
  Map<JobGroup, Tally> tally(Trial trial, List<JobGroup> groups) {
    long[] delays = delays(trial.basis().model(), trial.capacity());
    SubmitWindow window = input.sample(input.pools().in(scenario)).window();
    long capacityToday = input.pools().capacityToday();
    Map<JobGroup, Tally> tallies = new EnumMap<>(JobGroup.class);
    for (JobGroup group : groups) {
      Peers own = Peers.all(group);
      Map<Peers, LongStream.Builder> byPeers = new HashMap<>();
      QueueGrowth growth = new QueueGrowth(window);
      for (int index = 0; index < delays.length; index++) {
        ReplayJob job = jobs.get(index);
        if (job.group() != null && group.includes(job.group())) {
          Peers peers =
              group == JobGroup.ADDED
                  ? Peers.like(job.milliGpus(), job.timeLimit(), capacityToday)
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

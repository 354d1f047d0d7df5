package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.JobTable;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The jobs of one draw of a scenario, ready to be replayed at any capacity and from any thread. */
final class ScenarioDraw {
  private final PlanInput input;
  private final Scenario scenario;

  /** Pools that are yet to be merged each have a queue, and keep their own capacities. */
  private final Map<List<PoolRow>, JobTable> queues = new LinkedHashMap<>();

  /** Queue after queue. */
  private final List<ReplayJob> jobs = new ArrayList<>();

  /** The pool of each of those. */
  private final List<String> poolOfJob = new ArrayList<>();

  /** The answers for each pool of a site rest on the same replays. */
  private final Map<Run, Outcome> outcomes = new ConcurrentHashMap<>();

  private record Run(Model model, long capacity, int repeat) {}

  /**
   * What a replay gave each job, in the order of {@link #jobs}.
   *
   * @param waits the part of each delay that was waiting
   * @param starts when its last run began
   */
  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  record Outcome(long[] delays, long[] waits, long[] starts, long[] ends) {}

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
      own.forEach(
          job ->
              poolOfJob.add(
                  input.pools().linked().isEmpty() || job.submission().request().pool().isEmpty()
                      ? queue.get(0).pool()
                      : job.submission().request().pool()));
    }
  }

  String pool(int job) {
    return poolOfJob.get(job);
  }

  List<ReplayJob> jobs() {
    return jobs;
  }

  /**
   * The indexes of the jobs that an answer is about: of all reported pools, or of one pool of a
   * whole site.
   */
  int[] about(PlannedPools pools) {
    boolean isPart = input.pools().isWholeSite() && !pools.isWholeSite();
    return IntStream.range(0, jobs.size())
        .filter(
            job ->
                jobs.get(job).group() != null
                    && (!isPart || poolOfJob.get(job).equals(pools.key().pool())))
        .toArray();
  }

  /** Takes the capacity of a {@link Trial}. */
  Outcome outcome(Model model, long capacity, int draw) {
    return repeat(model, capacity, input.repeat(draw));
  }

  Outcome repeat(Model model, long capacity, int repeat) {
    Run run = new Run(model, capacity, repeat);
    return input.pools().isWholeSite()
            || !input.pools().linked().isEmpty()
            || !input.options().all(SiteChange.class).isEmpty()
        ? outcomes.computeIfAbsent(run, this::replay)
        : replay(run);
  }

  private Outcome replay(Run run) {
    PolicySpec policy = input.policy(scenario, run.model);
    LongStream.Builder delays = LongStream.builder();
    LongStream.Builder waits = LongStream.builder();
    LongStream.Builder starts = LongStream.builder();
    LongStream.Builder ends = LongStream.builder();
    queues.forEach(
        (queue, table) -> {
          long capacity =
              queues.size() == 1 ? run.capacity : input.pools().capacity(queue.get(0), scenario);
          Replay replay =
              new Replay(table, input.setup(queue, scenario, run.model, capacity, run.repeat));
          if (replay.jobs().size() < table.size()) {
            throw new UserError(
                "In the scenario "
                    + Words.quote(scenario.label())
                    + ", some jobs are larger than all that their pool could ever have, and could"
                    + " never start.");
          }
          if (capacity == Trial.UNLIMITED) {
            table.indexes().mapToLong(replay.delaysWithoutQueue()).forEach(delays);
            return;
          }
          Schedule schedule = replay.run(policy);
          table.indexes().mapToLong(schedule::end).forEach(ends);
          table
              .indexes()
              .mapToLong(
                  job ->
                      schedule.preemptions(job) == 0
                          ? schedule.firstStart(job)
                          : schedule.end(job) - replay.work(job))
              .forEach(starts);
          IntToLongFunction waited = replay.waits(policy, schedule);
          // Slurm's log gives the level of a job's first wait, so runs that it lost do not count.
          table
              .indexes()
              .forEach(
                  job ->
                      delays.add(
                          replay.setup().site().hasNodes() && schedule.preemptions(job) > 0
                              ? waited.applyAsLong(job)
                              : replay.delay(job, schedule)));
          table
              .indexes()
              .mapToLong(
                  replay.setup().site().hasQueues() ? job -> replay.delay(job, schedule) : waited)
              .forEach(waits);
        });
    return new Outcome(
        delays.build().toArray(),
        waits.build().toArray(),
        starts.build().toArray(),
        ends.build().toArray());
  }

  /** Replays the jobs, and tallies those of these groups that have any. */
  Map<JobGroup, Tally> tally(Trial trial, int draw, List<JobGroup> groups) {
    long[] delays = outcome(trial.basis().model(), trial.capacity(), draw).delays();
    int[] about = about(trial.basis().pools());
    SubmitWindow window = input.sample(input.pools().in(scenario)).window();
    long capacityToday = input.pools().capacityToday();
    Map<JobGroup, Tally> tallies = new EnumMap<>(JobGroup.class);
    for (JobGroup group : groups) {
      Peers own = Peers.all(group);
      Map<Peers, LongStream.Builder> byPeers = new HashMap<>();
      QueueGrowth growth = new QueueGrowth(window);
      for (int index : about) {
        ReplayJob job = jobs.get(index);
        if (group.includes(requireNonNull(job.group()))) {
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

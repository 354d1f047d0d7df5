package dev.headroom.simulation.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.api.Job;
import dev.headroom.simulation.api.ScheduledJob;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every policy must do, on seeded random pools. */
class PolicyContractTest {
  private static final int POOLS = Integer.getInteger("headroom.randomCases", 100);

  @ParameterizedTest
  @MethodSource("policies")
  void givesTheSameScheduleAsThePlainVersion(PolicySpec policy) {
    LongStream.range(0, POOLS).parallel().forEach(seed -> assertPlain(policy, seed, false));
  }

  @ParameterizedTest
  @MethodSource("policies")
  void underCapsToo(PolicySpec policy) {
    LongStream.range(0, POOLS).parallel().forEach(seed -> assertPlain(policy, seed, true));
  }

  static List<PolicySpec> policies() {
    return RandomPool.policies("");
  }

  private static void assertPlain(PolicySpec policy, long seed, boolean capped) {
    RandomPool whole = RandomPool.of(seed, seed % 3 == 0);
    // The plain form of a plan takes the fourth power of the queue.
    RandomPool pool =
        policy.has(PolicyType.Trait.PLANS_BY_LIMITS) || policy.settings().containsKey("order")
            ? new RandomPool(
                whole.capacity(), whole.restartCost(), whole.jobs().stream().limit(50).toList())
            : whole;
    Map<String, Long> caps = capped ? pool.caps() : Map.of();
    Schedule schedule = pool.recorded(caps).schedule(pool.capacity(), pool.restartCost(), policy);

    assertThat(
            IntStream.range(0, pool.jobs().size())
                .mapToObj(
                    n ->
                        new ScheduledJob(
                            pool.jobs().get(n),
                            schedule.firstStart(n),
                            schedule.end(n),
                            schedule.preemptions(n))))
        .as("seed %d", seed)
        .isEqualTo(PlainSimulator.schedule(policy, pool, caps));
  }

  @ParameterizedTest
  @MethodSource("policies")
  void servesEachJobItsDurationAndRestartCostsWithinCapacity(PolicySpec policy) {
    for (long seed = 0; seed < POOLS; seed++) {
      RandomPool pool = RandomPool.of(seed, false);
      List<Schedule.Run> runs = runs(pool, policy);
      Map<Integer, List<Schedule.Run>> byJob =
          runs.stream().collect(Collectors.groupingBy(Schedule.Run::job));
      assertThat(byJob).hasSameSizeAs(pool.jobs());
      byJob.forEach(
          (number, own) -> {
            Job job = pool.jobs().get(number);
            assertThat(own.get(0).start()).isGreaterThanOrEqualTo(job.submitTime());
            assertThat(own.stream().mapToLong(s -> s.end() - s.start()).sum())
                .isEqualTo(job.duration() + (own.size() - 1) * pool.restartCost());
            assertThat(own.size() == 1 || policy.preempts()).isTrue();
          });
      for (Schedule.Run run : runs) {
        assertThat(busyAt(run.start(), runs, pool)).isLessThanOrEqualTo(pool.capacity());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"server-filling", "server-filling-srpt", "server-filling-duration"})
  void aFillingPolicyFillsAPoolOfPowersOfTwo(PolicySpec policy) {
    for (long seed = 0; seed < POOLS; seed++) {
      RandomPool pool = RandomPool.of(seed, true);
      List<Schedule.Run> runs = runs(pool, policy);
      long[] ends = new long[pool.jobs().size()];
      runs.forEach(run -> ends[run.job()] = run.end());
      Stream.concat(runs.stream().map(Schedule.Run::end), pool.jobs().stream().map(Job::submitTime))
          .distinct()
          .forEach(
              time -> {
                long demand =
                    IntStream.range(0, ends.length)
                        .filter(n -> pool.jobs().get(n).submitTime() <= time && time < ends[n])
                        .mapToLong(n -> pool.jobs().get(n).gpus())
                        .sum();
                assertThat(busyAt(time, runs, pool)).isEqualTo(Math.min(demand, pool.capacity()));
              });
    }
  }

  @ParameterizedTest
  @MethodSource("policies")
  void aForkGoesOnAsTheEngineWouldHave(PolicySpec policy) {
    for (long seed = 0; seed < POOLS; seed++) {
      RandomPool pool = RandomPool.of(seed, false);
      RecordedJobs jobs = pool.recorded(seed % 2 == 0 ? Map.of() : pool.caps());
      Schedule forked = new Schedule(jobs.size());
      Engine engine =
          policy.engine(pool.capacity(), pool.restartCost(), jobs, Hardware.NONE, forked);
      engine.admit(jobs, jobs.size() / 2);
      Engine fork = engine.fork(forked);
      fork.admit(jobs, jobs.size());
      fork.runThrough(Long.MAX_VALUE);

      assertThat(forked)
          .usingRecursiveComparison()
          .isEqualTo(jobs.schedule(pool.capacity(), pool.restartCost(), policy));
    }
  }

  private static long busyAt(long time, List<Schedule.Run> runs, RandomPool pool) {
    return runs.stream()
        .filter(s -> s.start() <= time && time < s.end())
        .mapToLong(s -> pool.jobs().get(s.job()).gpus())
        .sum();
  }

  private static List<Schedule.Run> runs(RandomPool pool, PolicySpec policy) {
    List<Schedule.Run> runs = new ArrayList<>();
    RecordedJobs jobs = pool.recorded();
    jobs.run(
        policy.engine(
            pool.capacity(),
            pool.restartCost(),
            jobs,
            Hardware.NONE,
            new Schedule(jobs.size(), runs::add)));
    return runs;
  }
}

package dev.headroom.simulation.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Machines;
import dev.headroom.simulation.site.Shape;
import dev.headroom.simulation.site.SiteRules;
import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Schedule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the policy slurm to its rules and to a plain twin, on seeded sites. */
class SlurmSitePropertyTest {
  private static final int SITES = Integer.getInteger("headroom.randomCases", 100);

  private static List<Schedule.Run> runs(RandomSlurmSite site, Function<Engine, Policy> policy) {
    RecordedJobs jobs = new RecordedJobs(site);
    List<Schedule.Run> runs = new ArrayList<>();
    jobs.run(
        site.policy.engine(
            site.capacity(), 0, jobs, site.hardware, policy, new Schedule(jobs.size(), runs::add)));
    return runs;
  }

  private static List<String> described(List<Schedule.Run> runs) {
    return runs.stream()
        .sorted(Comparator.comparingLong(Schedule.Run::start).thenComparingInt(Schedule.Run::job))
        .map(
            run ->
                "job "
                    + run.job()
                    + " from "
                    + run.start()
                    + " to "
                    + run.end()
                    + " on "
                    + run.place().needs())
        .toList();
  }

  @Test
  void theFastReplayEqualsThePlainOne() {
    LongStream.range(0, SITES / 2)
        .parallel()
        .forEach(
            seed -> {
              RandomSlurmSite site = new RandomSlurmSite(seed);
              assertThat(described(runs(site, site.policy::create)))
                  .as("seed %d", seed)
                  .containsExactlyElementsOf(
                      described(runs(site, engine -> new PlainSlurm(engine, site.policy))));
            });
  }

  @Test
  void noNodeLimitOrReservationIsOverrunAndEveryJobEndsWithAWholeRun() {
    long preemptions = 0;
    for (long seed = 0; seed < SITES; seed++) {
      RandomSlurmSite site = new RandomSlurmSite(seed);
      List<Schedule.Run> runs = runs(site, site.policy::create);
      for (Schedule.Run run : runs) {
        List<Schedule.Run> beside =
            runs.stream()
                .filter(other -> other.start() <= run.start() && run.start() < other.end())
                .toList();
        assertNodesHold(site, run, beside);
        assertLimitsHold(site, run, beside);
        assertKeepsOutOfDowntime(site, run);
      }
      assertThat(runs.stream().filter(run -> !run.preempted()))
          .as("seed %d", seed)
          .hasSize(site.size())
          .allMatch(run -> run.end() - run.start() == site.duration(run.job()));
      assertThat(runs)
          .filteredOn(Schedule.Run::preempted)
          .allMatch(run -> kind(site, run).partition().victimClass() != JobKind.Partition.SAFE);
      preemptions += runs.size() - site.size();
    }
    assertThat(preemptions).isGreaterThan(SITES);
  }

  @Test
  void aForkGoesOnAsTheEngineWouldHave() {
    for (long seed = 0; seed < SITES / 2; seed++) {
      RandomSlurmSite site = new RandomSlurmSite(seed);
      RecordedJobs jobs = new RecordedJobs(site);
      List<Schedule.Run> runs = new ArrayList<>();
      Schedule schedule = new Schedule(jobs.size(), runs::add);
      Engine engine = site.policy.engine(site.capacity(), 0, jobs, site.hardware, schedule);
      for (int job = 0; job < jobs.size(); job++) {
        engine.advanceTo(jobs.submitTime(job));
        jobs.submit(job, engine);
        engine = job % 20 == 19 ? engine.fork(schedule) : engine;
      }
      engine.drain(Long.MAX_VALUE);
      assertThat(described(runs))
          .as("seed %d", seed)
          .isEqualTo(described(runs(site, site.policy::create)));
    }
  }

  @ParameterizedTest
  @MethodSource("dev.headroom.simulation.policy.NodesContractTest#policies")
  void underAnyPolicyNoJobStartsIntoAnOutageAndAllRunAfterIt(PolicySpec policy) {
    for (long seed = 0; seed < 10; seed++) {
      RandomPool pool = RandomPool.of(seed, false);
      long last = pool.jobs().get(pool.jobs().size() - 1).submitTime();
      SiteRules.Outage outage = new SiteRules.Outage(last / 4, last / 2, last + 1_000_000);
      RecordedJobs jobs = pool.recorded(Map.of(), 1, List.of(outage));
      List<Schedule.Run> runs = new ArrayList<>();
      jobs.run(
          policy.engine(
              pool.capacity(), 0, jobs, Hardware.NONE, new Schedule(jobs.size(), runs::add)));
      assertThat(runs.stream().filter(run -> !run.preempted())).hasSize(jobs.size());
      assertThat(runs)
          .noneMatch(
              run ->
                  run.start() >= outage.announced()
                      && run.start() < outage.to()
                      && run.start() + Math.max(1, pool.jobs().get(run.job()).estimate())
                          > outage.from());
    }
  }

  private static void assertNodesHold(
      RandomSlurmSite site, Schedule.Run run, List<Schedule.Run> beside) {
    assertThat(run.place().needs().keySet())
        .hasSize(kind(site, run).shape().nodes())
        .allMatch(kind(site, run).shape().eligible()::get);
    for (int node : run.place().needs().keySet()) {
      List<Shape> shapes =
          beside.stream()
              .filter(other -> other.place().needs().containsKey(node))
              .map(other -> kind(site, other).shape())
              .toList();
      Machines.Machine machine = site.rules().machines().all().get(node);
      assertThat(shapes.stream().mapToLong(Shape::gpusEach).sum())
          .isLessThanOrEqualTo(site.hardware.nodes().get(node).gpus());
      assertThat(shapes.stream().mapToLong(Shape::cpusEach).sum())
          .isLessThanOrEqualTo(machine.cpus());
      assertThat(machine.memory() == 0 ? 0 : shapes.stream().mapToLong(Shape::memoryEach).sum())
          .isLessThanOrEqualTo(machine.memory());
    }
  }

  private static void assertLimitsHold(
      RandomSlurmSite site, Schedule.Run run, List<Schedule.Run> beside) {
    for (JobKind.Charge charge : kind(site, run).charges()) {
      SiteRules.Limit limit = site.rules().limits().get(charge.limit());
      // A job that is not checked may start after this one, at the same instant.
      long[] held =
          beside.stream()
              .flatMapToLong(
                  other ->
                      kind(site, other).charges().stream()
                          .filter(
                              one ->
                                  one.limit() == charge.limit()
                                      && (one.checked() || other.start() < run.start()))
                          .mapToLong(
                              one ->
                                  one.amount()
                                      * (limit.counts() == SiteRules.Counts.BOOKED_TIME
                                          ? other.start() + site.estimate(other.job()) - run.start()
                                          : 1)))
              .toArray();
      if (charge.checked()
          && held.length > 1
          && limit.pauses().stream()
              .noneMatch(pause -> pause.from() <= run.start() && run.start() < pause.to())) {
        assertThat(Arrays.stream(held).sum()).isLessThanOrEqualTo(limit.most());
      }
    }
  }

  private static void assertKeepsOutOfDowntime(RandomSlurmSite site, Schedule.Run run) {
    assertThat(
            Stream.concat(
                site.rules().outages().stream(),
                site.rules().machines().downtime().stream()
                    .filter(one -> run.place().needs().keySet().stream().anyMatch(one.nodes()::get))
                    .map(Machines.Downtime::when)))
        .noneMatch(
            when ->
                when.announced() <= run.start()
                    && run.start() < when.to()
                    && run.start() + site.estimate(run.job()) > when.from());
  }

  private static JobKind kind(RandomSlurmSite site, Schedule.Run run) {
    return site.rules().kinds().get(site.kind(run.job()));
  }
}

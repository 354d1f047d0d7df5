package dev.headroom.simulation.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.engine.Nodes;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.nodes.PlacementRule;
import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Schedule;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold on nodes under every policy, on seeded random pools and hardware. */
class NodesContractTest {
  private static final int POOLS = Integer.getInteger("headroom.randomCases", 100) / 2;
  private static final double[] SPEEDS = {0.25, 0.7, 1, 1, 2, 3};

  /** An allocation that has ended. */
  private record Held(
      int number, long need, NodeAllocation allocation, long end, Map<Integer, Long> byNode) {}

  static List<PolicySpec> policiesThatNeedNoNodes() {
    return RandomPool.policies("");
  }

  static Stream<PolicySpec> policies() {
    return Stream.concat(
        policiesThatNeedNoNodes().stream(),
        Stream.of("lookahead", "lookahead:objective=progress:horizon=20").map(PolicySpec::parse));
  }

  @ParameterizedTest
  @MethodSource("policiesThatNeedNoNodes")
  void oneNodeGivesTheScheduleOfInterchangeableGpus(PolicySpec policy) {
    LongStream.range(0, POOLS)
        .parallel()
        .forEach(
            seed -> {
              RandomPool pool = RandomPool.of(seed, seed % 3 == 0);
              RecordedJobs jobs = pool.recorded(seed % 2 == 0 ? Map.of() : pool.caps());
              HardwareRules rules =
                  HardwareRules.USUAL.with(
                      PlacementRule.values()[(int) seed % PlacementRule.values().length], false);
              Schedule onNode = new Schedule(jobs.size());
              Engine engine =
                  policy.engine(
                      pool.capacity(),
                      pool.restartCost(),
                      jobs,
                      new Hardware(List.of(new Node("n", (int) pool.capacity(), "", 1)), rules),
                      onNode);
              jobs.run(engine);
              assertThat(engine.nodes()).isPresent();
              assertThat(times(onNode, jobs))
                  .as("seed %d", seed)
                  .isEqualTo(
                      times(jobs.schedule(pool.capacity(), pool.restartCost(), policy), jobs));
            });
  }

  @ParameterizedTest
  @MethodSource("policies")
  void onAnyHardwareNoGpuIsHeldTwiceAndEachJobGetsExactlyItsWork(PolicySpec policy) {
    LongStream.range(0, POOLS)
        .parallel()
        .forEach(
            seed -> {
              Case drawn = Case.of(seed, policy);
              List<Held> held = new ArrayList<>();
              // A gate or a policy that stalls the queue makes this throw.
              drawn.jobs().run(drawn.engine(policy, recorder(held)));
              assertNoGpuIsHeldTwice(held, drawn.perGpu());
              Map<Integer, List<Held>> byJob =
                  held.stream().collect(Collectors.groupingBy(Held::number));
              assertThat(byJob).as("seed %d", seed).hasSize(drawn.jobs().size());
              byJob.forEach((number, own) -> assertWork(drawn, number, own));
            });
  }

  @ParameterizedTest
  @MethodSource("policies")
  void aForkGoesOnAsTheEngineWouldHave(PolicySpec policy) {
    LongStream.range(0, POOLS / 2)
        .parallel()
        .forEach(
            seed -> {
              Case drawn = Case.of(seed, policy);
              RecordedJobs jobs = drawn.jobs();
              Schedule whole = new Schedule(jobs.size());
              jobs.run(drawn.engine(policy, whole));
              Schedule forked = new Schedule(jobs.size());
              Engine engine = drawn.engine(policy, forked);
              engine.admit(jobs, jobs.size() / 2);
              Engine fork = engine.fork(forked);
              fork.admit(jobs, jobs.size());
              fork.drain(Long.MAX_VALUE);
              assertThat(times(forked, jobs)).as("seed %d", seed).isEqualTo(times(whole, jobs));
            });
  }

  private record Case(RandomPool pool, RecordedJobs jobs, int perGpu, Hardware hardware) {
    static Case of(long seed, PolicySpec policy) {
      SplittableRandom random = new SplittableRandom(-seed);
      RandomPool whole = RandomPool.of(seed, false);
      RandomPool pool =
          new RandomPool(
              whole.capacity(), whole.restartCost(), whole.jobs().stream().limit(70).toList());
      int perGpu = random.nextInt(4) == 0 ? 4 : 1;
      List<Node> nodes =
          IntStream.range(0, 1 + random.nextInt(6))
              .mapToObj(
                  node ->
                      new Node(
                          "n" + node,
                          1 + random.nextInt(8),
                          "",
                          SPEEDS[random.nextInt(SPEEDS.length)]))
              .toList();
      boolean never = random.nextInt(3) == 0;
      HardwareRules rules =
          new HardwareRules(
              never
                  ? PlacementRule.COMPACT
                  : PlacementRule.values()[random.nextInt(PlacementRule.values().length)],
              0.1 * random.nextInt(4),
              never,
              random.nextBoolean(),
              random.nextInt(2) * random.nextInt(9),
              random.nextInt(3));
      return new Case(
          pool,
          pool.recorded(seed % 2 == 0 ? Map.of() : pool.caps(), perGpu),
          perGpu,
          new Hardware(nodes, rules));
    }

    Engine engine(PolicySpec policy, Listener listener) {
      return policy.engine(pool.capacity(), pool.restartCost(), jobs, hardware, listener);
    }
  }

  private static void assertNoGpuIsHeldTwice(List<Held> held, int perGpu) {
    for (Held one : held) {
      Map<Integer, Long> used = new HashMap<>();
      for (Held other : held) {
        int[] gpus = other.allocation().gpus();
        for (int index = 0;
            index < gpus.length
                && other.allocation().start() <= one.allocation().start()
                && one.allocation().start() < other.end();
            index++) {
          used.merge(
              gpus[index], Math.min(perGpu, other.need() - (long) index * perGpu), Long::sum);
        }
      }
      assertThat(used.values().stream().allMatch(amount -> amount > 0 && amount <= perGpu))
          .isTrue();
    }
  }

  /** Works out each allocation's phases from its nodes alone, in exact decimals. */
  private static void assertWork(Case drawn, int number, List<Held> allocations) {
    HardwareRules rules = drawn.hardware().rules();
    List<Node> nodes =
        drawn.hardware().nodesAt((int) ((drawn.pool().capacity() - 1) / drawn.perGpu() + 1));
    long left = drawn.jobs().duration(number);
    for (Held held : allocations) {
      List<Integer> sizes =
          nodes.stream().map(Node::gpus).sorted(Comparator.reverseOrder()).toList();
      int fewest = 1;
      while (sizes.stream().limit(fewest).mapToLong(size -> (long) size * drawn.perGpu()).sum()
          < held.need()) {
        fewest++;
      }
      int extra = held.byNode().size() - fewest;
      assertThat(extra).isBetween(0, rules.neverSpills() ? 0 : Integer.MAX_VALUE);
      BigDecimal speed =
          BigDecimal.valueOf(
              held.byNode().keySet().stream()
                  .mapToDouble(node -> nodes.get(node).speed())
                  .min()
                  .orElseThrow());
      BigDecimal spill = BigDecimal.valueOf(Math.round(10 * rules.spillCost()) * extra + 10, 1);
      long compute =
          BigDecimal.valueOf(left)
              .multiply(spill)
              .divide(speed, 0, RoundingMode.CEILING)
              .longValue();
      long afterLoad =
          held.end()
              - held.allocation().start()
              - (held.allocation().warm() ? 0 : (long) rules.loadSeconds());
      if (held.equals(allocations.get(allocations.size() - 1))) {
        assertThat(afterLoad).isEqualTo(compute + (long) rules.drainSeconds());
      } else {
        left -=
            afterLoad >= compute
                ? left
                : BigDecimal.valueOf(Math.max(0, afterLoad))
                    .multiply(speed)
                    .divide(spill, 0, RoundingMode.FLOOR)
                    .longValue();
        left += drawn.pool().restartCost();
      }
    }
  }

  private static List<List<Long>> times(Schedule schedule, RecordedJobs jobs) {
    return IntStream.range(0, jobs.size())
        .mapToObj(
            job ->
                List.of(
                    schedule.firstStart(job), schedule.end(job), (long) schedule.preemptions(job)))
        .toList();
  }

  private static Listener recorder(List<Held> held) {
    return new Listener() {
      @Override
      public void preempted(Engine engine, int job) {
        finished(engine, job);
      }

      @Override
      public void finished(Engine engine, int job) {
        Nodes nodes = engine.nodes().orElseThrow();
        held.add(
            new Held(
                engine.jobs().number(job),
                engine.need(job),
                nodes.allocation(job),
                engine.now(),
                nodes.pool().byNode(nodes.allocation(job).gpus(), engine.need(job))));
      }
    };
  }
}

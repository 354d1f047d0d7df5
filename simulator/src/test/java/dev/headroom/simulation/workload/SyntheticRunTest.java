package dev.headroom.simulation.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.integration.SimpsonIntegrator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks synthetic runs against queueing theory and against other simulators. */
class SyntheticRunTest {
  private static final Workload MIX =
      new Workload(
          256,
          IntStream.range(0, 7).mapToObj(i -> new JobClass(1L << i, Math.pow(0.75, i))).toList(),
          0.7);

  private static RunResult run(Workload workload, Scheduler scheduler, int jobs) {
    return new SyntheticRun(workload, scheduler, List.of(jobs)).run(new Seed(1, 0)).get(0);
  }

  private static double meanResponse(Workload workload, PolicySpec policy) {
    return run(workload, Scheduler.ideal(policy), 4_000_000)
        .allClasses()
        .meanResponse()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 0.5", "8, 1, 0.8", "64, 4, 0.85"})
  void fcfsWithEqualNeedsFollowsErlangC(int gpus, int need, double load) {
    int servers = gpus / need;
    double blocking = 1;
    for (int server = 1; server <= servers; server++) {
      blocking = servers * load * blocking / (server + servers * load * blocking);
    }
    double waits = blocking / (1 - load * (1 - blocking));

    assertThat(
            meanResponse(new Workload(gpus, List.of(new JobClass(need, 1)), load), PolicySpec.FCFS))
        .isCloseTo(1 + waits / (servers * (1 - load)), withinPercentage(1));
  }

  @ParameterizedTest
  @CsvSource({"0.7, 64", "0.85, 200", "1.1, 256"})
  void plainSrptGivesTheEnginesFiguresAtEveryHorizon(double load, long largest) {
    Workload workload = new Workload(256, JobClass.withLarge(largest, 0.01, MIX.classes()), load);
    SyntheticRun run =
        new SyntheticRun(
            workload, Scheduler.ideal(PolicySpec.SRPT), List.of(10, 512, 3_001, 40_000));
    for (Seed seed : Seed.set(1, 3)) {
      assertThat(run.run(seed)).isEqualTo(run.run(seed, /* engineOnly= */ true));
    }
  }

  @Test
  void nodesThatTreatAllGpusAlikeChangeNothingUnderSrpt() {
    Hardware alike = new Hardware(Node.equal(8, 256), HardwareRules.USUAL);
    Scheduler onNodes = new Scheduler(PolicySpec.SRPT, 0.01, 0.2, PoolScale.USUAL.on(alike, 0));

    assertThat(alike.treatsAllGpusAlike()).isTrue();
    assertThat(
            new Hardware(alike.nodes(), HardwareRules.USUAL.waitingForNodes()).treatsAllGpusAlike())
        .isFalse();
    assertThat(run(MIX, onNodes, 20_000).classes())
        .isEqualTo(
            run(MIX, new Scheduler(PolicySpec.SRPT, 0.01, 0.2, PoolScale.USUAL), 20_000).classes());
  }

  @Test
  void srptOnOneGpuFollowsSchrageAndMiller() {
    double rate = 0.7;
    UnivariateFunction idle = x -> 1 - rate * (1 - Math.exp(-x) * (1 + x));
    // The mean wait of a job of length x, and its residence, each weighted by P(length = x) or
    // P(length > x).
    UnivariateFunction response =
        x ->
            Math.exp(-x)
                * (rate * (1 - Math.exp(-x) * (1 + x)) / Math.pow(idle.value(x), 2)
                    + 1 / idle.value(x));

    assertThat(meanResponse(new Workload(1, List.of(new JobClass(1, 1)), rate), PolicySpec.SRPT))
        .isCloseTo(
            new SimpsonIntegrator().integrate(1_000_000, response, 0, 40), withinPercentage(1));
  }

  /** The figures are those of isaacg1/msj-simulator and UniVe-NeDS-Lab/mjqm-simulator. */
  @ParameterizedTest
  @CsvSource({
    "fcfs, 1.21",
    "first-fit, 1.047",
    "server-filling, 1.247",
    "server-filling-srpt, 1.176"
  })
  void meanResponseAgreesWithOtherSimulators(PolicySpec policy, double expected) {
    assertThat(meanResponse(MIX, policy)).isCloseTo(expected, withinPercentage(2));
  }

  @Test
  void timeAveragesFollowLittlesLaw() {
    RunResult result = run(MIX, Scheduler.ideal(PolicySpec.SRPT), 1_000_000);
    assertThat(result.utilization()).isCloseTo(0.7, withinPercentage(1));
    assertThat(result.concurrency()).isCloseTo(MIX.concurrency(), withinPercentage(1));
    assertThat(result.allClasses().arrivals()).isEqualTo(800_000);
  }

  @ParameterizedTest
  @MethodSource("dev.headroom.simulation.policy.PolicySpec#all")
  void aForkedHorizonEqualsARunOfItsOwn(PolicySpec policy) {
    Scheduler scheduler = new Scheduler(policy, 0.01, 0.5, PoolScale.USUAL);
    List<RunResult> forked =
        new SyntheticRun(MIX, scheduler, List.of(1_000, 2_000, 8_000)).run(new Seed(1, 0));
    for (RunResult result : forked) {
      assertThat(result).isEqualTo(run(MIX, scheduler, result.jobs()));
    }
  }

  @Test
  void anOverloadedPoolCountsItsUnfinishedJobs() {
    ClassResult all =
        run(
                new Workload(1, List.of(new JobClass(1, 1)), 4),
                Scheduler.ideal(PolicySpec.FCFS),
                100_000)
            .allClasses();
    // The drain ends at twice the last arrival, when half of the jobs have been served.
    assertThat(all.unfinished()).isCloseTo(50_000L, withinPercentage(3));
    assertThat(all.arrivals()).isEqualTo(80_000);
  }
}

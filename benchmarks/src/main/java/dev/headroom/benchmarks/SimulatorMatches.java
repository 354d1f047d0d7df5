package dev.headroom.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.boundary.Frequency;
import dev.headroom.simulation.boundary.MatchedModel;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.PlacementRule;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Averages;
import dev.headroom.simulation.workload.JobClass;
import dev.headroom.simulation.workload.PoolScale;
import dev.headroom.simulation.workload.Scheduler;
import dev.headroom.simulation.workload.Seed;
import dev.headroom.simulation.workload.SyntheticRun;
import dev.headroom.simulation.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The simulator against others, and against itself on harder pools. */
final class SimulatorMatches {
  private static final List<String> POLICIES = List.of("fcfs", "srpt", "server-filling");
  private static final long OUR_JOBS = 100_000_000;
  private static final long THEIR_JOBS = 4_000_000;

  private static final int NODE_JOBS = 3_000_000;

  private SimulatorMatches() {}

  static List<Match> againstOthers(Product product, Map<String, String> others) {
    List<Match> matches = new ArrayList<>();
    for (String policy : POLICIES) {
      List<Contender> contenders = new ArrayList<>(List.of(simulate("headroom", product, policy)));
      others.forEach(
          (name, command) ->
              contenders.add(
                  Contender.command(
                      name,
                      THEIR_JOBS,
                      Contender.Clock.CPU,
                      command
                          .replace("{policy}", policy)
                          .replace("{jobs}", String.valueOf(THEIR_JOBS)),
                      printed ->
                          List.of(
                              Double.parseDouble(printed.strip().replaceFirst("(?s).*\\s", ""))))));
      matches.add(
          new Match(
              policy + ", CPU time of the whole process",
              policy.equals("srpt") ? "others at least 12" : "others at least 10",
              0.02,
              0,
              contenders));
    }
    return matches;
  }

  static List<Match> againstEarlier(Product earlier, Product product) {
    return POLICIES.stream()
        .map(
            policy ->
                new Match(
                    policy + ", CPU time of the whole process",
                    "at most 1",
                    0,
                    0,
                    List.of(
                        simulate("the earlier build", earlier, policy),
                        simulate("this build", product, policy))))
        .toList();
  }

  /** 256 GPUs at load 0.7, with needs 1, 2 ... 64 and weights 0.75^i. */
  private static Contender simulate(String name, Product product, String policy) {
    String needs =
        IntStream.range(0, 7)
            .mapToObj(i -> (1 << i) + ":" + Math.pow(0.75, i))
            .collect(Collectors.joining(","));
    return Contender.command(
        name,
        OUR_JOBS,
        Contender.Clock.CPU,
        product.command(
            "simulate --gpus 256 --load 0.7 --seeds 1 --json --needs "
                + needs
                + " --policy "
                + policy
                + " --jobs "
                + OUR_JOBS),
        printed -> List.of(new ObjectMapper().readTree(printed).path("mean_response").asDouble()));
  }

  static List<Match> againstItself() {
    List<Match> matches =
        new ArrayList<>(
            List.of(
                new Match(
                    "srpt as concurrency grows",
                    "at most 3",
                    0.05,
                    2,
                    List.of(
                        run(
                            "concurrency 30",
                            PolicySpec.SRPT,
                            pool(30, 0.002, 0.4),
                            2_400_000,
                            1,
                            Averages::utilization),
                        run(
                            "concurrency 300",
                            PolicySpec.SRPT,
                            pool(300, 0.002, 0.4),
                            2_400_000,
                            1,
                            Averages::utilization)))));
    matches.add(
        new Match(
            "srpt at concurrency 30, whose boundary is 0.73",
            "at most 1.5",
            0.05,
            2,
            List.of(
                run(
                    "ratio 0.2",
                    PolicySpec.SRPT,
                    pool(30, 0.002, 0.2),
                    240_000,
                    10,
                    Averages::concurrency),
                run(
                    "ratio 0.76",
                    PolicySpec.SRPT,
                    pool(30, 0.002, 0.76),
                    240_000,
                    10,
                    Averages::concurrency))));
    Workload starving = pool(10, 0.02, 1);
    // A plan looks at the whole queue, so the policies that make one have a suite of their own.
    for (PolicySpec policy :
        PolicySpec.all().stream().filter(one -> one.relativeCost() == 1).toList()) {
      matches.add(
          new Match(
              policy + " in a starving pool",
              "at most 2",
              0.05,
              2,
              List.of(
                  run(
                      "10 runs of 240,000 jobs",
                      policy,
                      starving,
                      240_000,
                      10,
                      Averages::concurrency),
                  run(
                      "1 run of 2,400,000",
                      policy,
                      starving,
                      2_400_000,
                      1,
                      Averages::concurrency))));
    }
    return matches;
  }

  /**
   * The mix of the published study of nodes, at load 0.6 on nodes of 8, with a spill cost of 0.1.
   */
  static Match onNodes() {
    double[] weights = {0.5, 0.2, 0.15, 0.1, 0.04, 0.01};
    List<JobClass> classes =
        IntStream.range(0, weights.length)
            .mapToObj(power -> new JobClass(1L << power, weights[power]))
            .toList();
    HardwareRules rules = new HardwareRules(PlacementRule.COMPACT, 0.1, false, false, 0, 0);
    return new Match(
        "fcfs with compact",
        "a million jobs a second, and at most 3",
        0.05,
        2,
        Stream.of(32, 4_096)
            .map(
                nodes -> {
                  Scheduler scheduler =
                      new Scheduler(
                          PolicySpec.FCFS,
                          0,
                          0,
                          PoolScale.USUAL.on(new Hardware(Node.equal(8, 8 * nodes), rules), 0));
                  SyntheticRun run =
                      new SyntheticRun(
                          new Workload(8L * nodes, classes, 0.6), scheduler, List.of(NODE_JOBS));
                  return Contender.inProcess(
                      Words.count(nodes, "node"),
                      NODE_JOBS,
                      () -> List.of(run.run(new Seed(1, 0)).get(0).utilization()));
                })
            .toList());
  }

  private static Workload pool(double concurrency, double frequency, double ratio) {
    MatchedModel model = new MatchedModel(concurrency, Frequency.stated(frequency));
    return model.at(model.ratios().step(ratio));
  }

  private static Contender run(
      String name,
      PolicySpec policy,
      Workload workload,
      int jobs,
      int seeds,
      ToDoubleFunction<Averages> answer) {
    SyntheticRun run = new SyntheticRun(workload, Scheduler.ideal(policy), List.of(jobs));
    return Contender.inProcess(
        name,
        (long) jobs * seeds,
        () ->
            List.of(
                answer.applyAsDouble(
                    Averages.of(Seed.set(1, seeds).stream().map(run::run).toList(), 0))));
  }
}

package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.replay.Fidelity;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.user.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds a plan against what really happens, in pools with rules that their logs do not show. Each
 * change is also made for real.
 */
@Tag("walkthrough")
class PlanTruthTest {
  private static final int JOBS = TrueCluster.JOBS;
  private static final List<Double> LOADS = List.of(0.6, 0.66, 0.72, 0.78);

  /** Mean waits in seconds. */
  private record Outcome(double truth, double planned, double today) {
    static Outcome of(double truth, List<PlanRow> rows, String scenario, JobGroup group) {
      return new Outcome(truth, mean(rows, scenario, group), mean(rows, "today", JobGroup.ALL));
    }

    private static double mean(List<PlanRow> rows, String scenario, JobGroup group) {
      return rows.stream()
          .filter(
              row ->
                  row.scenario().startsWith(scenario)
                      && row.holds() == Holds.KEEP
                      && row.band() == group)
          .findFirst()
          .orElseThrow()
          .meanDelayS();
    }
  }

  @TempDir Path temp;

  @Test
  void withNothingHiddenThePlanIsTheTruth() throws IOException {
    TrueCluster pool = TrueCluster.draw(new SplittableRandom(1), 0.8, 0);
    List<PlanRow> rows = plan(pool, "--gpus", "80");
    Outcome outcome = Outcome.of(pool.meanWait(80, 0, JOBS), rows, "gpus 80", JobGroup.ALL);
    assertThat(outcome.truth()).isGreaterThan(60).isCloseTo(outcome.planned(), within(1e-6));
  }

  /** The bounds are a little above what the manual gives as measured. */
  @ParameterizedTest
  @CsvSource({"Dependencies, 1.5, 3", "Outages, 1.4, 2.4", "User limits, 1.5, 2.6"})
  void theMissIsBoundedAndLessThanThatOfIgnoringTheChange(
      String hidden, double typical, double worst) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    double dependentShare = hidden.equals("Dependencies") ? 0.2 : 0;
    List<Outcome> outcomes = new ArrayList<>();
    for (double load : LOADS) {
      TrueCluster pool =
          TrueCluster.draw(random, load, dependentShare)
              .withRules(
                  hidden.equals("Outages") ? 10 * 86_400 : TrueCluster.NO_OUTAGES,
                  hidden.equals("User limits") ? 40 : TrueCluster.NO_LIMIT);
      List<PlanRow> larger = plan(pool, "--gpus", "72,80,96");
      for (int gpus : new int[] {72, 80, 96}) {
        outcomes.add(
            Outcome.of(pool.meanWait(gpus, 0, JOBS), larger, "gpus " + gpus, JobGroup.ALL));
      }
      TrueCluster busier = pool.withNewJobs(random, dependentShare);
      List<PlanRow> added =
          plan(
              pool,
              "--add",
              Files.writeString(
                  temp.resolve("new.csv"), TrueCluster.HEADER + busier.rows("p", JOBS)));
      outcomes.add(Outcome.of(busier.meanWait(64, JOBS, JOBS + 30), added, "add", JobGroup.ADDED));
      outcomes.add(Outcome.of(busier.meanWait(64, 0, JOBS), added, "add", JobGroup.ALL));
    }
    DescriptiveStatistics misses = misses(outcomes, Outcome::planned);
    DescriptiveStatistics ignoring = misses(outcomes, Outcome::today);
    String line =
        DoubleStream.of(
                misses.getGeometricMean(),
                misses.getMax(),
                ignoring.getGeometricMean(),
                ignoring.getMax())
            .mapToObj(miss -> Words.fixed(miss, 2))
            .collect(Collectors.joining(" | ", "| " + hidden + " | ", " |"));
    assertThat(misses.getGeometricMean()).as(line).isLessThan(typical);
    assertThat(misses.getMax()).as(line).isLessThan(worst);
    assertThat(ignoring.getGeometricMean()).as(line).isGreaterThan(typical);
    assertThat(Files.readAllLines(Cli.ROOT.resolve("docs/plan.md"))).contains(line);
  }

  private static DescriptiveStatistics misses(
      List<Outcome> outcomes, ToDoubleFunction<Outcome> answer) {
    return new DescriptiveStatistics(
        outcomes.stream()
            .mapToDouble(
                one -> Fidelity.miss(Fidelity.factor(answer.applyAsDouble(one), one.truth())))
            .toArray());
  }

  private List<PlanRow> plan(TrueCluster pool, String option, Object value) throws IOException {
    Path log = Files.writeString(temp.resolve("jobs.csv"), TrueCluster.HEADER + pool.rows("p", 0));
    return Cli.ok(temp.resolve("out"), "plan --capacity p=64", log, option, value)
        .rows(PlanRow.TABLE);
  }
}

package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.bridge.plan.JobGroup;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.data.user.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the two answers of a plan against what really happens, in pools whose scheduler and hidden
 * dependencies are known.
 */
class PlanTruthTest {
  private static final int POOLS = 12;
  private static final int JOBS = DependentJobs.JOBS;

  /** A mean wait in seconds. */
  private record Outcome(double truth, double kept, double dropped) {
    static Outcome of(double truth, List<PlanRow> rows, JobGroup band) {
      List<Double> means =
          rows.stream()
              .filter(row -> !row.scenario().equals("today") && row.band() == band)
              .map(PlanRow::meanDelayS)
              .toList();
      return new Outcome(truth, means.get(0), means.get(1));
    }

    boolean isBetween() {
      return Math.min(kept, dropped) <= truth && truth <= Math.max(kept, dropped);
    }
  }

  @TempDir Path temp;

  @Test
  void withoutDependenciesBothAnswersAreTheTruth() throws IOException {
    DependentJobs pool = DependentJobs.draw(new SplittableRandom(1), 0.8, 0);
    Path log =
        Files.writeString(temp.resolve("jobs.csv"), DependentJobs.HEADER + pool.rows("p", 0));
    Outcome outcome =
        Outcome.of(
            pool.meanWait(80, 0, JOBS),
            Cli.ok(temp.resolve("out"), "plan --capacity p=64 --gpus 80", log).rows(PlanRow.TABLE),
            JobGroup.ALL);
    assertThat(outcome.truth())
        .isGreaterThan(60)
        .isCloseTo(outcome.kept(), within(1e-6))
        .isCloseTo(outcome.dropped(), within(1e-6));
  }

  @Test
  void theManualSaysHowOftenTheTruthLiesBetweenTheTwoAnswers() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder log = new StringBuilder(DependentJobs.HEADER);
    StringBuilder added = new StringBuilder(DependentJobs.HEADER);
    StringBuilder capacities = new StringBuilder("pool,gpus\n");
    List<DependentJobs> pools = new ArrayList<>();
    for (int number = 0; number < POOLS; number++) {
      double dependentShare = 0.1 + 0.2 * (number % 3);
      DependentJobs pool = DependentJobs.draw(random, 0.55 + 0.08 * (number / 3), dependentShare);
      pools.add(pool.withNewJobs(random, dependentShare));
      log.append(pool.rows("p" + number, 0));
      added.append(pools.get(number).rows("p" + number, JOBS));
      capacities.append("p").append(number).append(",64\n");
    }
    Path out = temp.resolve("out");
    Path newJobs = Files.writeString(temp.resolve("new.csv"), added);
    Cli.ok(
        out,
        "waits --capacity",
        Files.writeString(temp.resolve("pools.csv"), capacities),
        Files.writeString(temp.resolve("jobs.csv"), log));
    Map<String, List<Outcome>> outcomes = new LinkedHashMap<>();
    for (int number = 0; number < POOLS; number++) {
      DependentJobs pool = pools.get(number);
      List<PlanRow> larger = Cli.ok(out, "plan --gpus 80 --pool p" + number).rows(PlanRow.TABLE);
      List<PlanRow> busier =
          Cli.ok(out, "plan --pool p" + number + " --add", newJobs).rows(PlanRow.TABLE);
      Map.of(
              "80 GPUs in place of 64",
              Outcome.of(
                  new DependentJobs(pool.jobs().subList(0, JOBS)).meanWait(80, 0, JOBS),
                  larger,
                  JobGroup.ALL),
              "30 new large jobs: their own wait",
              Outcome.of(pool.meanWait(64, JOBS, JOBS + 30), busier, JobGroup.ADDED),
              "30 new large jobs: everyone else's",
              Outcome.of(pool.meanWait(64, 0, JOBS), busier, JobGroup.ALL))
          .forEach(
              (change, outcome) ->
                  outcomes.computeIfAbsent(change, any -> new ArrayList<>()).add(outcome));
    }
    assertThat(Files.readAllLines(Cli.ROOT.resolve("docs/plan.md")))
        .containsAll(
            outcomes.entrySet().stream()
                .map(change -> line(change.getKey(), change.getValue()))
                .toList());
  }

  private static String line(String change, List<Outcome> outcomes) {
    return String.join(
        " | ",
        "| " + change,
        outcomes.stream().filter(Outcome::isBetween).count() + " of " + POOLS,
        range(outcomes, one -> one.kept() / one.truth()),
        range(outcomes, one -> one.dropped() / one.truth()) + " |");
  }

  private static String range(List<Outcome> outcomes, ToDoubleFunction<Outcome> ratio) {
    DoubleSummaryStatistics ratios = outcomes.stream().mapToDouble(ratio).summaryStatistics();
    return Words.fixed(ratios.getMin(), 2) + " to " + Words.fixed(ratios.getMax(), 2);
  }
}

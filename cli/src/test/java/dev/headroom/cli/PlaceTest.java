package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.bridge.place.AlphaRow;
import dev.headroom.bridge.place.NotPlacedReason;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.PlaceStage;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.View;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.user.Progress;
import dev.headroom.data.user.UserError;
import dev.headroom.export.wording.PlacementSentences;
import dev.headroom.simulation.boundary.BusyModel;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Scheduler;
import dev.headroom.simulation.workload.Seed;
import dev.headroom.simulation.workload.SyntheticRun;
import dev.headroom.simulation.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("walkthrough")
class PlaceTest {
  @TempDir Path temp;

  @Test
  void aPoolsOwnMixAtItsMeasuredLoadGivesBackItsConcurrency() throws IOException {
    Cli run =
        Cli.ok(
            temp.resolve("out"),
            "measure --capacity a=200",
            new JobLog().pool("a", 5_000, 20, 1, 1, 1, 2, 4, 16).save(temp));
    assertLittlesLaw(run, "a");
  }

  static void assertLittlesLaw(Cli measured, String name) throws IOException {
    PoolRow pool =
        measured.rows(PoolRow.TABLE).stream()
            .filter(row -> row.pool().equals(name))
            .findFirst()
            .orElseThrow();
    SortedMap<Long, Double> runningTime = new TreeMap<>();
    measured.rows(SizeRow.TABLE).stream()
        .filter(size -> size.pool().equals(name))
        .forEach(size -> runningTime.put((long) size.gpus(), size.runS()));
    Workload own =
        BusyModel.of((long) pool.capacityGpus(), runningTime, OptionalDouble.empty(), pool.load())
            .orElseThrow()
            .at((long) pool.maxJobGpus());
    assertThat(
            new SyntheticRun(own, Scheduler.ideal(PolicySpec.SRPT), List.of(200_000))
                .run(new Seed(1, 0))
                .get(0)
                .concurrency())
        .isCloseTo(pool.meanConcurrency(), withinPercentage(5));
  }

  @Test
  @Timeout(300)
  void degeneratePoolsEndInAVerdictOrAReason() throws IOException {
    JobLog log =
        new JobLog()
            .pool("crowd", 20_000, 2_200, 1)
            .pool("few", 5, 1, 1)
            .pool("over", 200, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 32);
    for (int job = 0; job < 150; job++) {
      log.job("one-gpu", 1, 10 * job, 10 * job, 10 * job + 10)
          .job("only-large", job % 2 == 0 ? 8 : 6, 10 * job, 10 * job, 10 * job + 5)
          .job("serial", job == 0 ? 8 : 1, 10 * job, 10 * job, 10 * job + 5)
          .job("instant", 1 + job % 4, job, job, job);
    }
    Cli run =
        Cli.ok(
            temp.resolve("out"),
            "run --seeds 2 --capacity over=8,serial=16,crowd=2600",
            log.save(temp));
    assertThat(run.rows(PlacementRow.TABLE))
        .hasSize(14)
        .allMatch(row -> row.boundary() != null || !row.note().isEmpty());
    for (String pool : List.of("one-gpu", "only-large", "instant")) {
      assertThat(run.placement(pool, View.BUSY).note())
          .contains(
              pool.equals("instant")
                  ? "None of its jobs ran for any length of time"
                  : "no smaller ones to starve it");
    }
    assertThat(run.placement("few", View.BUSY).reason()).isEqualTo(NotPlacedReason.TOO_FEW_JOBS);
    assertThat(run.placement("few", View.BUSY).note()).startsWith("Too few jobs");
    assertThat(run.placement("serial", View.MATCHED).note()).contains("too low to fit");
    assertThat(run.placement("crowd", View.MATCHED))
        .matches(row -> row.verdict() == Verdict.CLEAR && row.concurrency() > 1_000);
    assertThat(run.placement("over", View.BUSY).note()).contains("larger than the capacity");
    assertThat(run.out() + run.file("csv/placements.csv") + run.file("csv/alpha.csv"))
        .doesNotContain("NaN", "Infinity");
  }

  @Test
  void onlyAPoolFarUnderItsBoundaryInBothViewsGetsHalfTheSeeds() throws IOException {
    Path log = new JobLog().pool("far", 300, 6, 1, 2).pool("risky", 300, 6, 1, 2).save(temp);
    Cli run =
        Cli.ok(temp.resolve("out"), "place --capacity far=64,risky=64 --job-size risky=44", log);

    assertThat(run.placement("risky", View.BUSY).verdict().isAtRisk()).isTrue();
    assertThat(run.placement("risky", View.MATCHED).verdict()).isEqualTo(Verdict.CLEAR);
    Map<String, Long> mostSeeds =
        run.rows(AlphaRow.TABLE).stream()
            .collect(
                Collectors.toMap(row -> row.pool() + " " + row.view(), AlphaRow::seeds, Math::max));
    assertThat(mostSeeds)
        .containsEntry("far BUSY", 4L)
        .containsEntry("risky BUSY", 8L)
        .containsEntry("risky MATCHED", 8L);
    assertThat(mostSeeds.get("far MATCHED")).isLessThanOrEqualTo(4);
    assertThat(run.placement("far", View.BUSY).slowdown()).isBetween(1.0, 1.5);
  }

  @Test
  void aJobThatIsNotYetAdmittedIsPlacedUnderEachPolicy() throws IOException {
    Path log = new JobLog().pool("a", 300, 6, 0.5, 1, 2).save(temp);
    Cli run =
        Cli.run(
                temp.resolve("out"),
                Cli.words(
                    "place --seeds 2 --capacity a=16 --job-size a=16 --policy"
                        + " srpt-np,server-filling --fail-on near",
                    log))
            .expect(3);
    assertThat(run.rows(PlacementRow.TABLE))
        .filteredOn(row -> row.view() == View.BUSY)
        .extracting(
            PlacementRow::policy,
            PlacementRow::ratio,
            PlacementRow::verdict,
            PlacementRow::easyKeepsUp)
        .containsExactly(
            tuple("srpt-np", 1.0, Verdict.PAST, true),
            tuple("server-filling", 1.0, Verdict.CLEAR, null));
    assertThat(run.prose()).contains("A new job of 16 GPUs takes 100% of the pool");
  }

  @Test
  void aJobInsideTheIntervalIsToldFromWhereToWhereStarvationMayBegin() throws IOException {
    Path log = new JobLog().pool("a", 300, 6, 4, 8).save(temp);
    String line = "place --seeds 2 --capacity a=128 --job-size a=";
    double boundary =
        Cli.ok(temp.resolve("out"), line + 96, log).placement("a", View.BUSY).boundary();
    Cli run = Cli.ok(temp.resolve("out"), line + Math.round(128 * boundary), log);
    PlacementRow busy = run.placement("a", View.BUSY);
    assertThat(busy.verdict()).isEqualTo(Verdict.NEAR);
    assertThat(run.prose())
        .contains(
            "starvation begins somewhere from "
                + Math.round(100 * busy.boundaryLow())
                + "% to "
                + Math.round(100 * busy.boundaryHigh())
                + "%");
  }

  @Test
  void anAlarmDoesNotPassWhereNothingWasChecked() throws IOException {
    Path log = new JobLog().pool("a", 20, 2, 1, 2).save(temp);
    assertThat(Cli.run(temp.resolve("out"), "place", "--fail-on", "past", log).expect(2).err())
        .contains("--fail-on has nothing to check");
  }

  @Test
  void easyAvoidsTheHarmOnlyWhereItsSlowdownIsBearable() throws IOException {
    Path log = new JobLog().pool("a", 300, 6, 1, 2).save(temp);
    String line =
        "place --seeds 2 --capacity a=16 --job-size a=16 --policy srpt-np --max-slowdown ";
    assertThat(Cli.ok(temp.resolve("out"), line + 30, log).prose())
        .contains("Backfilling (easy) would avoid the harm");
    Cli strict = Cli.ok(temp.resolve("out"), line + 2, log);
    assertThat(strict.prose())
        .contains("With backfilling (easy) it would not starve, but take")
        .doesNotContain("avoid the harm");
    assertThat(strict.placement("a", View.BUSY))
        .extracting(PlacementRow::easyKeepsUp, PlacementRow::easyAvoidsHarm)
        .containsExactly(true, false);
  }

  @Test
  void aLongPlacementSaysSoBeforeItSimulates() throws IOException {
    Path log = new JobLog().pool("a", 300, 6, 1, 2).save(temp);
    Cli.ok(temp.resolve("out"), "measure", log);
    Progress stopsAtAWarning =
        new Progress() {
          @Override
          public void step(String message) {}

          @Override
          public void advance(String work, double shareDone) {
            throw new AssertionError("It began without a word");
          }

          @Override
          public void warn(String message) {
            throw new UserError(message);
          }
        };
    PlaceOptions manySeeds =
        new PlaceOptions(
            List.of(PolicySpec.SRPT),
            0,
            0,
            10_000,
            1,
            0.5,
            100,
            null,
            null,
            10,
            Map.of(),
            HardwareRules.USUAL);
    try (OutputFolder folder = OutputFolder.open(Location.of(temp.resolve("out")))) {
      assertThatThrownBy(
              () ->
                  PlaceStage.run(
                      new Cluster(Cli::context, SparkConf::new),
                      folder,
                      manySeeds,
                      List.of(),
                      PlacementSentences::of,
                      stopsAtAWarning,
                      null))
          .hasMessageContainingAll("This will take roughly", "--seeds");
    }
  }
}

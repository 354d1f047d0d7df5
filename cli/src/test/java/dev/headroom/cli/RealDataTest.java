package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.headroom.analysis.queue.Cause;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.explain.LossRow;
import dev.headroom.bridge.place.View;
import dev.headroom.bridge.plan.BacktestRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.WaitMapRow;
import dev.headroom.bridge.replay.Fidelity;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.bridge.replay.ScheduleRow;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected figures come from a separate implementation of the same method. */
@Tag("real-logs")
class RealDataTest {
  private static final String KTH = "KTH-SP2-1996-2.1-cln.swf.gz";

  @TempDir static Path temp;

  @ParameterizedTest
  @CsvSource({
    "easy, limit, 6901, 91.6, 73",
    "easy, exact, 6359, 71.5, 72",
    "fcfs, exact, 390083, 7522, 282",
    "first-fit, exact, 5763, 71.5, 479",
    "srpt-np, exact, 4969, 44.4, 715",
    "srpt, exact, 1411, 1.1, 176"
  })
  void theLogOfKthReplaysAsItShould(
      String policy, String estimates, double meanDelay, double slowdown, double longestHours)
      throws IOException {
    Cli run =
        Cli.ok(
            temp.resolve("kth"),
            "replay --holds drop --capacity-scale 1 --policy "
                + policy
                + " --estimates "
                + estimates,
            Cli.realData(KTH));
    List<ReplayRow> all =
        run.rows(ReplayRow.TABLE).stream().filter(row -> row.sizeClass().equals("all")).toList();
    assertThat(all.get(0).meanDelayS()).as("recorded").isCloseTo(15_296, withinPercentage(1));
    assertThat(all.get(1).jobs()).isEqualTo(28_475);
    assertThat(all.get(1).meanDelayS()).isCloseTo(meanDelay, withinPercentage(1));
    // The slowdown is known to one decimal, which for 1.1 is coarser than 1%.
    assertThat(Math.round(10 * all.get(1).meanBoundedSlowdown()) / 10.0)
        .isCloseTo(slowdown, withinPercentage(1));
    Map<String, Long> runMs =
        run.rows(JobRow.TABLE).stream().collect(Collectors.toMap(JobRow::jobId, JobRow::runMs));
    assertThat(
            run.rows(ScheduleRow.TABLE).stream()
                    .filter(job -> job.gpus() >= 50)
                    .mapToDouble(
                        job -> job.endS() - job.submitS() - runMs.get(job.jobId()) / 1_000.0)
                    .max()
                    .orElseThrow()
                / 3_600)
        .isCloseTo(longestHours, withinPercentage(1));
  }

  @ParameterizedTest
  @CsvSource({"A, 36.4, 46.2", "B, 8.4, 134.5"})
  void theJobsOfARealSlurmReplayUnderItsSettings(String run, double mean, double largeMean)
      throws IOException {
    List<ScheduleRow> jobs =
        Cli.ok(
                temp.resolve("slurm-" + run),
                "replay --capacity gpu=64 --capacity-scale 1 --estimates limit --policy slurm"
                    + " --slurm-conf",
                Cli.realData("slurm-lab/scontrol-show-config-" + run + ".txt"),
                Cli.realData("slurm-lab/sacct-" + run + ".txt"))
            .rows(ScheduleRow.TABLE);

    assertThat(meanWait(jobs, 0)).isCloseTo(mean, withinPercentage(1));
    assertThat(meanWait(jobs, 16)).isCloseTo(largeMean, withinPercentage(1));
  }

  @Test
  void itsLongestWaitIsExplained() throws IOException {
    LossRow loss =
        Cli.ok(temp.resolve("kth"), "explain --holds drop --estimates exact", Cli.realData(KTH))
            .rows(LossRow.TABLE)
            .get(0);
    assertThat(List.of(Math.round(loss.jobDelayS() / 3_600), Math.round(loss.baselineS() / 3_600)))
        .containsExactly(715L, 72L);
  }

  @Test
  void phillysPoolsHaveTheirBusyBoundaries() throws IOException {
    Cli run =
        Cli.ok(
            temp.resolve("philly"),
            "place --capacity 11cb48=217,6214e9=603 --min-jobs 15000",
            Cli.realData("philly_jobs.csv.gz"));
    assertThat(run.placement("11cb48", View.BUSY).concurrency()).isCloseTo(80, withinPercentage(5));
    assertThat(run.placement("11cb48", View.BUSY).boundary()).isCloseTo(0.53, within(0.06));
    assertThat(run.placement("6214e9", View.BUSY).concurrency())
        .isCloseTo(390, withinPercentage(5));
    assertThat(run.placement("6214e9", View.BUSY).boundary()).isCloseTo(0.345, within(0.04));
    PlaceTest.assertLittlesLaw(run, "11cb48");
  }

  @ParameterizedTest
  @CsvSource({
    "KTH-SP2-1996-2.1-cln, 100, 0.265 0.203 0.307 0.225, 0.546 0.256 0.055 0.142, 6901, 2.61",
    "theta_2022, 4360, 0.256 0.332 0.192 0.220, 0.449 0.373 0.009 0.168, 44225, 2.08",
    "polaris_2023, 552, 0.124 0.190 0.602 0.084, 0.340 0.508 0.088 0.065, 16083, 8.22"
  })
  void realQueuesHaveTheirCausesAndGaps(
      String log, int capacity, String all, String large, double mean, double gap)
      throws IOException {
    Cli run =
        Cli.ok(
            temp.resolve(log),
            "replay --holds drop --pool-by none --capacity-scale 1 --policy easy --capacity all="
                + capacity,
            Cli.realData(log + ".swf.gz"));
    assertThat(run.rows(WaitRow.TABLE))
        .filteredOn(row -> row.by() == WaitRow.By.BAND && row.group().matches("all|large"))
        .extracting(
            row ->
                Stream.of(Cause.FULL, Cause.OVERTAKEN, Cause.BEHIND, Cause.HELD)
                    .map(cause -> Words.fixed(row.seconds(cause) / row.waitS(), 3))
                    .collect(Collectors.joining(" ")))
        .containsExactly(all, large);
    assertThat(run.rows(ReplayRow.TABLE))
        .filteredOn(row -> row.policy().equals("easy"))
        .first()
        .satisfies(row -> assertThat(row.meanDelayS()).isCloseTo(mean, withinPercentage(1)));
    assertThat(run.rows(FidelityRow.TABLE))
        .filteredOn(row -> row.gap() != null)
        .satisfiesExactly(
            plain -> assertThat(plain.gap()).isCloseTo(gap, withinPercentage(1)),
            withOutages -> assertThat(withOutages.gap()).isLessThan(gap));
  }

  @ParameterizedTest
  @CsvSource({"KTH-SP2-1996-2.1-cln, 100, 3.54", "theta_2022, 4360, 1.99"})
  void aPlanRespondsToCapacityAndPassesItsTests(String log, int capacity, double gapAsBefore)
      throws IOException {
    Cli run =
        Cli.ok(
            temp.resolve(log),
            "plan --backtest --pool-by none --capacity all="
                + capacity
                + " --gpus "
                + 10 * capacity,
            Cli.realData(log + ".swf.gz"));
    List<PlanRow> all =
        run.rows(PlanRow.TABLE).stream()
            .filter(row -> row.holds() == Holds.KEEP && row.band() == JobGroup.ALL)
            .toList();
    assertThat(all.get(1).meanDelayS()).isLessThan(all.get(0).meanDelayS() / 4);
    assertThat(all).extracting(PlanRow::reliable).containsOnly(true);
    assertThat(run.prose()).contains("as before was off by " + gapAsBefore);
    assertThat(run.rows(BacktestRow.TABLE).get(0).coverage()).isBetween(0.85, 0.95);
  }

  @Test
  void theMapOfKthIsNearTheRecordedWaitsOfLikeJobs() throws IOException {
    Cli run = Cli.ok(temp.resolve("map"), "plan --map --pool-by none", Cli.realData(KTH));
    List<JobRow> jobs =
        run.rows(JobRow.TABLE).stream()
            .filter(job -> job.startMs() != null && job.timeLimitMs() != null)
            .toList();
    List<Double> misses = new ArrayList<>();
    for (WaitMapRow cell : run.rows(WaitMapRow.TABLE)) {
      int[] alike =
          IntStream.range(0, jobs.size())
              .filter(
                  job -> Fidelity.miss(jobs.get(job).milliGpus() / 1_000.0 / cell.gpus()) <= 1.5)
              .filter(
                  job -> Fidelity.miss(jobs.get(job).timeLimitMs() / 1_000.0 / cell.lengthS()) <= 2)
              .toArray();
      if (cell.holds() == Holds.KEEP && alike.length >= 30) {
        double recorded =
            Fidelity.ninetieth(alike, job -> jobs.get(job).startMs() - jobs.get(job).submitMs());
        misses.add(Fidelity.miss(Fidelity.factor(cell.p90DelayS(), recorded)));
      }
    }
    Collections.sort(misses);
    assertThat(misses).hasSizeGreaterThan(30);
    assertThat(misses.get(misses.size() / 2)).isLessThan(1.7);
  }

  @ParameterizedTest
  @CsvSource({
    "A, scontrol-show-node.txt, 34.6, 77.5",
    "B, slurm.conf, 11.6, 228.6",
    "B, sinfo.txt, 11.6, 228.6"
  })
  void onItsNodesTheyComeNearerToTheirRecordedWaits(
      String run, String nodes, double mean, double largeMean) throws IOException {
    List<ScheduleRow> jobs =
        Cli.ok(
                temp.resolve("nodes-" + run),
                "replay --capacity-scale 1 --estimates limit --spill-cost never --policy slurm"
                    + " --nodes",
                Cli.realData("slurm-lab/" + nodes),
                "--slurm-conf",
                Cli.realData("slurm-lab/scontrol-show-config-" + run + ".txt"),
                Cli.realData("slurm-lab/sacct-" + run + ".txt"))
            .rows(ScheduleRow.TABLE);
    assertThat(meanWait(jobs, 0)).isCloseTo(mean, withinPercentage(1));
    assertThat(meanWait(jobs, 16)).isCloseTo(largeMean, withinPercentage(1));
  }

  private static double meanWait(List<ScheduleRow> jobs, int fromGpus) {
    return jobs.stream()
        .filter(job -> job.gpus() >= fromGpus)
        .collect(Collectors.averagingDouble(job -> job.startS() - job.submitS()));
  }
}

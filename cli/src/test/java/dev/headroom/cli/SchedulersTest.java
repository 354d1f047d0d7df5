package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.bridge.explain.DecisionRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.ScheduleRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings, Slurm's configuration and caps, from the command line to the tables. */
@Tag("walkthrough")
class SchedulersTest {
  private static final String REPLAY =
      "replay --min-jobs 1 --capacity-scale 1 --estimates limit --capacity all=4 ";

  @TempDir Path temp;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(temp.resolve(name), text);
  }

  /** Job b needs the whole pool, and could have it at 600. */
  private Path log() throws IOException {
    return file(
        "jobs.csv",
        """
        id,account,gpus,submit,duration,time_limit
        a,x,2,0,600,600
        b,y,4,10,100,100
        c,x,2,20,1000,1000
        d,y,1,30,50,50
        """);
  }

  private static List<Double> starts(Cli run, String policy) throws IOException {
    return run.rows(ScheduleRow.TABLE).stream()
        .filter(row -> row.policy().equals(policy))
        .map(ScheduleRow::startS)
        .toList();
  }

  @Test
  void aJobBeyondTheWindowOfTheConfigurationLosesItsPlaceUnlessATypedSettingOverrulesIt()
      throws IOException {
    Path conf = file("slurm.conf", "SchedulerParameters=bf_window=5\nPreemptType=preempt/qos\n");

    Cli run =
        Cli.ok(
            temp.resolve("out"),
            REPLAY + "--policy slurm,slurm:window=20m,conservative:window=300 --slurm-conf",
            conf,
            log());

    assertThat(starts(run, "slurm"))
        .containsExactly(0.0, 1_020.0, 20.0, 600.0)
        .isEqualTo(starts(run, "conservative:window=300"));
    assertThat(starts(run, "slurm:window=20m")).containsExactly(0.0, 600.0, 700.0, 30.0);
    assertThat(run.err()).contains("beside the log: PreemptType=preempt/qos");
    assertThat(run.prose())
        .contains("slurm stands for slurm:window=5m", "The backfill window (bf_window) is 5.0 min")
        .doesNotContain("bf_window, in slurm:window=20m");

    file("slurm.conf", "SchedulerParameters=bf_window=20\n");
    assertThat(
            starts(
                Cli.ok(
                    temp.resolve("out"),
                    REPLAY + "--policy slurm,slurm:window=20m,conservative:window=300 --slurm-conf",
                    conf),
                "slurm"))
        .containsExactly(0.0, 600.0, 700.0, 30.0);
  }

  @Test
  void aCappedJobBlocksNoOneAndOneOverItsCapIsReported() throws IOException {
    Cli run = Cli.ok(temp.resolve("out"), REPLAY + "--max-gpus x=3,y=3", log());

    assertThat(run.rows(ScheduleRow.TABLE))
        .extracting(ScheduleRow::policy)
        .containsOnly("fcfs", "easy", "srpt-np");
    assertThat(starts(run, "fcfs")).containsExactly(0.0, 600.0, 30.0);
    assertThat(run.prose())
        .contains("Larger than the account's cap, and so left out of the replay: 1 job, b (4).");
  }

  @Test
  void lasCountsRealGpusWhateverTheirCommonUnit() throws IOException {
    Path log = file("jobs.csv", "id,gpus,submit,duration\na,8,0,9000\nb,8,1,10\n");

    assertThat(
            starts(
                Cli.ok(
                    temp.resolve("out"), "replay --min-jobs 1 --capacity all=8 --policy las", log),
                "las"))
        .containsExactly(0.0, 450.0);
  }

  @Test
  void anExplanationRanksByThePolicysOwnPriority() throws IOException {
    Cli run =
        Cli.ok(
            temp.resolve("out"),
            "explain --capacity all=4 --policy slurm:size=100:window=1m",
            log());

    assertThat(run.rows(DecisionRow.TABLE).get(0))
        .extracting(DecisionRow::timeS, DecisionRow::rank, DecisionRow::priorityKey)
        .containsExactly(20.0, 1L, -100.0);
  }

  @Test
  void aSyntheticMeanDurationCountsAsOneHour() {
    List<String> results =
        Stream.of("2h", "2", "3")
            .map(
                after ->
                    Cli.ok(
                            null,
                            "simulate --gpus 8 --needs 1:9,8:1 --jobs 2000 --policy"
                                + " srpt-aged:after="
                                + after)
                        .out()
                        .split("\n", 2)[1])
            .toList();

    assertThat(results.get(0)).isEqualTo(results.get(1)).isNotEqualTo(results.get(2));
  }

  @Test
  void aConfigurationMakesSlurmTheDefaultAndIsNeverPassedOver() throws IOException {
    Path conf = file("slurm.conf", "SchedulerParameters=bf_window=30\n");
    String simulate = "simulate --gpus 8 --needs 1:9,8:1 --jobs 2000 ";

    assertThat(Cli.ok(null, simulate + "--slurm-conf", conf).out())
        .isEqualTo(
            Cli.ok(null, simulate + "--policy slurm:window=0.5").out().replace(":window=0.5", ""));
    assertThat(
            Cli.run(null, Cli.words(simulate + "--policy easy --slurm-conf", conf)).expect(2).err())
        .contains("--slurm-conf sets up the policy slurm");
  }

  @Test
  void aPlacementTakesItsLimitsAndItsClockFromThePool() throws IOException {
    // Jobs run for 100 s on average, and every one asks for ten minutes.
    SplittableRandom random = new SplittableRandom(1);
    Path log =
        file(
            "jobs.csv",
            IntStream.range(0, 2_000)
                .mapToObj(
                    job ->
                        job
                            + ","
                            + (job % 500 == 0 ? 30 : 1 + job % 2)
                            + ","
                            + 8 * job
                            + ","
                            + (1 + (long) (100 * random.nextExponential()))
                            + ",600\n")
                .collect(Collectors.joining("", "id,gpus,start,duration,time_limit\n", "")));

    Cli run =
        Cli.ok(
            temp.resolve("out"),
            "place --seeds 2 --capacity all=32 --policy slurm:window=1m,slurm:window=20m",
            log);

    // Only by the pool's own clock does the longer window cover the limits.
    List<Double> boundaries =
        run.rows(PlacementRow.TABLE).stream()
            .filter(row -> row.view() == View.BUSY)
            .map(row -> Objects.requireNonNullElse(row.boundary(), 1.0))
            .toList();
    assertThat(boundaries.get(0)).isLessThan(boundaries.get(1) - 1.0 / 32);
    assertThat(run.placement("all", View.BUSY))
        .extracting(PlacementRow::estimates, PlacementRow::windowS, PlacementRow::longestLimitS)
        .containsExactly(Estimates.LIMIT, 60.0, 600.0);
    assertThat(run.prose()).contains("The backfill window (bf_window, in slurm:window=1m) is 60 s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          replay --policy slurm:window=soon | Invalid window of slurm: soon (a time such as
          replay --policy slurm:depth=0 | Invalid depth of slurm: 0
          replay --policy slurm:age=-1 | Invalid age of slurm: -1
          replay --policy conservative:age=1 | Invalid setting of conservative: age (one of [window, depth])
          run --policy slurm:window=60 | give window a unit
          replay --min-jobs 1 --max-gpus z=1 | an account of the log: x, y
          replay --max-gpus 8 | ACCOUNT=GPUS
          replay --slurm-conf missing.conf | missing.conf: no such file
          """)
  void wrongUsageIsRefused(String line, String message) throws IOException {
    assertThat(Cli.run(temp.resolve("out"), Cli.words(line, log())).expect(2).err())
        .contains(message);
  }

  @Test
  void theTableAndTheCommandForKubernetesWork() throws IOException {
    String guide = Files.readString(Cli.ROOT.resolve("docs/kubernetes.md"));
    Path log = file("jobs.csv", guide.split("```csv\n")[1].split("```")[0]);

    Cli run =
        Cli.ok(
            temp.resolve("out"),
            "run --details " + guide.split("headroom run jobs.csv ")[1].split("\n")[0],
            log);

    assertThat(run.prose())
        .contains("3 records read, 2 used", "1 never-started")
        .doesNotContain("not read");
    assertThat(run.rows(VerdictRow.TABLE))
        .extracting(VerdictRow::policy)
        .containsExactly("first-fit");
  }
}

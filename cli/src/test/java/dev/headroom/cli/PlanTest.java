package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.plan.ForecastRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.SizingRow;
import dev.headroom.bridge.plan.WaitMapRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.policy.Policies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("walkthrough")
class PlanTest {
  private static final long HOUR = 3_600;

  @TempDir static Path shared;
  @TempDir Path temp;

  /** A pool of 64 GPUs with hidden dependencies, of which no test changes the log. */
  private static Path dependent;

  @BeforeAll
  static void measure() throws IOException {
    dependent = shared.resolve("out");
    Cli.ok(
        dependent,
        "waits --capacity p=64",
        Files.writeString(
            shared.resolve("jobs.csv"),
            TrueCluster.HEADER + TrueCluster.draw(new SplittableRandom(1), 0.7, 0.2).rows("p", 0)));
  }

  private static PlanRow row(Cli run, String scenario, Holds holds, JobGroup band)
      throws IOException {
    return run.rows(PlanRow.TABLE).stream()
        .filter(
            row -> row.scenario().equals(scenario) && row.holds() == holds && row.band() == band)
        .findFirst()
        .orElseThrow();
  }

  @Test
  void thePlainRowsAgreeExactlyWithTheReplayUnderEveryPolicy() throws IOException {
    String policies = String.join(",", Policies.names()) + ",slurm:age=100:size=50";
    List<ReplayRow> replay =
        Cli.ok(dependent, "replay --capacity-scale 1 --restart-cost 1m --policy " + policies)
            .rows(ReplayRow.TABLE);
    List<PlanRow> plan =
        Cli.ok(dependent, "plan --policy easy --restart-cost 1m --try " + policies)
            .rows(PlanRow.TABLE);
    assertThat(plan)
        .filteredOn(row -> row.holds() == Holds.DROP && row.band() == JobGroup.ALL)
        .hasSize(Policies.names().size() + 2)
        .allSatisfy(
            row ->
                assertThat(replay)
                    .filteredOn(
                        other ->
                            other.policy().equals(row.policy()) && other.sizeClass().equals("all"))
                    .extracting(ReplayRow::jobs, ReplayRow::meanDelayS, ReplayRow::p95DelayS)
                    .containsExactly(tuple(row.jobs(), row.meanDelayS(), row.p95DelayS())));
  }

  @Test
  void aTargetGivesTheLeastCapacityOfAListThatMeetsIt() throws IOException {
    Cli run =
        Cli.ok(
            dependent,
            "plan --growth 1.2 --seeds 3 --target p95=5h --step 8 --gpus "
                + IntStream.rangeClosed(5, 20)
                    .mapToObj(nodes -> String.valueOf(8 * nodes))
                    .collect(Collectors.joining(",")));
    List<PlanRow> listed =
        run.rows(PlanRow.TABLE).stream()
            .filter(row -> row.band() == JobGroup.ALL && row.draws() == 3)
            .toList();
    assertThat(run.rows(SizingRow.TABLE))
        .hasSize(2)
        .allSatisfy(
            sized ->
                assertThat(
                        Stream.<ToDoubleFunction<PlanRow>>of(
                                PlanRow::p95DelayS, PlanRow::rangeLowS, PlanRow::rangeHighS)
                            .map(
                                figure ->
                                    listed.stream()
                                        .filter(
                                            row ->
                                                row.holds() == sized.holds()
                                                    && figure.applyAsDouble(row) <= 5 * HOUR)
                                        .findFirst()
                                        .orElseThrow()
                                        .capacityGpus()))
                    .containsExactly(
                        sized.capacityGpus(), sized.capacityLowGpus(), sized.capacityHighGpus()));
    assertThat(run.prose())
        .startsWith("With 20% more work and on 40 GPUs, the pool cannot carry the work")
        .contains("within this log, and keeps rising");
  }

  @Test
  void whereUnexplainedWaitingAloneBreaksTheTargetNoCapacityIsGiven() throws IOException {
    JobLog log = new JobLog();
    LongStream.range(0, 120)
        .map(job -> job * HOUR)
        .forEach(at -> log.job("p", 1, at, at + 300, at + 900));
    Cli run = Cli.ok(temp.resolve("out"), "plan --target mean=1m", log.save(temp));
    assertThat(run.rows(SizingRow.TABLE))
        .extracting(SizingRow::holds, row -> row.capacityGpus() == null)
        .containsExactly(tuple(Holds.KEEP, true), tuple(Holds.DROP, false));
    assertThat(run.prose())
        .startsWith("This log supports no forecast. The best replay starts 9 in 10 jobs at once")
        .contains("Today, more GPUs will not buy the mean wait of all jobs within 60 s");
  }

  @Test
  void everyScenarioSeesTheSameDrawsAndAnotherSeedOthers() throws IOException {
    String add = "add 16x2h@1/day";
    PlanRow alone =
        row(Cli.ok(dependent, "plan --policy easy --" + add), add, Holds.KEEP, JobGroup.ADDED);
    Cli listed =
        Cli.run(
                Map.of(Cluster.PARTITIONS, "3"),
                dependent,
                Cli.words("plan --policy easy --add 8x1h@3/week,16x2h@1/day --try easy,fcfs"))
            .expect(0);
    assertThat(row(listed, add + " + try easy", Holds.KEEP, JobGroup.ADDED))
        .usingRecursiveComparison()
        .ignoringFields("scenario")
        .isEqualTo(alone);
    assertThat(alone.p95LowS()).isLessThan(alone.p95HighS());
    assertThat(listed.prose()).contains("The best of 4 scenarios", "Backtest: ", "not the future");
    assertThat(
            row(
                    Cli.ok(dependent, "plan --policy easy --seed 2 --" + add),
                    add,
                    Holds.KEEP,
                    JobGroup.ADDED)
                .meanDelayS())
        .isNotEqualTo(alone.meanDelayS());
  }

  @Test
  void aPieceQueuesBehindThoseWhoCameMeanwhileAndPaysTheRestart() throws IOException {
    Path log =
        new JobLog().job("p", 4, 0, 0, 5 * HOUR).job("p", 4, HOUR, 5 * HOUR, 6 * HOUR).save(temp);
    // The pieces run from 0 to 2 h, 3 to 5.5 h and 5.5 to 7 h, and the other job from 2 to 3 h.
    PlanRow cut =
        row(
            Cli.ok(temp.resolve("out"), "plan --max-time 2h --restart-cost 30m", log),
            "max-time 2h",
            Holds.DROP,
            JobGroup.ALL);
    assertThat(List.of(cut.p50DelayS(), cut.p95DelayS())).containsExactly(1.0 * HOUR, 2.0 * HOUR);
  }

  @Test
  void mergedPoolsShareTheirGpusAndOneCanBeAskedAboutAlone() throws IOException {
    Path log =
        new JobLog()
            .job("a", 4, 0, 0, 100)
            .job("a", 4, 10, 100, 200)
            .job("b", 4, 5, 5, 8)
            .job("b", 4, 50, 50, 60)
            .save(temp);
    Cli both = Cli.ok(temp.resolve("out"), "plan --merge a,b", log);
    assertThat(both.rows(PlanRow.TABLE))
        .filteredOn(row -> row.band() == JobGroup.ALL && row.holds() == Holds.DROP)
        .extracting(PlanRow::pool, PlanRow::capacityGpus, PlanRow::meanDelayS)
        .containsExactly(tuple("a+b", 8.0, 90 / 4.0), tuple("a+b", 8.0, 50 / 4.0));
    assertThat(Cli.ok(both.folder(), "plan --pool b --merge a").rows(PlanRow.TABLE))
        .filteredOn(row -> row.band() == JobGroup.ALL && row.holds() == Holds.DROP)
        .extracting(PlanRow::pool, PlanRow::capacityGpus, PlanRow::meanDelayS)
        .containsExactly(tuple("b", 4.0, 0.0), tuple("b", 8.0, 25.0));
  }

  @Test
  void aFileOfNewJobsIsReadAsUsersSaveItAndAgainWhenItChanges() throws IOException {
    Path out =
        Cli.ok(
                temp.resolve("out"),
                "measure",
                new JobLog().job("p", 4, 0, 0, 100).job("p", 1, 500, 500, 600).save(temp))
            .folder();
    Path file =
        Files.writeString(
            temp.resolve("new jobs.csv"), "\uFEFFGPUs;Submit time;Duration\r\n2;40;30\r\n");
    assertThat(
            row(Cli.ok(out, "plan --add", file), "add " + file, Holds.DROP, JobGroup.ADDED)
                .meanDelayS())
        .isEqualTo(60);
    Files.writeString(file, "gpus,submit_time,duration\n2,70,30\n");
    assertThat(
            row(Cli.ok(out, "plan --add", file), "add " + file, Holds.DROP, JobGroup.ADDED)
                .meanDelayS())
        .isEqualTo(30);
    for (Map.Entry<String, String> bad :
        Map.of(
                "2,9000,30",
                "on the log's own clock",
                "5,70,30",
                "a job of 5 GPUs could never start on 4 GPUs",
                "2,70,30\n2,soon,30",
                "line 3")
            .entrySet()) {
      Files.writeString(file, "gpus,submit_time,duration\n" + bad.getKey() + "\n");
      assertThat(Cli.run(out, "plan", "--add", file).expect(2).err()).contains(bad.getValue());
    }
  }

  @Test
  void aProbeOfTheMapWaitsAsLongAsItsSizeAndLengthDemand() throws IOException {
    // At the start of each week 6 of 12 GPUs are taken for 2 h, and all 12 are asked for next. The
    // other 6 are free until then.
    // The job of another pool keeps the ids 9 and 10, which sort as text, out of one week.
    JobLog log = new JobLog().job("other", 1, 0, 0, 1);
    for (long week = 0; week < 40; week++) {
      long at = week * 168 * HOUR;
      log.job("p", 6, at, at, at + 2 * HOUR).job("p", 12, at, at + 2 * HOUR, at + 3 * HOUR);
    }
    Cli run = Cli.ok(temp.resolve("out"), "plan --pool p --map --seeds 2 ", log.save(temp));
    assertThat(run.rows(WaitMapRow.TABLE))
        .hasSize(2 * 5 * 5)
        .allSatisfy(
            cell -> {
              double delay = cell.gpus() <= 6 && cell.lengthS() <= 2 * HOUR ? 0 : 3 * HOUR;
              assertThat(List.of(cell.p50DelayS(), cell.p90DelayS(), cell.meanSlowdown()))
                  .containsExactly(delay, delay, 1 + delay / cell.lengthS());
            });
    assertThat(Cli.ok(run.folder(), "plan --pool p --map --max-slowdown 2").prose())
        .contains(
            "safe up to 6 GPUs if it runs for 60 min", "60 min 6 GPUs 90 min 6 GPUs 6.0 h 12 GPUs");
  }

  @Test
  @Tag("browser")
  void theDrawnMapMarksTheJobsThatWereCutShort() throws Exception {
    // One GPU is held past the last submission, so a job of all 8 never starts within the log.
    JobLog log = new JobLog().job("p", 1, 0, 0, 200 * HOUR);
    for (long hour = 1; hour < 100; hour++) {
      log.job("p", 1, hour * HOUR, hour * HOUR, hour * HOUR + 600);
    }
    Cli run = Cli.ok(temp.resolve("out"), "plan --capacity p=8 --map --seeds 2", log.save(temp));
    long cutShort =
        run.rows(WaitMapRow.TABLE).stream()
            .filter(cell -> cell.gpus() == 8 && cell.holds() == Holds.KEEP)
            .count();
    try (Browser browser = new Browser()) {
      browser.open(run.folder().resolve("plan.html"), 1_200);
      assertThat(browser.texts("figure.waitMap text"))
          .filteredOn(label -> label.endsWith("+"))
          .isNotEmpty()
          .hasSize((int) cutShort);
    }
  }

  @Test
  void aDelayThatDoesNotChangeIsSaidToStay() throws IOException {
    JobLog log = new JobLog().job("p", 1, 0, 0, 10).job("p", 1, 100, 100, 110);
    assertThat(Cli.ok(temp.resolve("out"), "plan --gpus 2", log.save(temp)).prose())
        .contains("the mean wait stays at 0 s");
  }

  @Test
  void todaysRowsAreWhatTheLogRecorded() throws IOException {
    Cli run = Cli.ok(dependent, "plan");
    assertThat(run.rows(WaitRow.TABLE))
        .filteredOn(recorded -> recorded.by() == WaitRow.By.BAND)
        .hasSize(4)
        .allSatisfy(
            recorded -> {
              PlanRow today =
                  row(
                      run,
                      "today",
                      Holds.KEEP,
                      Words.constant(JobGroup.class, recorded.group()).orElseThrow());
              assertThat(today.p90DelayS()).isEqualTo(recorded.p90WaitS());
              assertThat(today.meanDelayS())
                  .isCloseTo(recorded.waitS() / recorded.jobs(), within(1e-6));
            });
  }

  @Test
  void aSchedulerThatDoesNotFitSupportsNoForecastAndWithoutOneTheBestIsUsed() throws IOException {
    Cli stated = Cli.ok(dependent, "plan --gpus 80 --policy srpt");
    assertThat(stated.prose()).startsWith("This log supports no forecast. The replay with srpt");
    assertThat(stated.rows(PlanRow.TABLE)).extracting(PlanRow::reliable).containsOnly(false);
    Cli fitted = Cli.ok(dependent, "plan --gpus 80 --forget policy");
    assertThat(fitted.prose())
        .startsWith("On 80 GPUs, the mean wait goes from")
        .contains("(range: ", "does not tell what the cluster runs");
    assertThat(fitted.rows(PlanRow.TABLE)).extracting(PlanRow::reliable).containsOnly(true);
    assertThat(fitted.rows(ForecastRow.TABLE)).hasSize(4);
  }

  @Test
  void pendingJobsAreDemandAndTheirWaitsSoFarCount() throws IOException {
    Path log =
        Files.writeString(
            temp.resolve("jobs.csv"),
            """
            job_id,gpus,submit_time,start_time,end_time,time_limit,state
            1,4,0,0,1000,2000,COMPLETED
            2,4,100,,,600,PENDING
            3,4,200,,,600,PENDING
            4,4,300,,,600,CANCELLED
            """);
    Cli run = Cli.ok(temp.resolve("out"), "plan --unit time_limit=s", log);
    // Jobs run for half of their limits, so the third starts at 1,300.
    assertThat(Stream.of(Holds.KEEP, Holds.DROP))
        .extracting(holds -> row(run, "today", holds, JobGroup.ALL).meanDelayS())
        .containsExactly((900 + 800) / 3.0, (900 + 1_100) / 3.0);
    assertThat(run.prose())
        .contains("Still pending when the log ends, and counted as demand: 2 jobs");
  }

  @Test
  void onLikeCardsTheirSpeedChangesNoDelay() throws IOException {
    Path log = new JobLog().pool("p", 200, 6, 1, 2, 4).save(temp);
    Path nodes =
        Files.writeString(
            temp.resolve("nodes.csv"), "node,pool,gpus,type\nn1,p,8,a100\nn2,p,8,a100\n");
    String plan = "plan --add 4x10m@2/hour --policy easy --nodes";
    assertThat(
            Cli.ok(temp.resolve("fast"), plan, nodes, log, "--speed", "a100=2.5")
                .rows(PlanRow.TABLE))
        .anyMatch(row -> row.band() == JobGroup.ADDED && row.meanDelayS() > 0)
        .isEqualTo(Cli.ok(temp.resolve("usual"), plan, nodes, log).rows(PlanRow.TABLE));
  }

  @Test
  void aLogWithoutWaitsHasOnlyThePlainReplayAndSaysThatNothingChecksIt() throws IOException {
    Cli run =
        Cli.ok(
            temp.resolve("out"),
            "plan --capacity all=4 --pool-by none --add 2x1m@1/hour",
            Files.writeString(
                temp.resolve("jobs.csv"), "gpus,submit_time,duration\n4,0,100\n4,50,100\n"));
    assertThat(run.prose())
        .startsWith("Nothing checks this answer")
        .contains("Each repeat has 1.", "has no time limits");
    assertThat(run.rows(PlanRow.TABLE)).isNotEmpty().allMatch(row -> row.holds() == Holds.DROP);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--add 999x1h@1/week | at most the pool's 64 GPUs",
        "--add 8x1h@2 | as in 128x12h@2/week",
        "--add 8x12@2/week | as in 128x12h@2/week",
        "--add 8x1h@0/week | as in 128x12h@2/week",
        "--add nowhere.csv | a table of jobs that exists",
        "--add 8x1h@900000/hour | which is the limit",
        "--pool q | Its pools are: p",
        "--merge p,q | Its pools are: p",
        "--merge p,p | two or more different pools",
        "--growth 30% | as in 1.3",
        "--growth 0.3 | as in 1.3",
        "--gpus 16 | a job of 32 GPUs could never start on 16 GPUs",
        "--gpus 1,024 | no thousands separator",
        "--max-time 48 | as in 48h",
        "--try quick | is not one of fcfs",
        "--target p95=4 | as in p95=4h",
        "--target p99=4h | as in p95=4h",
        "--target p95=4h --target-band added | need --add",
        "--target p95=4h --target-band tiny | a size of job that the pool has",
        "--step 8 | need a --target"
      })
  void aBadChangeIsRefusedWithTheFormExpectedAndLosesNothing(String change, String message)
      throws IOException {
    Map<String, String> before = Cli.digests(dependent);
    assertThat(Cli.run(dependent, Cli.words("plan " + change)).expect(2).err()).contains(message);
    assertThat(Cli.digests(dependent)).isEqualTo(before);
  }

  @Test
  void theManualsQuestionsGetItsAnswers() throws IOException {
    assertThat(
            Pattern.compile("(?s)```sh\n./headroom (plan [^\n]*)\n```\n\n```text\n(.*?)```")
                .matcher(Files.readString(Cli.ROOT.resolve("docs/plan.md")))
                .results())
        .hasSize(3)
        .allSatisfy(
            block ->
                assertThat(Cli.ok(temp.resolve("out"), block.group(1)).out())
                    .contains(block.group(2)));
  }
}

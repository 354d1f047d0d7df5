package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.analysis.waits.WaitCaveatRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.FidelityRow;
import dev.headroom.bridge.replay.Holds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WaitsTest {
  private static final long DAY = 86_400;

  /** On 4 GPUs, wide is kept out by first, then overtaken by late, and then held for 10 s. */
  private static final String OVERTAKEN =
      """
      id,user,gpus,submit,start,end
      first,ann,2,0,0,100
      wide,bo,4,10,310,400
      late,ann,2,20,50,300
      """;

  @TempDir Path temp;

  private Path save(String text) throws IOException {
    return Files.writeString(temp.resolve("log.csv"), text);
  }

  private Cli run(String line, Object... files) {
    return Cli.run(temp.resolve("out"), Cli.words(line, files));
  }

  /** Small jobs run all the time for 80 days, and one more row follows. */
  private Path quietLogWith(String row) throws IOException {
    StringBuilder log = new StringBuilder("id,gpus,submit,start,end,state\n");
    for (long start = DAY; start < 81 * DAY; start += DAY / 4) {
      log.append(start + ",1," + start + "," + start + "," + (start + DAY / 4) + ",COMPLETED\n");
    }
    return save(log + row + "\n");
  }

  @Test
  void theSummaryNamesTheMainCauseAndItsRemedy() throws IOException {
    Cli run =
        run("waits --capacity all=4 --max-wait 2m --fail-on starved", save(OVERTAKEN)).expect(3);
    assertThat(run.file("csv/long_waits.csv"))
        .contains(
            "wide,bo,4.0,large,true,10.0,300.0,90.0,200.0,0.0,10.0,0.0,overtaken,",
            "late,ann,2.0,large,true,20.0,30.0,0.0,0.0,30.0,0.0,0.0,behind,");
    assertThat(run.rows(WaitRow.TABLE))
        .extracting(WaitRow::group)
        .containsExactly("all", "large", "starved", "ann", "bo", "month 01", "ann", "bo");
    assertThat(run.prose())
        .contains(
            "Large jobs are starving: 1 of 3 waited over 120 s",
            "61% too few free GPUs, because later jobs had taken them",
            "Try reserving room for large jobs")
        .doesNotContain("estimated");
    assertThat(run("waits --min-jobs 1 --max-wait 5m --fail-on starved").expect(0).prose())
        .contains("No large job starved");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--from 305", "--to 15", "--from 200 --to 250"})
  void aWindowChangesNeitherAWaitNorItsCauses(String window) throws IOException {
    assertThat(
            run("waits --min-jobs 1 --capacity all=4 " + window, save(OVERTAKEN))
                .expect(0)
                .file("csv/long_waits.csv"))
        .contains("wide,bo,4.0,large,true,10.0,300.0,90.0,200.0,0.0,10.0,0.0,overtaken,");
  }

  @Test
  void withoutItsLogAWindowedRunKeepsItsCausesOrSaysThatTheyAreCut() throws IOException {
    run("waits --min-jobs 1 --capacity all=4 --from 305", save(OVERTAKEN)).expect(0);
    Files.delete(temp.resolve("log.csv"));
    assertThat(run("waits --min-jobs 1").expect(0).prose())
        .contains("because later jobs had taken them")
        .doesNotContain("could not be read beyond");
    assertThat(run("waits --min-jobs 1 --max-wait 1h").expect(0).prose())
        .contains("could not be read beyond");
  }

  @Test
  void causesThatRestOnMadeUpRoomSaySo() throws IOException {
    Cli run = run("waits --min-jobs 1 --pool-by user", save(OVERTAKEN)).expect(0);
    assertThat(run.rows(WaitCaveatRow.TABLE))
        .extracting(WaitCaveatRow::caveat)
        .containsOnly(WaitCaveatRow.Kind.INFERRED_CAPACITY, WaitCaveatRow.Kind.POOLED_BY_OWNER);
    assertThat(run.prose())
        .contains(
            "bo, ann: The causes rest on a capacity that is estimated",
            "an owner's jobs and not hardware");
  }

  @Test
  void aGateWithNothingToCheckIsAnError() throws IOException {
    assertThat(run("waits --min-jobs 100 --fail-on starved", save(OVERTAKEN)).expect(2).err())
        .contains("nothing to check");
    assertThat(
            run("waits --min-jobs 1 --fail-on starved", save("gpus,submit,duration\n1,0,9\n"))
                .expect(2)
                .err())
        .contains("nothing to check");
    assertThat(
            run("waits --min-jobs 1 --fail-on starved", save("gpus,start,end\n1,0,9\n"))
                .expect(2)
                .err())
        .contains("nothing to check");
    assertThat(run("waits --fail-on past").expect(2).err()).contains("gives no verdict");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,16,100000,,100020,CANCELLED | 20
          x,1,259200,,,PENDING          | 6739200
          x,16,100000,,1000000,CANCELLED | 900000
          x,16,100000,,,CANCELLED       |
          """)
  void aJobThatNeverStartedIsWarnedOfByItsWait(String row, Double wait) throws IOException {
    Cli run = run("waits --capacity all=16", quietLogWith(row)).expect(0);
    boolean starved = wait != null && wait > 3 * DAY;
    assertThat(run.rows(WaitRow.TABLE).get(0))
        .extracting(
            WaitRow::jobs,
            WaitRow::waitS,
            WaitRow::neverStartedJobs,
            WaitRow::maxNeverStartedWaitS,
            WaitRow::starvedJobs)
        .containsExactly(320L, 0.0, 1L, wait, starved ? 1L : 0L);
    assertThat(run.prose().contains("never ran, though it waited")).isEqualTo(starved);
    assertThat(run.prose().contains("the length of the wait is not known")).isEqualTo(wait == null);
  }

  @Test
  void aClearVerdictDoesNotHideAJobThatIsStillPending() throws IOException {
    Cli run =
        run(
                "place --seeds 2 --capacity all=16 --from 864000 --fail-on past,starved",
                quietLogWith("x,16,259200,,,PENDING"))
            .expect(3);
    assertThat(run.prose())
        .contains(
            "The log shows 1 starved large job all the same", "own scheduler", "--job-size all=16");
    assertThat(run("waits").expect(0).prose())
        .contains(
            "1 had still not started when the log ended",
            "job 'x', the main cause was too few free GPUs, because later jobs had taken them");
  }

  @Test
  void noJobIsDelayedByAnAmountFromTheLogAndKeptHoldsAreTheStatedCaps() throws IOException {
    Path log =
        save("id,user,gpus,submit,start,end\nheld,ann,4,0,150,250\nprompt,ann,4,50,50,100\n");
    String line =
        "replay --min-jobs 1 --capacity all=8 --capacity-scale 1 --policy fcfs --schedule-csv";
    String plain = "held,4.0,0.0,0.0,100.0\nlog,all,fcfs,8.0,prompt,4.0,50.0,50.0,100.0\n";
    assertThat(run(line + " --holds keep", log).expect(0).file("csv/schedule.csv")).endsWith(plain);
    Cli capped = run(line + " --max-gpus ann=4").expect(0);
    assertThat(capped.file("csv/schedule.csv")).endsWith("prompt,4.0,50.0,100.0,150.0\n");
    assertThat(capped.rows(FidelityRow.TABLE))
        .filteredOn(FidelityRow::isOfAllBands)
        .extracting(FidelityRow::holds, FidelityRow::factor)
        .containsExactlyInAnyOrder(tuple(Holds.DROP, 600.0 / 750), tuple(Holds.KEEP, 650.0 / 750));
    assertThat(capped.prose())
        .contains("with the caps of --max-gpus", "no time limits", "Too few large jobs ran (2)");
    assertThat(run(line + " --max-gpus ann=4 --holds drop").expect(0).file("csv/schedule.csv"))
        .endsWith(plain);
  }

  @Test
  void noRemedyIsRuledOutOrNamedOnAnInferredCapacity() throws IOException {
    assertThat(run("waits --max-wait 2m", save(OVERTAKEN)).expect(0).prose())
        .contains("because later jobs had taken them")
        .doesNotContain("Try more GPUs");
    assertThat(run("waits --capacity all=64").expect(0).prose())
        .contains("Most of the waiting is unexplained, so no remedy can be named.")
        .doesNotContain("Neither");
  }

  @Test
  void aPoolThatIsTooSmallToPlaceCanStillFailTheGate() throws IOException {
    run("run --max-wait 2m --fail-on starved", save(OVERTAKEN)).expect(3);
  }

  @Test
  void aThinBandOfLargeJobsIsJudgedByItsOwnFactor() throws IOException {
    JobLog log = new JobLog();
    for (long at = 0; at < 1_000_000; at += 20_000) {
      long wait = at < 240_000 ? 9_000 : 0;
      log.job("p", wait > 0 ? 8 : 1, at, at + wait, at + wait + 100);
    }
    Cli run = run("replay --min-jobs 1 --policy easy", log.save(temp)).expect(0);
    assertThat(run.rows(FidelityRow.TABLE)).extracting(FidelityRow::gap).containsOnly(1.0, null);
    assertThat(run.prose())
        .contains("far from the log for large jobs: 9 in 10 of them waited up to 2.5 h");
    assertThat(run("plan --add 8x1h@1/day").expect(0).prose())
        .contains("Do not rely on the figures for large jobs");
  }

  @Test
  void aWideGapStandsBesideEveryReplayedFigure() throws IOException {
    StringBuilder log = new StringBuilder("gpus,submit,start,end,time_limit\n");
    LongStream.range(1, 101)
        .map(job -> 10_000 * job)
        .forEach(
            submit ->
                log.append(
                    "1," + submit + "," + (submit + 2_400) + "," + (submit + 2_500) + ",200\n"));
    Cli run = run("run --details --seeds 2", save(log.toString())).expect(0);
    assertThat(run.rows(FidelityRow.TABLE))
        .filteredOn(row -> row.gap() != null)
        .hasSize(8)
        .allSatisfy(row -> assertThat(row.gap()).isEqualTo(5));
    assertThat(run.prose()).contains("5.0 times with easy").doesNotContain("flatters");
    assertThat(run.rows(FidelityRow.TABLE))
        .extracting(FidelityRow::estimates)
        .containsOnly(Estimates.LIMIT);
    assertThat(run.file("report.html")).contains("off the recorded waits by 5.0 times");
    assertThat(run("explain").expect(0).prose()).contains("5.0 times with easy");
    assertThat(run("replay --estimates exact").expect(0).prose()).contains("flatters backfilling");
  }

  @Test
  void aLogThatGivesTheDateOfItsClockHasCalendarMonths() throws IOException {
    // The clock starts 100 s before March 2025.
    String rest = " 5 10 1 -1 -1 1 60 -1 1 1 1 1 1 1 -1 -1\n";
    Path log =
        Files.writeString(
            temp.resolve("log.swf"),
            "; UnixStartTime: 1740787100\n; MaxProcs: 4\n1 99" + rest + "2 100" + rest);
    assertThat(run("waits --min-jobs 1", log).expect(0).rows(WaitRow.TABLE))
        .filteredOn(row -> row.by() == WaitRow.By.MONTH)
        .extracting(WaitRow::group)
        .containsExactly("2025-02", "2025-03");
  }

  @Test
  void aReleasedFolderGivesItsWaitsByUser() throws IOException {
    Cli run = Cli.ok(ReleasedTest.releasedFolder(temp), "waits");
    Cli anew =
        run(
                "waits --capacity main=20",
                Cli.ROOT.resolve("cli/src/test/resources/released/format-1/jobs.csv"))
            .expect(0);
    assertThat(run.rows(WaitRow.TABLE))
        .anyMatch(row -> row.waitS() > 0)
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields(
            "maxNeverStartedWaitS", "starvedJobs", "starvedPendingJobs")
        .isEqualTo(anew.rows(WaitRow.TABLE));
  }
}

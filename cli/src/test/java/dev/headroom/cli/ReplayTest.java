package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.ingest.tables.NoteCode;
import dev.headroom.ingest.tables.NoteRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
  private static final String LOG =
      "id,gpus,submit,start,end,time_limit\n"
          + "long,4,0,0,100,100\n"
          + "short,4,10,100,120,500\n"
          + "huge,9,15,120,130,\n"
          + "late,1,200,200,210,\n";

  @TempDir Path temp;

  private Cli replay(String options) throws IOException {
    return Cli.ok(
        temp.resolve("out"),
        "replay --min-jobs 1 --capacity all=4 --capacity-scale 1 --schedule-csv " + options,
        Files.writeString(temp.resolve("log.csv"), LOG));
  }

  @Test
  void aPreemptedJobPaysItsRestartAndAnOversizeOneIsReported() throws IOException {
    Cli run = replay("--policy srpt,fcfs --restart-cost 5s --estimates exact");
    assertThat(run.file("csv/schedule.csv"))
        .contains(
            "log,all,srpt,4.0,long,4.0,0.0,0.0,125.0\n",
            "log,all,srpt,4.0,short,4.0,10.0,10.0,30.0\n",
            "log,all,fcfs,4.0,short,4.0,10.0,100.0,120.0\n")
        .doesNotContain("huge");
    assertThat(run.rows(ReplayRow.TABLE))
        .filteredOn(row -> row.sizeClass().equals("all"))
        .extracting(
            ReplayRow::policy,
            ReplayRow::jobs,
            ReplayRow::meanDelayS,
            ReplayRow::maxDelayS,
            ReplayRow::preemptions)
        .containsExactly(
            tuple("recorded", 4L, 195.0 / 4, 105.0, null),
            tuple("fcfs", 3L, 30.0, 90.0, 0L),
            tuple("srpt", 3L, 25.0 / 3, 25.0, 1L));
    assertThat(run.prose()).contains("left out of the replay: 1 job, huge (9)");
    assertThat(run.rows(ReplayStage.NOTES))
        .extracting(NoteRow::code)
        .containsExactly(NoteCode.LARGER_THAN_CAPACITY);
  }

  @Test
  void aPolicyThatBelievesWrongLimitsActsOnThem() throws IOException {
    Cli run = replay("--policy srpt");
    assertThat(run.file("csv/schedule.csv")).contains("short,4.0,10.0,100.0,120.0\n");
    assertThat(run.prose()).contains("estimated exactly in replay: 2 jobs of 4");
  }

  @Test
  void aWindowNeverChangesARecordedWaitAndAHoldIsNoWait() throws IOException {
    Path export =
        Files.writeString(
            temp.resolve("sacct.txt"),
            """
            JobID|Submit|Eligible|Start|End|State|AllocTRES
            1|10|10|40|600|COMPLETED|gres/gpu=1
            2|20|20|600|700|COMPLETED|gres/gpu=2
            3|30|30|35|50|REQUEUED|gres/gpu=4
            3|50|800|807|900|COMPLETED|gres/gpu=4
            """);
    for (String window : List.of("", " --from 500")) {
      assertThat(
              Cli.ok(temp.resolve("out"), "replay --min-jobs 1 --policy fcfs" + window, export)
                  .rows(ReplayRow.TABLE))
          .filteredOn(row -> row.policy().equals("recorded"))
          .extracting(ReplayRow::sizeClass, ReplayRow::maxDelayS)
          .containsExactly(
              tuple("all", 580.0), tuple("1", 30.0), tuple("2", 580.0), tuple("4", 5.0 + 7));
    }
  }

  @Test
  void limitsThatNearlyEveryJobOutrunsAreRefusedUntilTheirUnitIsGiven() throws IOException {
    Path log =
        Files.writeString(
            temp.resolve("log.csv"),
            "gpus,start,end,time_limit\n1,0,3000,60\n1,0,500,30\n1,0,7000,120\n1,0,2,60\n");
    String line = "replay --min-jobs 1 --estimates limit";
    assertThat(Cli.run(temp.resolve("out"), Cli.words(line, log)).expect(2).err())
        .contains("3 of the 4 jobs", "--unit time_limit=min");
    assertThat(Cli.ok(temp.resolve("unstated"), "replay --min-jobs 1", log).prose())
        .contains("so the replay plans by true durations");
    assertThat(Cli.ok(temp.resolve("out"), line + " --unit time_limit=min").err())
        .doesNotContain("three times");
    Files.writeString(log, "1,0,2,60\n".repeat(4), StandardOpenOption.APPEND);
    assertThat(Cli.ok(temp.resolve("out"), line, log).err())
        .contains("Warning: log: 3 of the 8 jobs");
  }
}

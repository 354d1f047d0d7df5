package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.bridge.explain.ComparisonRow;
import dev.headroom.bridge.explain.InterventionRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("walkthrough")
class ExplainTest {
  /** Under srpt-np, b waits 49 s in place of 9. The same happens again 1,000 s later. */
  static JobLog twice(String pool) {
    JobLog log = new JobLog();
    for (long at : new long[] {0, 1_000}) {
      log.job(pool, 4, at, at, at + 10)
          .job(pool, 4, at + 1, at + 10, at + 110)
          .job(pool, 1, at + 2, at + 110, at + 125)
          .job(pool, 1, at + 20, at + 110, at + 125)
          .job(pool, 1, at + 30, at + 110, at + 130);
    }
    return log;
  }

  @TempDir Path temp;

  @Test
  void aWindowIsExplainedAndTheRestOfTheLogIsHeldOut() throws IOException {
    Cli run = Cli.ok(temp.resolve("out"), "explain --to 500", twice("p").save(temp));
    assertThat(run.prose())
        .contains(
            "srpt-np lost to easy",
            "40 s (444.4%) more",
            "With job 2 going first from 10 ",
            "That removes all of the loss");
    assertThat(run.file("csv/accounting.csv"))
        .isEqualTo(
            """
            policy,compute_gpu_s,overhead_gpu_s,idle_waiting_gpu_s,idle_empty_gpu_s,total_gpu_s
            srpt-np,490.0,0.0,110.0,0.0,600.0
            easy,490.0,0.0,0.0,30.0,520.0
            """);
    assertThat(run.rows(ComparisonRow.ELSEWHERE))
        .isNotEmpty()
        .allMatch(row -> row.fromS() >= 1_000);
  }

  @Test
  void aForcedDecisionLeavesTheOtherEpisodeUnexplainedAndTheReportInPlace() throws IOException {
    Path out = temp.resolve("out");
    Cli.ok(
        out,
        "run --min-jobs 1 --seeds 2 --policy easy,srpt-np --frequency 0.9",
        twice("p").save(temp));
    assertThat(Cli.ok(out, "explain --force 2@10").prose())
        .contains("removes none of the loss: 40 s stay unexplained", "hit worst is then 7");
    assertThat(out.resolve("report.html")).exists();
    assertThat(Cli.ok(out, "explain --metric mean-delay").prose()).contains("did not lose");
    assertThat(Cli.run(out, "explain", "--job", "99").expect(2).err())
        .contains("The job '99' is not among those replayed");
  }

  @Test
  void theSampleIsExplainedAsTheManualShowsAndTriedUnderFreshSeeds() throws IOException {
    Cli run = Cli.ok(temp.resolve("out"), "explain --pool language --policy srpt --baseline easy");
    assertThat(run.rows(ComparisonRow.ELSEWHERE))
        .hasSize(8)
        .allMatch(row -> row.name().startsWith("seed"))
        .extracting(ComparisonRow::policyS)
        .doesNotHaveDuplicates();
    assertThat(run.out().lines()).allMatch(line -> line.length() <= 100);
    assertThat(
            Pattern.compile("(?s)```text\n(.*?)```")
                .matcher(Files.readString(Cli.ROOT.resolve("docs/explain.md")))
                .results())
        .isNotEmpty()
        .allSatisfy(block -> assertThat(run.out()).contains(block.group(1)));
  }

  @Test
  void stretchesWithoutALargeJobAreCountedAndNotListed() throws IOException {
    JobLog log = new JobLog().job("p", 8, 0, 0, 10);
    for (long job = 1; job < 120; job++) {
      log.job("p", job == 60 ? 8 : 1, 100 * job, 100 * job, 100 * job + 10);
    }
    Cli run = Cli.ok(temp.resolve("out"), "explain --job 1", log.save(temp));
    int stretches = run.rows(ComparisonRow.ELSEWHERE).size();
    assertThat(run.prose())
        .contains(
            "No job is delayed under either policy",
            "Left out, for having none of the largest jobs: "
                + (stretches - 1)
                + " of "
                + stretches);
    assertThat(run.out().lines()).filteredOn(line -> line.startsWith("stretch ")).hasSize(1);
  }

  @Test
  void aLossThatComesFromRestartsGoesWithoutThem() throws IOException {
    Path log = new JobLog().job("p", 1, 0, 0, 100).job("p", 1, 10, 100, 110).save(temp);
    assertThat(
            Cli.ok(
                    temp.resolve("out"),
                    "explain --policy srpt --baseline fcfs --metric makespan --restart-cost 30s",
                    log)
                .prose())
        .contains("30 s (27.3%) more", "With no restart cost, the loss is gone");
  }

  @Test
  void aLogThatGivesTheDateOfItsClockIsExplainedAndForcedInDates(@TempDir Path own)
      throws IOException {
    // The job of 4 arrives 10 s after midnight, and shortest-first lets the two after it go ahead.
    StringBuilder log = new StringBuilder("; UnixStartTime: 1735689600\n; MaxProcs: 4\n");
    int[][] jobs = {{0, 100, 2}, {10, 500, 4}, {20, 200, 2}, {110, 300, 2}};
    for (int[] job : jobs) {
      log.append(
          (job[0] + 1)
              + " "
              + job[0]
              + " 0 "
              + job[1]
              + " "
              + job[2]
              + " -1 -1 -1 -1 -1 1 1 1 -1 -1 -1 -1 -1\n");
    }
    Cli run =
        Cli.ok(
            own.resolve("out"),
            "explain --job 11 --force 11@2025-01-01T00:00:20Z",
            Files.writeString(own.resolve("log.swf"), log));
    assertThat(run.rows(InterventionRow.TABLE))
        .extracting(InterventionRow::timeS, InterventionRow::jobDelayS)
        .containsExactly(tuple(20.0, 90.0));
    assertThat(run.prose())
        .contains("arrived at 2025-01-01T00:00:10Z", "2025-01-01T00:00:20Z (forced)")
        .doesNotContain("Other explanations");
  }
}

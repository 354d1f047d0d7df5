package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.explain.LossRow;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.replay.ReplayRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What later commands keep of a folder that holds a whole run, and what they remember of it. */
@Tag("walkthrough")
class FinishedFolderTest {
  private static final String RUN =
      "run --capacity a=32,b=64 --policy easy,fcfs --seeds 2 --frequency 0.9 --capacity-scale 1";

  @TempDir static Path shared;
  @TempDir Path temp;

  private static Path log;
  private Path out;

  @BeforeAll
  static void run() throws IOException {
    log = new JobLog().pool("a", 110, 3, 1, 16).pool("b", 30, 2, 2).save(shared);
    Cli.ok(shared.resolve("out"), RUN + " --table-format json,openmetrics", log);
    Cli.ok(shared.resolve("out"), "plan --pool a --gpus 40 --add 4x1h@1/day --seeds 2");
    Cli.ok(shared.resolve("out"), "explain --pool a --policy fcfs");
    Files.writeString(shared.resolve("nodes.csv"), "node,pool,gpus\nn[1-3],a,8\n");
    Files.writeString(shared.resolve("requested.csv"), "gpus,submit,duration\n1,0,9\n");
    Files.writeString(shared.resolve("broken.csv"), "gpus,start,end\n1,0,9\n1,soon,9\n");
  }

  @BeforeEach
  void copy() throws IOException {
    out = temp.resolve("out");
    FileUtils.copyDirectory(shared.resolve("out").toFile(), out.toFile());
  }

  private List<Double> capacities(String line, Object... more) throws IOException {
    return Cli.ok(out, line, more).rows(PoolRow.TABLE).stream().map(PoolRow::capacityGpus).toList();
  }

  /** Each line changes an early stage, where it can, and is refused by a later one. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run --no-such-option | Unknown option",
        "run --capacity a=40 --seeds 0 | --seeds",
        "run $/nowhere.csv | nowhere.csv",
        "run $/broken.csv --strict | line 3",
        "measure --from 999999999 | Widen --from",
        "measure --capacity c=8 | does not have",
        "measure --nodes $/nodes.csv | take it back with --forget",
        "measure --from 10 --node-size 8 --speed quick=2 | a type of the nodes",
        "waits $/requested.csv --fail-on starved | nothing to check",
        "place --capacity a=40 --min-jobs 999 --fail-on past | nothing to check",
        "place --capacity a=40 --job-size c=8 | does not have",
        "replay --capacity a=40 --max-gpus nobody=4 | --max-gpus",
        "replay --capacity a=40 --slurm-conf $/nowhere.conf | nowhere.conf",
        "plan --pool a --node-size 8 --gpus 8 | could never start",
        "plan --capacity a=40 | Say which pool",
        "plan --pool a --capacity a=40 --add $/broken.csv | line 3",
        "plan --pool a --capacity a=40 --policy fcfs --card new=2 --gpus 48 | needs nodes",
        "explain --pool a --capacity a=40 --job nobody | is not among those replayed"
      })
  void aRefusalLeavesEveryFileAsItWas(String line, String message) throws IOException {
    Map<String, String> before = Cli.digests(out);
    assertThat(Cli.run(out, Cli.words(line.replace("$", shared.toString()))).expect(2).err())
        .contains(message);
    assertThat(Cli.digests(out)).isEqualTo(before);
  }

  @Test
  void soDoesAFileOfTheUsersThatIsInTheWay() throws IOException {
    Files.writeString(out.resolve("csv/schedule.csv"), "mine");
    Map<String, String> before = Cli.digests(out);
    Cli.run(out, Cli.words("replay --capacity a=40 --schedule-csv")).expect(2);
    assertThat(Cli.digests(out)).isEqualTo(before);
  }

  @Test
  void aWhatIfChangesNothingButThePlan() throws IOException {
    Map<String, String> before = Cli.digests(out);
    Cli plan = Cli.ok(out, "plan --pool a --capacity a=48 --node-size 8 --gpus 56", log);
    assertThat(plan.rows(PlanRow.TABLE)).extracting(PlanRow::capacityGpus).containsOnly(48.0, 56.0);
    assertThat(plan.err()).contains("hold for this answer alone");
    before
        .keySet()
        .removeIf(file -> file.matches(".*(plan|sizing|wait_map|forecast|backtest|manifest).*"));
    assertThat(Cli.digests(out)).containsAllEntriesOf(before);
    assertThat(capacities("measure")).containsExactly(32.0, 64.0);
  }

  @Test
  void aNewCapacityKeepsTheOtherAndEveryPageAndFormatIsWrittenAnew() throws IOException {
    Files.writeString(out.resolve("notebook.ipynb"), "my own work");
    Set<String> files = Cli.digests(out).keySet();
    assertThat(capacities("measure --capacity a=36")).containsExactly(36.0, 64.0);
    Cli after = Cli.ok(out, "export");
    assertThat(after.err()).doesNotContain("Writing", "Simulating each pool");
    assertThat(Cli.digests(out).keySet()).containsAll(files).contains("notebook-new.ipynb");
    assertThat(after.file("notebook.ipynb")).isEqualTo("my own work");
    assertThat(after.file("openmetrics/headroom.prom"))
        .contains("capacity_gpus{pool=\"a\",trace=\"jobs\"} 36");
    assertThat(after.rows(VerdictRow.TABLE))
        .extracting(VerdictRow::policy)
        .containsOnly("easy", "fcfs");
    assertThat(after.rows(PlanRow.TABLE))
        .extracting(PlanRow::capacityGpus)
        .containsOnly(36.0, 40.0);
    assertThat(after.rows(LossRow.TABLE)).extracting(LossRow::capacityGpus).containsExactly(36.0);
  }

  @Test
  void anotherReplayIsReportedAndLeavesTheExplanationItsOwn() throws IOException {
    String explained = Files.readString(out.resolve("csv/loss.csv"));
    Cli replay = Cli.ok(out, "replay --policy srpt");
    assertThat(replay.rows(ReplayRow.TABLE))
        .extracting(ReplayRow::policy)
        .containsOnly("recorded", "srpt");
    assertThat(replay.file("report.html")).contains("srpt");
    assertThat(replay.file("csv/loss.csv")).isEqualTo(explained);
  }

  @Test
  void aQuestionThatNoLongerFitsIsSaidToBeGone() {
    assertThat(Cli.ok(out, "measure --pool-by none --forget capacity").err())
        .contains(
            "plan.html cannot be written anew. --pool names the pool 'a'",
            "Gone with the tables that they showed: explain.html, plan.html.");
    assertThat(out.resolve("report.html")).exists();
  }

  @Test
  void filesAreRememberedOnceTheyAreGoneAndUntilTheyAreForgotten() throws IOException {
    out = temp.resolve("measured");
    Path nodes = Files.copy(shared.resolve("nodes.csv"), temp.resolve("nodes.csv"));
    Path pools = Files.writeString(temp.resolve("pools.csv"), "pool,gpus\nb,50\n");
    Path conf = Files.writeString(temp.resolve("slurm.conf"), "SchedulerParameters=bf_window=1\n");
    Cli.ok(out, "replay --nodes", nodes, "--capacity", pools, "--slurm-conf", conf, log);
    Files.writeString(pools, "pool,gpus\nb,60\n");
    assertThat(capacities("measure", log)).containsExactly(24.0, 60.0);
    for (Path file : List.of(nodes, pools, conf)) {
      Files.delete(file);
    }
    assertThat(capacities("measure --capacity b=70")).containsExactly(24.0, 70.0);
    assertThat(Cli.ok(out, "plan --pool a").file("manifest.json")).contains("\"window\" : \"1m\"");
    assertThat(
            Stream.of(
                "plan --pool a",
                "plan --pool a --policy fcfs",
                "plan --pool a",
                "plan --pool a --forget policy"))
        .extracting(line -> Cli.ok(out, line).rows(PlanRow.TABLE).get(0).policy())
        .containsExactly("slurm", "fcfs", "fcfs", "slurm");
    assertThat(Cli.ok(out, "measure --forget nodes,capacity").rows(PoolRow.TABLE))
        .extracting(PoolRow::capacitySource)
        .containsOnly(PoolRow.CapacitySource.PEAK);
  }

  @Test
  void anotherLogTakesNothingOverButTheFormats() throws IOException {
    Cli other = Cli.ok(out, "run", new JobLog().pool("a", 20, 2, 1).save(temp));
    assertThat(other.rows(PoolRow.TABLE))
        .extracting(PoolRow::capacitySource)
        .containsOnly(PoolRow.CapacitySource.PEAK);
    assertThat(out.resolve("openmetrics/headroom.prom")).exists();
  }
}

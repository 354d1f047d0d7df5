package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.bridge.explain.InterventionRow;
import dev.headroom.bridge.replay.ScheduleRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnPolicyTest {
  /** Runs all jobs by estimate less time run, and then by arrival. */
  private static final String SHORTEST_FIRST =
      """
      List<PoolJob> all = new ArrayList<>();
      pool.running().forEach(all::add);
      Set<PoolJob> running = new HashSet<>(all);
      pool.waiting().forEach(all::add);
      all.sort(Comparator.comparingDouble((PoolJob job) -> job.estimate() - pool.timeRun(job)).thenComparingDouble(PoolJob::submitTime));
      List<PoolJob> chosen = new ArrayList<>();
      double room = pool.gpus();
      for (PoolJob job : all) { if (job.gpus() <= room) { room -= job.gpus(); chosen.add(job); } }
      for (PoolJob job : running) { if (!chosen.contains(job)) { pool.preempt(job); } }
      for (PoolJob job : chosen) { if (!running.contains(job)) { pool.start(job); } }
      """;

  /** Starts at most one job in 100 s. */
  private static final String PAUSING =
      """
      for (PoolJob job : pool.waiting()) {
        if (pool.now() < memory[0]) { pool.wakeAt(memory[0]); }
        else if (pool.fits(job)) { pool.start(job); memory[0] = pool.now() + 100; }
      }
      """;

  @TempDir Path temp;

  private Cli replay(Path jar, String policies, Path log) {
    return Cli.run(
        temp.resolve("out"),
        Cli.words(
            "replay --min-jobs 1 --capacity-scale 0.5 --policy " + policies + " --policy-jar",
            jar,
            log));
  }

  private static List<Double> ends(Cli run, String policy) throws IOException {
    return run.rows(ScheduleRow.TABLE).stream()
        .filter(row -> row.policy().equals(policy))
        .map(ScheduleRow::endS)
        .toList();
  }

  @Test
  void theExampleOfTheManualLiesBetweenFcfsAndFirstFit() throws IOException {
    Path log = new JobLog().pool("p", 400, 10, 0.5, 2, 8).save(temp);

    Cli run =
        replay(PolicyJars.patient(temp), "fcfs,first-fit,patient:hours=0,Patient:hours=9999", log)
            .expect(0);

    assertThat(ends(run, "patient:hours=0")).hasSize(400).isEqualTo(ends(run, "fcfs"));
    assertThat(ends(run, "patient:hours=9999"))
        .isEqualTo(ends(run, "first-fit"))
        .isNotEqualTo(ends(run, "fcfs"));
    assertThat(run.prose()).contains("patient is the class Patient of Patient.jar.");
  }

  @Test
  void itWorksInEveryCommandAndTheFolderOpensWithoutTheJar() throws IOException {
    Path jar = PolicyJars.patient(temp);
    Path log = new JobLog().pool("p", 400, 5, 1, 2, 8).save(temp);
    Path out = temp.resolve("out");
    Path spec =
        Files.writeString(
            temp.resolve("s.yaml"),
            "{workload: {concurrency: 10, ratio: 0.5, frequency: 0.02}, horizons: [2000], policies:"
                + " [patient:hours=1]}");

    assertThat(Cli.ok(temp.resolve("sweep"), "sweep --policy-jar", jar, spec).file("csv/runs.csv"))
        .contains(",patient:hours=1,");
    String simulate = "simulate --gpus 8 --needs 1:9,8:1 --jobs 2000 --json --policy ";
    assertThat(
            Cli.ok(null, simulate + "patient:hours=0 --policy-jar", jar)
                .out()
                .replace("patient:hours=0", "fcfs"))
        .isEqualTo(Cli.ok(null, simulate + "fcfs").out());
    assertThat(
            Cli.ok(
                    temp.resolve("explain"),
                    "explain --capacity-scale 0.6 --policy patient --policy-jar",
                    jar,
                    log)
                .prose())
        .contains("In pool p, patient", "One decision forced");
    assertThat(
            Cli.ok(out, "run --seeds 2 --load 0.3 --policy patient:hours=1 --policy-jar", jar, log)
                .file("csv/verdicts.csv"))
        .contains(",p,patient:hours=1,");
    Files.delete(jar);
    assertThat(Cli.ok(out, "export --table-format json").prose())
        .contains("With the scheduler patient:hours=1");
    Files.delete(out.resolve("csv/replay.csv"));
    assertThat(Cli.run(out, "export").expect(2).err())
        .contains("comes from Patient.jar, which must be named again");
  }

  @Test
  void oneThatPreemptsSeesGpusAndSecondsAndAChangedJarRunsAgain() throws IOException {
    Path log = new JobLog().pool("p", 300, 8, 4, 8, 16).save(temp);

    Cli run = replay(PolicyJars.deciding(temp, true, SHORTEST_FIRST), "srpt,mine", log).expect(0);
    assertThat(ends(run, "mine")).hasSize(300).isEqualTo(ends(run, "srpt"));

    Cli again = replay(PolicyJars.deciding(temp, false, PAUSING), "srpt,mine", log).expect(0);
    assertThat(ends(again, "mine")).isNotEqualTo(ends(again, "srpt"));
  }

  @Test
  void oneThatAsksToBeWokenIsWokenThenAndKeepsItsMemoryInAFork() throws IOException {
    Path jar = PolicyJars.deciding(temp, false, PAUSING);
    Path log =
        new JobLog().job("p", 1, 0, 0, 5).job("p", 1, 1, 5, 10).job("p", 1, 2, 10, 15).save(temp);

    assertThat(ends(replay(jar, "mine", log).expect(0), "mine")).containsExactly(5.0, 105.0, 205.0);
    // Job 2 is forced to start at 50. The pause after job 1 still holds job 3 until 100.
    assertThat(
            Cli.ok(
                    temp.resolve("out"),
                    "explain --metric makespan --force 2@50 --policy mine --policy-jar",
                    jar)
                .rows(InterventionRow.TABLE))
        .extracting(InterventionRow::metricS)
        .containsExactly(105.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pool.waiting().forEach(pool::start); | overcommitted the pool: it started a job of 8.0 GPUs with 0.0 free
          ; | left jobs waiting in an empty pool for good
          pool.wakeAt(pool.now() + 1); | left jobs waiting in an empty pool for 100,000 decisions
          pool.wakeAt(Double.NaN); | asked to be woken at NaN
          pool.waiting().forEach(pool::preempt); | preempted a job, though
          throw new IllegalStateException("oh"); | threw java.lang.IllegalStateException: oh at Mine.decide(Mine.java:7)
          """)
  void oneThatBreaksARuleIsStoppedByName(String body, String message) throws IOException {
    Path log = new JobLog().job("p", 8, 0, 0, 5).job("p", 8, 0, 5, 10).save(temp);

    assertThat(replay(PolicyJars.deciding(temp, false, body), "mine", log).expect(2).err())
        .contains("Error: The policy mine " + message);
  }

  @Test
  void aJarGetsItsOwnLibrariesAndIsTheContextLoaderWhileItRuns() throws IOException {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    assertThat(
            Cli.ok(
                    null,
                    "simulate --gpus 8 --needs 1 --jobs 500 --policy bundling --policy-jar",
                    PolicyJars.bundling(temp))
                .out())
        .contains("Mean response");
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
  }

  @Test
  void aWrongJarNameOrSettingIsRefused() throws IOException {
    Path log = new JobLog().job("p", 1, 0, 0, 5).save(temp);
    Path jar = PolicyJars.patient(temp);

    assertThat(replay(log, "easy", log).expect(2).err())
        .contains("no policy found", "META-INF/services");
    assertThat(replay(temp.resolve("no.jar"), "easy", log).expect(2).err())
        .contains("no such file");
    assertThat(replay(jar, "patent", log).expect(2).err()).contains("is not one of", ", patient");
    assertThat(replay(jar, "patient:days=1", log).expect(2).err())
        .contains("its one setting is hours");
  }
}

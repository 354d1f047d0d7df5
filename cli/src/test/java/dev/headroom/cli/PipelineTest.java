package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.data.io.Location;
import dev.headroom.data.io.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineTest {
  @TempDir Path temp;
  private Path log;
  private Path out;

  @BeforeEach
  void saveLog() throws IOException {
    log = new JobLog().pool("a", 50, 3, 1, 2).save(temp);
    out = temp.resolve("out");
  }

  @Test
  void stagesAreReusedUntilTheirInputsOrOptionsChange() throws IOException {
    Cli.ok(out, "run --min-jobs 60", log);
    assertThat(Cli.ok(out, "run --min-jobs 60").err())
        .contains(
            "Reusing ingest",
            "Reusing measure",
            "Reusing waits",
            "Reusing place",
            "Reusing replay",
            "Reusing export");
    assertThat(Cli.ok(out, "measure --capacity a=64").err())
        .contains("Reusing ingest", "Measuring", "report.html is out of date, and is written anew");
    assertThat(out.resolve("report.html")).exists();
    assertThat(Cli.ok(out, "replay --min-jobs 1").rows(ReplayRow.TABLE))
        .extracting(ReplayRow::capacityGpus)
        .containsOnly(64.0, 48.0, 32.0);
    Files.writeString(log, "51,a,1,0,0,9\n", StandardOpenOption.APPEND);
    assertThat(Cli.ok(out, "measure").rows(PoolRow.TABLE).get(0).jobs()).isEqualTo(51);
  }

  @Test
  void exportPresentsWhatIsStoredEvenWithoutTheLog() throws IOException {
    Cli.ok(out, "place --min-jobs 77 --policy easy", log);
    Files.delete(log);
    Cli export = Cli.ok(out, "export --table-format json");
    assertThat(export.err())
        .contains("Replaying")
        .doesNotContain("Simulating each pool", "Reading");
    assertThat(export.file("report.html"))
        .contains("No pool could be assessed for", "only 50, under 77");
    assertThat(new ObjectMapper().readTree(export.file("json/pools.json")).at("/0/jobs").asInt())
        .isEqualTo(50);
  }

  @Test
  void theManifestAndTheDataPackageDescribeEveryFile() throws IOException {
    Cli run = Cli.ok(out, "run --seed 5", log);
    JsonNode manifest = new ObjectMapper().readTree(run.file("manifest.json"));
    assertThat(manifest.get("format_version").asInt()).isEqualTo(3);
    assertThat(manifest.at("/inputs/0/sha256").asText()).isEqualTo(Sha256.of(Location.of(log)));
    assertThat(manifest.at("/stages/place/options/seed").asText()).isEqualTo("5");
    assertThat(manifest.at("/stages/ingest/rows/jobs").asInt()).isEqualTo(50);
    JsonNode resources = new ObjectMapper().readTree(run.file("datapackage.json")).get("resources");
    assertThat(resources)
        .extracting(resource -> resource.get("name").asText())
        .containsExactlyInAnyOrder(out.resolve("parquet").toFile().list());
    assertThat(resources)
        .filteredOn(resource -> resource.get("format").asText().equals("csv"))
        .hasSameSizeAs(out.resolve("csv").toFile().list())
        .allSatisfy(
            resource ->
                assertThat(run.file(resource.get("path").asText()))
                    .startsWith(
                        String.join(",", resource.at("/schema/fields").findValuesAsText("name"))
                            + "\n"));
    assertThat(Cli.digests(out).keySet()).noneMatch(file -> file.endsWith(".crc"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          run BROKEN | broken.csv, line 1: no column gives gpus
          run --strict DEFECT | defect.csv, line 3: the record ends before it starts
          run nowhere.csv | no such file
          run --capacity b=4 DEFECT | names the pool 'b'
          run --job-size b=4 | names the pool 'b'
          run --capacity a=lots | Invalid --capacity
          run --policy sjf | is not one of fcfs
          run --seeds 1 | Invalid --seeds
          run --load NaN | Invalid --load
          run --from 9 --to 3 | --from must be before --to
          run --restart-cost soon | not a length of time
          explain --pool b DEFECT | names the pool 'b'
          explain --policy easy | Invalid --baseline
          explain --force 7 | JOB@TIME
          sweep BROKEN | broken.csv has
          """)
  void wrongInputExitsWithTwoAndLeavesTheEarlierOutput(String line, String message)
      throws IOException {
    Path broken = Files.writeString(temp.resolve("broken.csv"), "id,start,end\n1,0,9\n");
    Path defect = Files.writeString(temp.resolve("defect.csv"), "gpus,start,end\n1,0,9\n1,9,0\n");
    Cli.ok(out, "measure", log);
    Map<String, String> before = Cli.digests(out);
    Object[] arguments =
        Arrays.stream(line.split(" "))
            .map(word -> word.equals("BROKEN") ? broken : word.equals("DEFECT") ? defect : word)
            .toArray();
    Cli run = Cli.run(out, arguments).expect(2);
    assertThat(run.err()).contains(message);
    assertThat(run.out()).isEmpty();
    assertThat(Cli.digests(out)).isEqualTo(before);
  }

  @Tag("walkthrough")
  @Test
  void theSampleHasAPoolThatIsClearOneThatIsClearOnlyWhileIdleAndOneThatIsPast()
      throws IOException {
    Cli run = Cli.run(out, "run", "--fail-on", "past").expect(3);
    assertThat(run.out().lines())
        .hasSizeLessThanOrEqualTo(36)
        .noneMatch(Pattern.compile("\\b(placed|held|gap|draws?|band|srpt)\\b").asPredicate())
        .allMatch(line -> line.length() <= 100 || line.contains(out.toString()));
    assertThat(run.rows(PlacementRow.TABLE))
        .extracting(PlacementRow::pool, PlacementRow::view, PlacementRow::verdict)
        .contains(
            tuple("vision", View.MATCHED, Verdict.CLEAR), tuple("vision", View.BUSY, Verdict.CLEAR),
            tuple("research", View.MATCHED, Verdict.CLEAR),
                tuple("research", View.BUSY, Verdict.PAST),
            tuple("language", View.MATCHED, Verdict.PAST),
                tuple("language", View.BUSY, Verdict.PAST));
    PlacementRow research = run.placement("research", View.BUSY);
    assertThat(research.criticalLoad()).isStrictlyBetween(0.2, 0.85);

    assertThat(run.rows(VerdictRow.TABLE))
        .extracting(VerdictRow::pool, VerdictRow::urgency)
        .contains(
            tuple("language", VerdictRow.Urgency.NOW),
            tuple("research", VerdictRow.Urgency.WHEN_BUSY),
            tuple("vision", VerdictRow.Urgency.NO),
            tuple("interns", VerdictRow.Urgency.UNKNOWN));
    assertThat(research.maxSafeGpus()).isLessThan(research.boundaryLow() * 190);
    assertThat(research.criticalLoadHigh() - research.criticalLoadLow()).isBetween(0.001, 0.3);
    assertThat(research.clearCapacityGpus()).isGreaterThan(190);
    assertThat(run.prose())
        .contains("language, starving", "research, at risk when busy", "Not assessed: interns");
    assertThat(Cli.ok(out, "run --details").prose())
        .contains(
            "(on its real 190, hardly any job queues)",
            "synthetic",
            "research, at risk when busy",
            "(easy) would avoid the harm",
            "language: Large jobs are starving",
            "because later jobs had taken them",
            "unexplained",
            "research: In a replay of the log with srpt");
    assertThat(run.rows(WaitRow.TABLE))
        .extracting(WaitRow::group)
        .contains("product", "science", "2025-03");
    assertThat(run.file("report.html")).contains("synthetic logs");
  }

  @Test
  void everySparkJobHasAGroupAndADescription() throws Exception {
    Set<String> labels = ConcurrentHashMap.newKeySet();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onJobStart(SparkListenerJobStart job) {
            labels.add(
                job.properties().get("spark.jobGroup.id")
                    + ": "
                    + job.properties().get("spark.job.description"));
          }
        };
    Cli.context().sc().listenerBus().waitUntilEmpty();
    Cli.context().sc().addSparkListener(listener);
    try {
      Cli.ok(out, "run --seeds 2 --min-jobs 1 --policy fcfs", log);
      Cli.context().sc().listenerBus().waitUntilEmpty();
    } finally {
      Cli.context().sc().removeSparkListener(listener);
    }
    assertThat(labels)
        .containsExactlyInAnyOrder(
            "headroom-ingest: Reading " + log,
            "headroom-measure: Measuring the pools",
            "headroom-waits: Finding why jobs waited",
            "headroom-place: Simulating each pool's largest job",
            "headroom-replay: Replaying the arrivals");
  }

  @Test
  void theSameOptionsSpelledOtherwiseReuseAStage() {
    Cli.ok(out, "replay --restart-cost 5m --capacity-scale 1,0.5", log);
    assertThat(
            Cli.ok(
                    out,
                    "replay --restart-cost 300s --capacity-scale 1.0 --capacity-scale .50"
                        + " --resource GPU")
                .err())
        .contains("Reusing ingest", "Reusing replay");
    assertThat(Cli.ok(out, "replay --restart-cost 301s --capacity-scale 1,0.5").err())
        .contains("Replaying");
  }
}

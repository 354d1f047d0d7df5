package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.analysis.demand.DemandRow;
import dev.headroom.analysis.demand.TailRow;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.walk.TimelineRow;
import dev.headroom.data.spark.Cluster;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.ingest.tables.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TimeZone;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeasureTest {
  @TempDir Path temp;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(temp.resolve(name), text);
  }

  @Test
  void aWorkedExampleGivesEveryColumn() throws IOException {
    // The pool holds 2, 6, 5 and 1 GPUs for 10 s each, nothing for 20 s, and 8 for no time at all.
    Path log =
        file(
            "log.csv",
            "id,gpus,submit,start,end\n"
                + "a,2,0,0,20\n"
                + "b,4,0,10,30\n"
                + "c,1,0,20,40\n"
                + "d,8,0,60,60\n"
                + "e,16,5,,\n");
    Cli run = Cli.ok(temp.resolve("out"), "measure", log);
    assertThat(run.rows(PoolRow.TABLE))
        .containsExactly(
            new PoolRow(
                "log",
                "all",
                Timing.OBSERVED,
                4,
                1.5,
                3.5,
                2,
                6,
                6,
                8,
                PoolRow.CapacitySource.PEAK,
                3.5 / 8,
                8,
                1,
                3,
                2,
                1,
                140.0 / 3_600,
                1,
                16.0,
                1,
                null));
    assertThat(run.rows(DemandRow.TABLE).get(0))
        .isEqualTo(new DemandRow("log", null, 5, 6.2, 4, 16, 0.2, 1, 16));
    assertThat(run.rows(TailRow.TABLE).get(2))
        .extracting(TailRow::gpus, TailRow::jobShare, TailRow::gpuTimeShare)
        .containsExactly(4L, 0.6, 80.0 / 140);
    assertThat(run.prose())
        .contains("An estimated capacity")
        .as("job e had waited only 55 s")
        .doesNotContain("queued and never ran");
  }

  @Test
  void dailyQuotasHoldEachJobAgainstItsOwnDay() throws IOException {
    Files.createDirectory(temp.resolve("Venus"));
    file(
        "Venus/cluster_gpu_number.csv",
        "date,a,total\n2020-06-01,0,0\n2020-06-02,16,16\n2020-06-03,64,64\n");
    file(
        "Venus/cluster_log.csv",
        "vc,gpu_num,start_time,duration\n"
            + "a,48,2020-06-01 10:00:00,60\n"
            + "a,8,2020-06-02 10:00:00,60\n"
            + "a,16,2020-06-03 10:00:00,60\n");
    assertThat(Cli.ok(temp.resolve("out"), "measure", temp.resolve("Venus")).rows(PoolRow.TABLE))
        .extracting(
            PoolRow::capacityGpus,
            PoolRow::maxJobGpus,
            PoolRow::maxJobRatio,
            PoolRow::jobsOverQuarter,
            PoolRow::jobsOverHalf)
        .containsExactly(tuple(16.0, 48.0, 0.5, 2L, 1L));
  }

  @Test
  void theDistributedWalkEqualsACountSecondBySecond() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    int[][] jobs = new int[3][3_000];
    double[][] gpus = new double[3][3_000];
    JobLog log = new JobLog().job("0", 1, 0, 0, 0).job("1", 1, 0, 0, 0).job("2", 1, 0, 0, 0);
    for (int job = 0; job < 2_000; job++) {
      int pool = random.nextInt(10) < 8 ? 0 : 1 + random.nextInt(2);
      int start = random.nextInt(2_950);
      int end = start + random.nextInt(50);
      double size = (1 + random.nextInt(16)) / 4.0;
      log.job(String.valueOf(pool), size, start, start, end);
      for (int second = start; second < end; second++) {
        jobs[pool][second]++;
        gpus[pool][second] += size;
      }
    }
    Cli run =
        Cli.run(Map.of(Cluster.PARTITIONS, "7"), temp.resolve("out"), "measure", log.save(temp))
            .expect(0);
    List<SpanRow> spans = run.rows(SpanRow.TABLE);
    assertThat(run.rows(PoolRow.TABLE))
        .hasSize(3)
        .allSatisfy(
            row -> {
              int pool = Integer.parseInt(row.pool());
              double[] levels =
                  Arrays.stream(gpus[pool], 0, (int) spans.get(pool).lastEndMs() / 1_000)
                      .sorted()
                      .toArray();
              assertThat(row.meanConcurrency())
                  .isCloseTo(
                      Arrays.stream(jobs[pool]).filter(count -> count > 0).average().orElseThrow(),
                      within(1e-12));
              assertThat(row.meanGpus())
                  .isCloseTo(
                      Arrays.stream(levels).filter(level -> level > 0).average().orElseThrow(),
                      within(1e-12));
              assertThat(row.peakConcurrency())
                  .isEqualTo(Arrays.stream(jobs[pool]).max().orElseThrow());
              assertThat(row.peakGpus()).isEqualTo(levels[levels.length - 1]);
              assertThat(row.p99Gpus()).isEqualTo(levels[(99 * levels.length + 99) / 100 - 1]);
              assertThat(
                      run.rows(TimelineRow.TABLE).stream()
                          .filter(step -> step.pool().equals(row.pool()))
                          .mapToDouble(TimelineRow::peakGpus)
                          .max())
                  .hasValue(row.peakGpus());
            });
  }

  @Test
  void tablesAreTheSameWhateverThePartitionsSplitsLocaleAndZone() throws IOException {
    Path log =
        new JobLog()
            .pool("İstanbul", 600, 4, 0.5, 1, 4)
            .pool("b", 300, 3, 1, 2)
            .job("b", 1, 9, 9, 3)
            .job("b", 0, 1, 1, 2)
            .save(temp);
    Object[] command =
        Cli.words(
            "run --details --seeds 2 --min-jobs 400 --schedule-csv --table-format json,markdown",
            log);
    Cli one = Cli.run(Map.of(Cluster.PARTITIONS, "1"), temp.resolve("one"), command).expect(0);
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    Cli seven;
    try {
      Locale.setDefault(Locale.forLanguageTag("tr-TR"));
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
      seven =
          Cli.run(
                  Map.of(Cluster.PARTITIONS, "7", Cluster.SPLIT_BYTES, "2000"),
                  temp.resolve("seven"),
                  command)
              .expect(0);
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
    for (String format : List.of("csv", "json", "markdown")) {
      assertThat(Cli.digests(seven.folder().resolve(format)))
          .hasSizeGreaterThan(15)
          .isEqualTo(Cli.digests(one.folder().resolve(format)));
    }
    assertThat(seven.folder().resolve("parquet/jobs").toFile().list()).hasSize(7);
    assertThat(seven.rows(JobRow.TABLE))
        .containsExactlyInAnyOrderElementsOf(one.rows(JobRow.TABLE));
    assertThat(seven.out().replace(seven.folder().toString(), one.folder().toString()))
        .isEqualTo(one.out());
    assertThat(seven.file("report.html")).isEqualTo(one.file("report.html"));
  }

  @Test
  void aTableThatSparkWroteInPartsWithIntervalsIsRead() throws IOException {
    Cli.context();
    SparkSession.builder()
        .config("spark.sql.warehouse.dir", temp.resolve("warehouse").toString())
        .getOrCreate()
        .sql(
            "select if(id < 4, 'a:1', 'b') pool, 2 gpus, timestamp'2025-02-03 04:05:06Z' start,"
                + " interval 90 minutes duration from range(0, 6, 1, 3)")
        .write()
        .partitionBy("pool")
        .parquet(temp.resolve("jobs").toString());
    assertThat(Cli.ok(temp.resolve("out"), "measure", temp.resolve("jobs")).rows(PoolRow.TABLE))
        .extracting(PoolRow::trace, PoolRow::pool, PoolRow::jobs, PoolRow::gpuHours)
        .containsExactly(tuple("jobs", "a:1", 4L, 12.0), tuple("jobs", "b", 2L, 6.0));
  }
}

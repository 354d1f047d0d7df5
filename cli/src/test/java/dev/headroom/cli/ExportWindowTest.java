package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.data.spark.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is measured of a log that shows the edges of its export, or has records left open. */
class ExportWindowTest {
  private static final long DAY = 86_400;

  @TempDir Path temp;

  /** A pool of 4 is full for 100 minutes. One of its GPUs is taken for ten days on either side. */
  private Path export(int shortJobs) throws IOException {
    long start = 1_700_000_000;
    StringBuilder text = new StringBuilder("JobID|Submit|Start|End|State|AllocTRES\n");
    BiConsumer<Long, String> add =
        (from, rest) -> text.append(text.length() + "|" + from + "|" + from + "|" + rest + "\n");
    add.accept(start - 10 * DAY, (start + 10 * DAY) + "|COMPLETED|gres/gpu=1");
    long length = 6_000 / shortJobs;
    LongStream.range(0, shortJobs)
        .map(job -> start + job * length)
        .forEach(from -> add.accept(from, (from + length) + "|COMPLETED|gres/gpu=3"));
    return Files.writeString(temp.resolve("sacct.txt"), text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "7"})
  void averagesRunInsideTheWindowAndNoJobIsDropped(String partitions) throws IOException {
    Cli run =
        Cli.run(Map.of(Cluster.PARTITIONS, partitions), temp.resolve("out"), "measure", export(100))
            .expect(0);
    assertThat(run.rows(PoolRow.TABLE))
        .extracting(PoolRow::jobs, PoolRow::load, PoolRow::meanConcurrency, PoolRow::gpuHours)
        .containsExactly(tuple(101L, 1.0, 2.0, 20 * 24 + 5.0));
    assertThat(run.prose())
        .contains("averaged inside it: --from 2023-11-14T22:14:20 --to 2023-11-14T23:52:20")
        .doesNotContain("One job");
  }

  @Test
  void underAHundredJobsDoNotShowAWindow() throws IOException {
    Cli run = Cli.ok(temp.resolve("out"), "measure", export(50));
    assertThat(run.rows(PoolRow.TABLE).get(0).load()).isLessThan(0.26);
    assertThat(run.prose()).contains("may look idle when it is full. Measure it with --from");
  }

  @Test
  void aRunawayRowOfATableCountsUpToItsLimit() throws IOException {
    Path log =
        Files.writeString(
            temp.resolve("jobs.csv"),
            "gpus,start,end,time_limit,state\n"
                + "8,0,,01:00:00,RUNNING\n"
                + "4,90000,93600,01:00:00,COMPLETED\n");
    Cli run = Cli.ok(temp.resolve("out"), "measure", log);
    assertThat(run.rows(PoolRow.TABLE))
        .extracting(PoolRow::peakGpus, PoolRow::gpuHours)
        .containsExactly(tuple(8.0, 12.0));
    assertThat(run.err()).contains("runaway");
  }
}

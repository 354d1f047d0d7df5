package dev.headroom.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.ingest.tables.JobRow;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cells of an export that hold several things: resources, nodes, tasks, and clusters. */
class SacctListsTest {
  private static final String HEADER =
      "Cluster|JobID|Partition|Submit|Start|End|State|ReqTRES|AllocTRES|NodeList|JobName\n";
  private static final String TIMES =
      "|2025-04-07T10:00:00|2025-04-07T10:01:00|2025-04-07T10:02:00|COMPLETED|";
  private static final String TRES = "billing=4,cpu=4,gres/gpu=2,node=2";
  private static final String RAN = "a|1|gpu" + TIMES + TRES + "|" + TRES + "|g[1,3]|run\n";

  @TempDir Path temp;

  private Ingested read(String text) throws IOException {
    return Ingested.of(Ingested.save(temp, "sacct", text));
  }

  private static String pending(String id) {
    return "a|"
        + id
        + "|gpu,long|2025-04-07T09:00:00|Unknown|Unknown|PENDING|"
        + TRES
        + "||None assigned|sweep\n";
  }

  @Test
  void commasBetweenColumnsGiveWhatBarsDo() throws IOException {
    String export =
        HEADER
            + RAN
            + pending("7_[1,4-5%2]")
            + "a|2|gpu"
            + TIMES
            + "cpu=1,gres/gpu=1|cpu=2,gres/gpu=4|g1|lr=0.1\n";
    Ingested commas = read(export.replace('|', ','));
    assertThat(commas.ran()).containsExactly("1 gpu 2 60", "2 gpu 4 60");
    assertThat(commas.contents()).hasSize(5).isEqualTo(read(export).contents());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7_[1-3] | 1 2 3",
        "7_[0-9:4,20%2] | 0 4 8 20",
        "7_[0x1A] | 1 3 4",
        "7_[1,3,1...] | 1 3"
      })
  void aPendingRangeIsEachOfItsTasks(String id, String tasks) throws IOException {
    Ingested read = read(HEADER + RAN + pending(id));
    assertThat(read.jobs())
        .filteredOn(job -> job.outcome() == JobRow.Outcome.NEVER_STARTED)
        .extracting(JobRow::jobId)
        .containsExactly(("7_" + tasks.replace(" ", " 7_")).split(" "));
    assertThat(read.warnings().stream().anyMatch(warning -> warning.contains("SLURM_BITSTR_LEN")))
        .isEqualTo(id.contains("..."));
  }

  @Test
  void aTaskThatALaterExportShowsRunningIsNoLongerPending() throws IOException {
    assertThat(read(HEADER + pending("7_[1-2]") + RAN.replace("|1|", "|7_1|")).jobs())
        .extracting(JobRow::jobId, JobRow::outcome)
        .containsExactly(
            tuple("7_1", JobRow.Outcome.RAN), tuple("7_2", JobRow.Outcome.NEVER_STARTED));
  }

  @Test
  void aRangeOrAListOfNodesPastItsLimitIsRefused() {
    assertThatThrownBy(() -> read(HEADER + RAN + pending("7_[1-999999999999]")))
        .hasMessageContainingAll("line 3", "limit of 100,000 tasks");
    assertThatThrownBy(() -> read(HEADER + RAN.replace("g[1,3]", "g[1-999999999]")))
        .hasMessageContainingAll("line 2", "limit of 200,000 nodes");
  }

  @Test
  void aClusterWithoutGpusIsPassedOverOnlyBesideAnotherInItsFile() throws IOException {
    String other = "b|1|cpu" + TIMES + "cpu=4|cpu=4|c1|run\n";
    Ingested both = read(HEADER + RAN + other);
    assertThat(both.ran()).containsExactly("1 gpu 2 60");
    assertThat(both.runWarnings())
        .containsExactly("Passed over the cluster 'b', in which no job ran on GPUs (1 no-gpus).");
    assertThatThrownBy(
            () ->
                Ingested.of(
                    Ingested.save(temp, "a", HEADER + RAN),
                    Ingested.save(temp, "b", HEADER + other)))
        .hasMessageStartingWith("b: no record is usable");
  }

  @Test
  void sharesOfGpusAreNotCountedAndThatIsSaid() throws IOException {
    String shards = "a|2|gpu" + TIMES + "cpu=1|cpu=1,gres/shard:a100=4|g1|run\n";
    Ingested read = read(HEADER + RAN + shards);
    assertThat(read.ran()).containsExactly("1 gpu 2 60");
    assertThat(read.warnings())
        .anyMatch(warning -> warning.contains("shards") && warning.contains("1 record"));
    assertThatThrownBy(() -> read(HEADER + shards)).hasMessageContaining("shards");
  }
}

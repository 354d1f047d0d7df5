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

/** Columns that a table keeps from the scheduler that it was made from. */
class SchedulerColumnsTest {
  @TempDir Path temp;

  private Ingested read(String lines) throws IOException {
    return Ingested.of(Ingested.save(temp, "jobs.csv", lines.replace(" / ", "\n") + "\n"));
  }

  @Test
  void timeBeforeAJobIsEligibleIsNoWait() throws IOException {
    Ingested read =
        read(
            "id,gpus,submit,eligible_time,start,end / a,1,10,70,100,200 / b,1,10,,100,200 /"
                + " c,1,10,,, / d,1,10,20,,");
    assertThat(read.jobs())
        .extracting(JobRow::jobId, JobRow::submitMs)
        .containsExactly(tuple("a", 70_000L), tuple("b", 10_000L), tuple("d", 20_000L));
    assertThat(read.skips()).containsExactly("4 held", "5 never-started");
  }

  @Test
  void anEligibleTimeThatIsALengthIsNotRead() throws IOException {
    Ingested read = read("id,gpus,submit,eligible_time,start,end / a,1,10,00:01:30,100,200");
    assertThat(read.job("a").delayMs()).isEqualTo(90_000);
    assertThat(read.trace().unreadColumns()).contains("eligible_time");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cpu=8,gres/gpu:a100=4,gres/gpu=4 | 4",
        "gres/gpu:a=1,gres/gpu:b=2 | 3",
        "gpu:v100:2 | 2",
        "gres:gpu:6 | 6"
      })
  void gpusMayBeSlurmsListOfResources(String cell, int gpus) throws IOException {
    Ingested read =
        read("id,gpus,start,end / a,\"" + cell + "\",0,60 / b,cpu=1,0,60 / c,1:30,0,60");
    assertThat(read.ran()).containsExactly("a all " + gpus + " 60");
    assertThat(read.skips()).containsExactly("3 no-gpus", "4 bad-value");
  }

  @Test
  void resourcesByNumberAreRefused() {
    assertThatThrownBy(() -> read("id_job,tres_alloc,time_start,time_end / 1,\"1=8,1001=4\",0,60"))
        .hasMessageContainingAll("'tres_alloc'", "which number is the GPU", "sacct");
  }

  @Test
  void besideARequestedWallTimeTheWallTimeIsHowLongAJobRan() throws IOException {
    assertThat(read("id,gpus,start,Wall Time,Requested Wall Time / a,1,0,60,600").job("a"))
        .extracting(JobRow::runMs, JobRow::timeLimitMs)
        .containsExactly(60_000L, 600_000L);
  }
}

package dev.headroom.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobcompTest {
  private static final String LOG = Ingested.sample("jobcomp.log");

  @TempDir Path temp;

  @Test
  void requeuesTasksAndCancellationsAreEachCountedOnce() throws IOException {
    Ingested read = Ingested.of(Ingested.save(temp, "log", LOG));
    assertThat(read.ran()).containsExactly("1 gpu 2 900", "2_0 gpu 2 120");
    assertThat(read.skips()).containsExactly("4 never-started", "5 held", "6 no-gpus");
    assertThat(read.job("1"))
        .extracting(JobRow::trace, JobRow::user, JobRow::timeLimitMs, JobRow::delayMs)
        .containsExactly("north", "jürgen", 3_600_000L, 180_000L);
  }

  @Test
  void processorsAreThoseThatAJobGot() throws IOException {
    assertThat(
            Ingested.with()
                .set(options -> options.resource = Resource.CPU)
                .read(Ingested.save(temp, "log", LOG))
                .ran())
        .contains("6 gpu 8 540");
  }

  @Test
  void aLogThatIsCutInItsLastRecordIsRefused() {
    assertThatThrownBy(
            () ->
                Ingested.of(Ingested.save(temp, "log", LOG.substring(0, LOG.lastIndexOf(",mem")))))
        .hasMessageStartingWith("log, line 6: the file is cut short");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"JOB_FINISH\" \"10.1\" 1700000000 7 | LSF",
        "all.q:n1:lab:u:run:7:sge:0:10:20:30 | Grid Engine"
      })
  void anotherSchedulersLogIsNamed(String start, String scheduler) {
    assertThatThrownBy(
            () ->
                Ingested.of(
                    Ingested.save(temp, "log", "# Version: 1\n" + start + ":0".repeat(34) + "\n")))
        .hasMessageContainingAll("this is " + scheduler + " accounting", "a table of jobs");
  }
}

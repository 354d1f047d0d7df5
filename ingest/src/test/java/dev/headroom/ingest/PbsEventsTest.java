package dev.headroom.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs written as events: a type, an hour, a job's number and further attributes. */
class PbsEventsTest {
  private static final long EPOCH = 1_743_984_000;
  private static final long HOUR = 3_600_000;

  @TempDir Path temp;

  /** The attribute start is in hours too. The server's clock is so many hours ahead of UTC. */
  private static String line(String event, int hoursAhead) {
    String[] words = (event + " ").split(" ", 4);
    long time = EPOCH + 3_600 * Long.parseLong(words[1]);
    String attributes =
        Pattern.compile("start=(\\d+)")
            .matcher(words[3])
            .replaceAll(hour -> "start=" + (EPOCH + 3_600 * Long.parseLong(hour.group(1))));
    String job =
        "user=u queue=q ctime="
            + EPOCH
            + (attributes.contains("Resource_List") || attributes.contains("exec_")
                ? " "
                : " Resource_List.ngpus=8 ");
    return DateTimeFormatter.ofPattern("MM/dd/yyyy HH:mm:ss", Locale.ROOT)
            .format(Instant.ofEpochSecond(time).atOffset(ZoneOffset.ofHours(hoursAhead)))
        + ";"
        + words[0]
        + ";"
        + words[2]
        + ".pbs;"
        + attributes
        + switch (words[0]) {
          case "Q" -> job;
          case "S" -> job + "start=" + time;
          case "E" -> job + "end=" + time;
          default -> "";
        }
        + "\n";
  }

  private Path save(String name, String events) throws IOException {
    return Ingested.save(
        temp,
        name,
        Arrays.stream(events.split("; "))
            .map(event -> line(event, 2))
            .collect(Collectors.joining()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          S 1 1; R 3 1; S 5 1; E 6 1 start=5                      | 3 | 3
          S 0 1; z 1 1; r 9 1; z 10 1; r 11 1; E 13 1 start=0     | 4 | 9
          S 0 1; C 8 1; T 9 1; E 10 1 start=9                     | 9 | 1
          S 0 1; z 1 1; D 5 1; E 5 1 start=0                      | 1 | 0
          S 0 1; z 1 1; r 4 1; S 6 2                              | 3 | 3
          S 1 2; z 2 1; r 4 1; E 5 1 start=0                      | 3 | 2
          S 0 1; z 1 1 resources_released=(n:ncpus=4); r 4 1; E 5 1 start=0 | 5 | 0
          """)
  void aJobHoldsGpusOnlyWhileItRuns(String events, long hoursRun, long hoursWaited)
      throws IOException {
    assertThat(Ingested.of(save("log", events)).job("1.pbs"))
        .extracting(JobRow::runMs, JobRow::delayMs)
        .containsExactly(hoursRun * HOUR, hoursWaited * HOUR);
  }

  @Test
  void stampsFollowTheServersClockIntoSummerTime() throws IOException {
    String log = line("S 0 2", 1) + line("S 5 1", 2) + line("R 7 1", 2);
    assertThat(Ingested.of(Ingested.save(temp, "log", log)).job("1.pbs").runMs())
        .isEqualTo(2 * HOUR);
  }

  @ParameterizedTest
  @CsvSource({
    "afterok:1.pbs@head, 0, true",
    "afterok:1.pbs, 1, false",
    "afterany:1, 1, true",
    "afterok:1.pbs:9.pbs, 0, false"
  })
  void aDependentJobWaitsFromTheEndOfItsParent(String depend, int exit, boolean waits)
      throws IOException {
    String first = "S 0 1; Q 0 2 etime=0 depend=" + depend;
    String second = "S 25 3; E 30 1 start=0 Exit_status=" + exit + "; E 40 3 start=25";
    for (Ingested read :
        List.of(
            Ingested.of(save("whole", first + "; " + second)),
            Ingested.of(save("a", first), save("b", second)))) {
      assertThat(read.jobs())
          .filteredOn(job -> job.outcome() == JobRow.Outcome.NEVER_STARTED)
          .extracting(JobRow::submitMs)
          .isEqualTo(waits ? List.of(EPOCH * 1_000 + 30 * HOUR) : List.of());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GPU | Resource_List.nodes=1:ppn=4 Resource_List.gpu=3     | 3
          GPU | Resource_List.nodect=2:ppn=4:gpu=2                  | 4
          GPU | exec_gpus=n0-gpu/0+n0-gpu/1+n1-gpu/0-2              | 5
          CPU | Resource_List.nodes=3+big:ppn=8                     | 11
          CPU | Resource_List.ncpus=1 Resource_List.nodes=2:ppn=8   | 16
          CPU | Resource_List.procs=12                              | 12
          CPU | exec_host=c1/0-3,6+c2/0                             | 6
          """)
  void aSizeIsReadFromWhicheverFieldTheSiteUses(Resource resource, String fields, long size)
      throws IOException {
    assertThat(
            Ingested.with()
                .set(options -> options.resource = resource)
                .read(save("log", "E 2 1 start=1 " + fields))
                .job("1.pbs")
                .milliGpus())
        .isEqualTo(size * 1_000);
  }
}

package dev.headroom.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceholderTest {
  private static final String HEADER = "id,gpus,submit,start,end,duration\n";

  @TempDir Path temp;

  /** Jobs of one hour, one after another from a day on. */
  private static String hourly(String day, int jobs) {
    LocalDateTime first = LocalDate.parse(day).atStartOfDay();
    return IntStream.range(0, jobs)
        .mapToObj(
            job ->
                day
                    + "-"
                    + job
                    + ",2,"
                    + first.plusHours(job)
                    + ","
                    + first.plusHours(job)
                    + ","
                    + first.plusHours(job + 1)
                    + ",\n")
        .collect(Collectors.joining());
  }

  private Ingested read(String rows) throws IOException {
    return Ingested.with()
        .set(options -> options.splitBytes = 300)
        .read(Ingested.save(temp, "jobs.csv", HEADER + rows));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x,1,2025-05-01T01:00,1970-01-01T01:00,2025-05-01T02:00,",
        "x,1,1900-01-01T00:00,2025-05-01T01:00,2025-05-01T02:00,",
        "x,1,2025-05-01T01:00,2025-05-01T01:00,9999-12-31T23:59,",
        "x,1,2025-05-01T01:00,2025-05-01T01:00,2038-01-19T03:14,",
        "x,1,2025-05-01T01:00,2025-05-01T01:00,,2147483647",
        "x,1,2001-01-01T00:00,2001-01-01T00:00,2001-01-01T05:00,",
        "x,1,2099-01-01T00:00,2099-01-01T00:00,,60",
        "x,1,2099-01-01T00:00,,,",
        "x,1,,1970-01-02T00:00,,"
      })
  void aPlaceholderIsADefectAndMovesNoOtherJob(String row) throws IOException {
    Ingested read = read(row + "\n" + hourly("2025-05-01", 12) + "open,1,,2025-05-01T11:00,,\n");
    assertThat(read.skips()).containsExactly("2 placeholder");
    assertThat(read.job("open").runMs()).isEqualTo(3_600_000);
  }

  @Test
  void oneDateWrittenOverAndOverIsAPlaceholderEvenInMostRows() throws IOException {
    String placeholders =
        IntStream.range(0, 50)
            .mapToObj(id -> id + ",1,2020-01-01,2020-01-01,2020-01-01,\n")
            .collect(Collectors.joining());
    assertThat(read(placeholders + hourly("2025-05-01", 12)).ran())
        .hasSize(12)
        .allMatch(job -> job.startsWith("2025"));
  }

  @Test
  void twoRealExportsYearsApartAreBothKept() throws IOException {
    assertThat(read(hourly("2021-05-01", 15) + hourly("2025-05-01", 40)).ran()).hasSize(55);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x,64,,2025-05-01T00:00,2025-05-01T01:00,   | 73% of the pool's GPU time
          x,0.5,,2025-05-01T00:00,2025-05-02T12:00,  | 75% of the time that the pool's jobs ran
          """)
  void oneJobThatMakesMostOfAPoolsTimeIsNamed(String row, String share) throws IOException {
    assertThat(read(hourly("2025-05-01", 12)).warnings()).isEmpty();
    assertThat(read(hourly("2025-05-01", 12) + row + "\n").warnings())
        .singleElement()
        .asString()
        .contains("One job, 'x'", share);
  }

  @Test
  void soIsOneThatRunsAloneLongAfterABusyPool() throws IOException {
    String busy =
        IntStream.range(0, 100)
            .mapToObj(id -> id + ",8,,1000,2000,\n")
            .collect(Collectors.joining());
    assertThat(read(busy + "x,1,,1500,5000,\n").warnings())
        .singleElement()
        .asString()
        .contains("One job, 'x'", "75% of the time measured");
  }

  @ParameterizedTest
  @ValueSource(strings = {"NaN", "nan", "#N/A", "#DIV/0!", "#WERT!"})
  void aFailedCalculationOfGpusIsADefectAndAnEmptyCellIsNot(String cell) throws IOException {
    assertThat(read("a,1,,1,9,\nb," + cell + ",,1,9,\nc,,,1,9,\n").skips())
        .containsExactly("3 bad-value", "4 no-gpus");
  }

  @Test
  void theShareOfDefectsIsOfTheRecordsThatAskedForGpusAndNeverRoundsToAll() throws IOException {
    assertThat(
            read("a,1,,1,9,\n" + "b,NaN,,1,9,\n".repeat(999) + "c,0,,soon,9,\n".repeat(3_000))
                .warnings())
        .singleElement()
        .asString()
        .contains("99.9% of the records that asked for GPUs");
  }
}

package dev.headroom.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.tables.SkippedRow;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SacctTest {
  private static final String EXPORT = Ingested.sample("sacct.txt");
  private static final String SHORT =
      "JobID|Partition|Start|End|ElapsedRaw|TimelimitRaw|State|AllocTRES\n";

  @TempDir Path temp;

  private Path file(String text) throws IOException {
    return Ingested.save(temp, "sacct.txt", text);
  }

  @Test
  void stepsArraysPartsRequeuesAndWrappedIdsAreEachCountedOnce() throws IOException {
    Ingested read =
        Ingested.with().set(options -> options.poolBy = PoolBy.PARTITION).read(file(EXPORT));
    assertThat(read.ran())
        .containsExactly(
            "10 gpu 4 3600",
            "11_1 gpu 2 600",
            "12 gpu 3 3600",
            "13 long 2 4800",
            "13#2 long 8 900");
    assertThat(read.skips().stream().distinct())
        .containsExactly("3 step", "5 never-started", "11 held", "12 never-started", "13 no-gpus");
    assertThat(read.job("11_9"))
        .extracting(JobRow::pool, JobRow::milliGpus)
        .containsExactly("gpu", 32_000L);
  }

  @Test
  void limitsAreMinutesAndAHoldIsNoWait() throws IOException {
    Ingested read = Ingested.of(file(EXPORT));
    assertThat(read.job("10").timeLimitMs()).isEqualTo(7_200_000);
    assertThat(read.job("11_1").timeLimitMs()).isNull();
    assertThat(read.job("11_1").startMs() - read.job("11_1").submitMs()).isEqualTo(1_800_000);
  }

  @Test
  void parsableAndHeaderlessExportsReadAlike() throws IOException {
    List<String> expected = Ingested.of(file(EXPORT)).contents();
    String header = EXPORT.lines().findFirst().orElseThrow();
    assertThat(Ingested.of(file(EXPORT.replace("\n", "|\n"))).contents()).isEqualTo(expected);
    Path headerless = file(EXPORT.substring(header.length() + 1));
    assertThat(
            Ingested.with()
                .set(options -> options.sacctColumns = List.of(header.split("\\|")))
                .read(headerless)
                .contents())
        .isEqualTo(expected);
    assertThatThrownBy(() -> Ingested.of(headerless)).hasMessageContaining("--columns");
  }

  @Test
  void anExportThatASpreadsheetHasQuotedIsReadAndOneWithItsDayNumbersIsRefused()
      throws IOException {
    String quoted =
        (SHORT + "1|gpu|2025-03-01T00:00:00|2025-03-01T00:05:00|300|60|COMPLETED|gres/gpu=1\n")
            .replaceAll("[^|\n]+", "\"$0\"");
    assertThat(Ingested.of(file(quoted)).ran()).containsExactly("1 gpu 1 300");
    assertThatThrownBy(
            () ->
                Ingested.of(
                    file(SHORT + "1|gpu|45717|45717.0416666667|3600|60|COMPLETED|gres/gpu=1\n")))
        .hasMessageContainingAll("line 2", "day number");
  }

  @Test
  void xdmodsLayoutIsRecognised() throws IOException {
    Ingested read =
        Ingested.of(
            file(
                "7|7|north|gpu|normal|lab|g|1|ana|1|2025-03-01T00:00:00|2025-03-01T00:00:00|2025-03-01T00:10:00|2025-03-02T00:10:00|1-00:00:00|0:0|COMPLETED|1|8|8|1G|cpu=8|cpu=8,gres/gpu=2|2-00:00:00|g1|a|b\n"));
    assertThat(read.ran()).containsExactly("7 gpu 2 86400");
    assertThat(read.trace().trace()).isEqualTo("north");
  }

  @Test
  void fixedWidthIsReadUnlessSomethingNeededIsCut() throws IOException {
    String text =
        """
        JobID   Partition               Start                 End      State        AllocTRES
        ------ ---------- ------------------- ------------------- ---------- ----------------
        1             gpu 2025-03-01T00:00:00 2025-03-01T00:01:00 CANCELLED+ cpu=1,gres/gpu=2
        """;
    assertThat(Ingested.of(file(text)).ran()).containsExactly("1 gpu 2 60");
    assertThatThrownBy(() -> Ingested.of(file(text.replace("gpu=2", "gpu=+"))))
        .hasMessageContainingAll("line 3", "--parsable2");
  }

  @Test
  void ofOverlappingExportsTheFinishedRecordIsKept() throws IOException {
    Path earlier =
        Ingested.save(
            temp, "a.txt", SHORT + "1|gpu|2025-03-01T00:00:00|Unknown|60|60|RUNNING|gres/gpu=1\n");
    Path later =
        Ingested.save(
            temp,
            "b.txt",
            SHORT + "1|gpu|2025-03-01T00:00:00|2025-03-01T00:05:00|300|60|COMPLETED|gres/gpu=1\n");
    Ingested read = Ingested.of(earlier, later);
    assertThat(read.ran()).containsExactly("1 gpu 1 300");
    assertThat(read.skipped())
        .extracting(SkippedRow::file, SkippedRow::reason)
        .containsExactly(tuple("a.txt", SkipReason.DUPLICATE));
  }

  @Test
  void aResizedJobIsOneJobAtItsLargestSize() throws IOException {
    assertThat(
            Ingested.of(
                    file(
                        SHORT
                            + """
                            1|gpu|2025-03-01T00:00:00|2025-03-01T00:01:00|60|60|RESIZING|gres/gpu=8
                            1|gpu|2025-03-01T00:01:00|2025-03-01T00:03:00|120|60|COMPLETED|gres/gpu=4
                            """))
                .ran())
        .containsExactly("1 gpu 8 180");
  }

  @Test
  void elapsedTimeSettlesTheRepeatedAutumnHour() throws IOException {
    Path file =
        file(
            SHORT + "1|gpu|2025-10-26T02:40:00|2025-10-26T02:10:00|1800|60|COMPLETED|gres/gpu=1\n");
    Ingested inZone =
        Ingested.with().set(options -> options.zone = ZoneId.of("Europe/Oslo")).read(file);
    assertThat(inZone.job("1").endMs())
        .isEqualTo(Instant.parse("2025-10-26T01:10:00Z").toEpochMilli());
    assertThat(inZone.warnings()).isEmpty();
    assertThat(Ingested.of(file).ran()).containsExactly("1 gpu 1 1800");
    assertThat(Ingested.of(file).warnings()).singleElement().asString().contains("--timezone");
  }

  @Test
  void poolsAndResourcesAreTheUsersChoice() throws IOException {
    assertThat(
            Ingested.with()
                .set(options -> options.poolBy = PoolBy.ACCOUNT)
                .read(file(EXPORT))
                .ran())
        .contains("10 lab 4 3600", "13 ops 2 4800");
    assertThat(
            Ingested.with()
                .set(options -> options.poolBy = PoolBy.GPU_TYPE)
                .read(file(EXPORT))
                .ran())
        .contains("10 a100 4 3600");
    assertThat(
            Ingested.with()
                .set(options -> options.resource = Resource.CPU)
                .read(file(EXPORT))
                .ran())
        .contains("10 gpu+long 8 3600", "16 gpu+long 4 3600");
  }

  @Test
  void aSiteThatRecordsNoGpusIsToldWhy() {
    assertThatThrownBy(
            () ->
                Ingested.of(
                    file(
                        SHORT
                            + "1|gpu|2025-03-01T00:00:00|2025-03-01T00:01:00|60|60|COMPLETED|cpu=8\n")))
        .hasMessageContainingAll("AccountingStorageTRES", "--resource cpu");
  }

  @Test
  void sharedNodesAreWarnedOfUntilThePartitionsAreMerged() throws IOException {
    assertThat(
            Ingested.with()
                .set(options -> options.poolBy = PoolBy.PARTITION)
                .read(file(EXPORT))
                .warnings())
        .anyMatch(warning -> warning.startsWith("gpu: It shares nodes with long"));
    Ingested merged =
        Ingested.with()
            .set(options -> options.merges = Map.of("gpu", "both", "long", "both"))
            .read(file(EXPORT));
    assertThat(merged.warnings()).noneMatch(warning -> warning.contains("shares nodes"));
    assertThat(merged.jobs()).extracting(JobRow::pool).containsOnly("both");
  }

  @Test
  void theWindowOfAFewJobsIsOnlyWarnedOf() throws IOException {
    assertThat(
            Ingested.of(
                    file(
                        SHORT
                            + """
                            1|gpu|2025-01-01T00:00:00|Unknown|5184000|99999|RUNNING|gres/gpu=1
                            2|gpu|2025-03-01T00:00:00|2025-03-01T00:05:00|300|60|COMPLETED|gres/gpu=8
                            """))
                .warnings())
        .singleElement()
        .asString()
        .contains("Measure it with --from 2025-03-01T00:05:00");
  }

  @Test
  void jsonOfEveryReleaseIsReadAndAStartThatIsTheEligibleTimeIsMended() throws IOException {
    Ingested read = Ingested.of(file(Ingested.sample("sacct.json")));
    assertThat(read.ran()).containsExactly("1 gpu 2 600", "2 gpu 4 400", "4 gpu 1 250");
    assertThat(read.job("2").startMs()).isEqualTo(1_700_000_600_000L);
    assertThat(read.job("1").timeLimitMs()).isEqualTo(3_600_000);
    assertThat(read.skips()).containsExactly("4 never-started");
  }

  @Test
  void soIsTheTimeAfterTheWindow() throws IOException {
    assertThat(
            Ingested.of(
                    file(
                        SHORT
                            + """
                            1|gpu|2025-03-01T00:00:00|2025-03-01T00:05:00|300|60|COMPLETED|gres/gpu=8
                            2|gpu|2025-03-02T00:00:00|2025-03-09T00:00:00|604800|20000|COMPLETED|gres/gpu=1
                            """))
                .warnings())
        .singleElement()
        .asString()
        .contains("88% of the time measured may lie outside", "--to 2025-03-02T00:00:00");
  }

  @Test
  void aRunawayCountsUpToItsLimitEvenAfterYears() throws IOException {
    assertThat(
            Ingested.of(
                    file(
                        SHORT
                            + """
                            1|gpu|2022-03-01T00:00:00|Unknown|94694400|60|RUNNING|gres/gpu=1
                            2|gpu|2025-03-01T00:00:00|2025-03-01T00:05:00|300|60|COMPLETED|gres/gpu=8
                            """))
                .ran())
        .containsExactly("1 gpu 1 3600", "2 gpu 8 300");
  }
}

package dev.headroom.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.tables.JobRow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  private static final String HEADER = "id,pool,gpus,start,end\n";

  @TempDir Path temp;

  private static String row(int id, String pool) {
    return id + "," + pool + ",1,0,60\n";
  }

  @ParameterizedTest
  @ValueSource(strings = {"Bildgüte", "Þór", "µ-lab", "café–x", "€pool", "Ångström"})
  void aNameFarIntoAFileReadsAlikeFromUtf8AndWindows1252(String name) throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    joined.write((HEADER + "\n".repeat(Head.BYTES) + row(1, name)).getBytes(UTF_8));
    joined.write(row(2, name).getBytes("windows-1252"));
    Ingested read = Ingested.of(Ingested.save(temp, "jobs.csv", joined.toByteArray()));
    assertThat(read.jobs()).extracting(JobRow::pool).containsExactly(name, name);
    assertThat(read.warnings()).singleElement().asString().contains("--encoding");
  }

  @Test
  void anAccentIsTheSameJoinedOrApartAndOtherSlipsOfSpellingAreNamed() throws IOException {
    Ingested read =
        Ingested.of(
            Ingested.save(
                temp,
                "jobs.csv",
                HEADER + row(1, "café") + row(2, "cafe\u0301") + row(3, "Café.")));
    assertThat(read.jobs()).extracting(JobRow::pool).containsExactly("café", "café", "Café.");
    assertThat(read.runWarnings()).singleElement().asString().contains("differ only in spelling");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "windows-1252"})
  void soDoesOneOnASingleLongLineOfJson(String charset) throws IOException {
    String json =
        IntStream.range(0, 12_000)
            .mapToObj(
                id ->
                    "{\"id\":"
                        + id
                        + ",\"gpus\":1,\"start\":0,\"end\":9,\"pool\":\""
                        + (id < 6_000 ? "a" : "üüüüüüüüüüüüüüüüé")
                        + "\"}")
            .collect(Collectors.joining(",", "[", "]"));
    assertThat(
            Ingested.of(Ingested.save(temp, "jobs.json", json.getBytes(charset))).jobs().stream()
                .map(JobRow::pool)
                .distinct())
        .containsExactly("a", "üüüüüüüüüüüüüüüüé");
  }

  @ParameterizedTest
  @CsvSource({"GBK, 视觉", "Shift_JIS, ソ表|能", "windows-1251, зрение"})
  void aStatedEncodingOverrulesTheGuess(String encoding, String name) throws IOException {
    Path file =
        Ingested.save(temp, "jobs.csv", (HEADER + row(1, name) + row(2, name)).getBytes(encoding));
    Ingested read =
        Ingested.with()
            .set(
                options -> {
                  options.encoding = encoding;
                  options.splitBytes = 1;
                })
            .read(file);
    assertThat(read.jobs()).extracting(JobRow::pool).containsExactly(name, name);
    assertThat(read.warnings()).isEmpty();
    assertThatThrownBy(() -> Ingested.with().set(options -> options.encoding = "UTF-8").read(file))
        .hasMessageContainingAll("jobs.csv: the file is not UTF-8 text", "--encoding");
  }
}

package dev.headroom.data.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.data.io.Location;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableTest {
  enum Kind {
    NOT_PLACED
  }

  record Row(String poolName, long jobs, @Nullable Double p99Gpus, boolean floored, Kind kind) {}

  record Later(String poolName, @Nullable Long addedSince) {}

  private static final Table<Row> TABLE = Table.of("rows", Row.class, "");

  @TempDir Path temp;

  private static String csv(Row row) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (CsvWriter<Row> writer = new CsvWriter<>(TABLE, bytes)) {
      writer.write(row);
    }
    return bytes.toString(UTF_8);
  }

  @Test
  void parquetKeepsEveryValueAndOpensWithAColumnAdded() throws IOException {
    List<Row> rows =
        List.of(
            new Row("=1+1", Long.MIN_VALUE, 0.1, true, Kind.NOT_PLACED),
            new Row("Bildgüte\n", 2, null, false, Kind.NOT_PLACED));
    Location file = Location.of(temp.resolve("part.parquet"));
    try (RowWriter<Row> writer = new RowWriter<>(TABLE, file)) {
      rows.forEach(writer::write);
    }
    List<Record> read = new ArrayList<>();
    RowReader.forEach(TABLE, file, read::add);
    RowReader.forEach(Table.of("rows", Later.class, ""), file, read::add);

    assertThat(read)
        .containsExactly(
            rows.get(0), rows.get(1), new Later("=1+1", null), new Later("Bildgüte\n", null));
    assertThat(temp.toFile().list()).containsExactly("part.parquet");
  }

  @Test
  void parquetKeepsManyGroupsOfWordsIdsAndGaps() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    List<Row> rows =
        IntStream.range(0, 300_000)
            .mapToObj(
                index ->
                    new Row(
                        index < 200_000 ? "ü" + random.nextInt(300) : "id" + index,
                        random.nextLong(),
                        index > 131_000 && random.nextBoolean() ? random.nextDouble() : null,
                        random.nextBoolean(),
                        Kind.NOT_PLACED))
            .toList();
    Location file = Location.of(temp.resolve("part.parquet"));
    try (RowWriter<Row> writer = new RowWriter<>(TABLE, file)) {
      rows.forEach(writer::write);
    }
    List<Row> read = new ArrayList<>();
    RowReader.forEach(TABLE, file, read::add);
    assertThat(read).isEqualTo(rows);
  }

  @Test
  void csvHasFullPrecisionAndNoExponents() throws IOException {
    assertThat(csv(new Row("012345", 3, 1.0 / 30_000, true, Kind.NOT_PLACED)))
        .isEqualTo(
            "pool_name,jobs,p99_gpus,floored,kind\n"
                + "012345,3,0.000033333333333333335,true,not-placed\n");
    assertThat(CsvWriter.plain(2e7)).isEqualTo("20000000.0");
  }

  @Test
  void csvKeepsFormulasAndSeparatorsAsText() throws IOException {
    assertThat(csv(new Row("=1+1", -1, null, true, Kind.NOT_PLACED))).contains("\n'=1+1,-1,,");
    assertThat(csv(new Row("a,\"b\"", 1, null, true, Kind.NOT_PLACED)))
        .contains("\n\"a,\"\"b\"\"\",1");
    assertThat(csv(new Row("-1+1", 1, null, true, Kind.NOT_PLACED))).contains("\n'-1+1,");
    assertThat(csv(new Row("--set a=gres/gpu=2", 1, null, true, Kind.NOT_PLACED)))
        .contains("\n--set a=gres/gpu=2,");
    assertThat(csv(new Row("--set a|'b'!c", 1, null, true, Kind.NOT_PLACED))).contains("\n'--set");
    assertThat(csv(new Row("--set sum(1)", 1, null, true, Kind.NOT_PLACED))).contains("\n'--set");
    assertThat(csv(new Row("-0.5", 1, null, true, Kind.NOT_PLACED))).contains("\n-0.5,");
    assertThat(csv(new Row("a;=1", 1, null, true, Kind.NOT_PLACED))).contains("\n\"a;=1\",1");
  }

  @Test
  void aNumberThatIsNotOneNeverReachesATable() {
    assertThatThrownBy(() -> csv(new Row("a", 1, Double.NaN, true, Kind.NOT_PLACED)))
        .hasMessageContaining("p99_gpus is NaN");
  }

  @Test
  void sumsStayExactPastSixtyFourBits() {
    ExactSum sum = new ExactSum();
    BigInteger expected = BigInteger.ZERO;
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 1000; i++) {
      long left = random.nextLong(1L << 50);
      long right = random.nextLong(1L << 50);
      sum.addProduct(left, right);
      expected = expected.add(BigInteger.valueOf(left).multiply(BigInteger.valueOf(right)));
    }
    assertThat(sum.over(1)).isEqualTo(expected.doubleValue());
  }
}

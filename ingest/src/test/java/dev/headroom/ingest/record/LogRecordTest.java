package dev.headroom.ingest.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.data.spark.Packer;
import dev.headroom.data.spark.Unpacker;
import dev.headroom.ingest.tables.SkipReason;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LogRecordTest {
  private static final Map<Class<?>, Object> VALUES =
      Map.of(
          long.class,
          7L,
          int.class,
          7,
          boolean.class,
          true,
          String.class,
          "Größe",
          SkipReason.class,
          SkipReason.DUPLICATE);

  static Stream<Field> fields() {
    return Arrays.stream(LogRecord.class.getFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()));
  }

  @ParameterizedTest
  @MethodSource("fields")
  void aFieldSurvivesTheShuffleThoughNoOtherIsSet(Field field) throws IllegalAccessException {
    LogRecord record = new LogRecord();
    field.set(record, VALUES.get(field.getType()));
    Packer out = new Packer();
    record.pack(out);
    Unpacker in = new Unpacker(out.drain());

    assertThat(LogRecord.unpack(in)).usingRecursiveComparison().isEqualTo(record);
    assertThat(in.hasMore()).isFalse();
  }
}

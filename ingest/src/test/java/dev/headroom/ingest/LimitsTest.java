package dev.headroom.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.source.Limits;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class LimitsTest {
  private static final String HEADER = "id,pool,gpus,start,end\n";

  @TempDir Path temp;

  static Stream<Arguments> overALimit() {
    return Stream.of(
        arguments(
            "line 3: the line is longer",
            (Supplier<String>) () -> HEADER + "1,a,1,0,9\n" + "x".repeat(Limits.LINE_BYTES + 1)),
        arguments(
            "line 1: the first line is longer",
            (Supplier<String>) () -> "x".repeat(Limits.LINE_BYTES)),
        arguments(
            "levels of nesting", (Supplier<String>) () -> "[{\"attempts\": " + "[".repeat(100_000)),
        arguments(
            "bytes a record",
            (Supplier<String>) () -> "[{\"attempts\": [" + "1,".repeat(Limits.JSON_RECORD_BYTES)),
        arguments(
            "line 2: the job holds more than the limit",
            (Supplier<String>) () -> HEADER + "1,a,1000001,0,9\n"),
        arguments(
            "limit of 10,000 pools",
            (Supplier<String>)
                () ->
                    IntStream.rangeClosed(0, Limits.POOLS_A_TRACE)
                        .mapToObj(n -> n + ",p" + n + ",1,0,9\n")
                        .collect(Collectors.joining("", HEADER, ""))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("overALimit")
  void aFileOverALimitIsRefusedByName(String message, Supplier<String> text) {
    assertThatThrownBy(() -> Ingested.of(Ingested.save(temp, "log", text.get())))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Test
  void soAreWrappingsWithoutEnd() throws Exception {
    byte[] bytes = (HEADER + "1,a,1,0,9\n").getBytes(UTF_8);
    for (int layer = 0; layer <= Limits.WRAPPINGS; layer++) {
      bytes = Packing.compress("gz", bytes);
    }
    Path file = Ingested.save(temp, "log", bytes);
    assertThatThrownBy(() -> Ingested.of(file)).hasMessageContaining("nested more than 6 deep");
  }
}

package dev.headroom.ingest.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InflatedAheadTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 100, 256 << 10, 1_000_003})
  void everyByteBeforeAFaultArrivesAndThenTheFault(int length) throws IOException {
    byte[] bytes = new byte[length];
    new SplittableRandom(length).nextBytes(bytes);
    IOException cutShort = new EOFException();
    ByteArrayOutputStream read = new ByteArrayOutputStream();

    try (InputStream in =
        new InflatedAhead(
            new SequenceInputStream(
                new ByteArrayInputStream(bytes),
                new InputStream() {
                  @Override
                  public int read() throws IOException {
                    throw cutShort;
                  }
                }))) {
      assertThatThrownBy(() -> in.transferTo(read)).isSameAs(cutShort);
    }
    assertThat(read.toByteArray()).isEqualTo(bytes);
  }
}

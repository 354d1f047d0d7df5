package dev.headroom.ingest.source;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReadAheadInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A compressed file is one task's, so a second thread inflates it while the first parses.
 *
 * <p>The library's stream would take a file that is cut short for one that has ended, and drop the
 * bytes before any other fault. So a fault is kept from it, and thrown where it belongs.
 */
final class InflatedAhead extends ProxyInputStream {
  private static final int BUFFER_BYTES = 256 << 10;

  private final UpToFault inflating;

  InflatedAhead(InputStream inflating) {
    this(new UpToFault(inflating));
  }

  @SuppressWarnings("deprecation") // This constructor is in every Spark's Commons IO.
  private InflatedAhead(UpToFault inflating) {
    super(new ReadAheadInputStream(inflating, BUFFER_BYTES));
    this.inflating = inflating;
  }

  @Override
  protected void afterRead(int bytes) throws IOException {
    if (bytes < 0 && inflating.fault instanceof IOException checked) {
      throw checked;
    }
    if (bytes < 0 && inflating.fault instanceof RuntimeException unchecked) {
      throw unchecked;
    }
  }

  /** Ends at the first fault. */
  private static final class UpToFault extends FilterInputStream {
    private volatile @Nullable Exception fault;

    UpToFault(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
      try {
        return fault == null ? in.read(buffer, offset, length) : -1;
      } catch (IOException | RuntimeException e) {
        fault = e;
        return -1;
      }
    }
  }
}

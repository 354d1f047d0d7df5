package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.pool.PoolRow;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A file system that only the driver's settings name, and whose reads fail when they are told to.
 */
@Tag("walkthrough")
class RemoteFaultTest {
  private static final String SETTING = "spark.hadoop.fs.flaky.impl";
  private static final AtomicInteger OPENED = new AtomicInteger();
  private static volatile IntPredicate failsAtOpening;

  public static final class FlakyFileSystem extends FilterFileSystem {
    @Override
    public void initialize(URI address, Configuration settings) throws IOException {
      fs = FileSystem.getLocal(settings).getRaw();
    }

    @Override
    public URI getUri() {
      return URI.create("flaky:///");
    }

    @Override
    public org.apache.hadoop.fs.Path makeQualified(org.apache.hadoop.fs.Path path) {
      return path;
    }

    @Override
    public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
      return fs.getFileStatus(new org.apache.hadoop.fs.Path(path.toUri().getPath()));
    }

    @Override
    public FSDataInputStream open(org.apache.hadoop.fs.Path path) throws IOException {
      FSDataInputStream in = fs.open(new org.apache.hadoop.fs.Path(path.toUri().getPath()));
      boolean fails = failsAtOpening.test(OPENED.incrementAndGet());
      return !fails
          ? in
          : new FSDataInputStream(
              new FSInputStream() {
                @Override
                public int read() throws IOException {
                  throw new IOException("Connection reset");
                }

                @Override
                public void seek(long position) {}

                @Override
                public long getPos() {
                  return 0;
                }

                @Override
                public boolean seekToNewSource(long position) {
                  return false;
                }
              });
    }
  }

  @TempDir Path temp;

  @BeforeEach
  void register() {
    System.setProperty(SETTING, FlakyFileSystem.class.getName());
    OPENED.set(0);
  }

  @AfterEach
  void forget() {
    System.clearProperty(SETTING);
  }

  private Cli measure(String name) {
    return Cli.run(
        temp.resolve("out"),
        "measure",
        "flaky://" + Cli.ROOT.resolve("ingest/src/test/resources").resolve(name));
  }

  @ParameterizedTest
  @CsvSource({
    "samples/table.csv, 1",
    "samples/table.csv, 2",
    "parquet/pandas.parquet, 3",
    "parquet/pandas.parquet, 5",
    "parquet/pandas.parquet, 4"
  })
  void aPassingFaultIsTriedAgain(String name, int opening) throws IOException {
    failsAtOpening = count -> count == opening;
    assertThat(measure(name).expect(0).rows(PoolRow.TABLE)).hasSize(2);
    assertThat(OPENED.get()).isGreaterThan(opening);
  }

  @Test
  void aLastingFaultIsNotCalledDamage() {
    failsAtOpening = count -> count > 1;
    assertThat(measure("samples/table.csv").expect(1).err())
        .contains("could not be read", "Connection reset")
        .doesNotContain("damaged");
  }
}

package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.place.View;
import dev.headroom.cli.command.Headroom;
import dev.headroom.cli.command.Session;
import dev.headroom.cli.terminal.TerminalProgress;
import dev.headroom.data.io.Location;
import dev.headroom.data.io.Sha256;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.table.Table;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** One command, run in this process on a real Spark that all tests share. */
record Cli(int status, String out, String err, Path folder) {
  static final Path ROOT = Path.of(System.getProperty("headroom.root"));

  private static final SparkLauncher SPARK = new SparkLauncher(cancelWork -> {});
  private static JavaSparkContext context;

  /** Adds {@code --out}, unless the folder is null. */
  static Cli run(Path folder, Object... arguments) {
    return run(Map.of(), folder, arguments);
  }

  /** The settings serve as Spark's, and as the environment. */
  static Cli run(Map<String, String> settings, Path folder, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    PrintWriter errors = new PrintWriter(err, true);
    SparkConf conf = SPARK.settings();
    settings.forEach(conf::set);
    Session session =
        new Session(
            new PrintWriter(out, true),
            errors,
            new TerminalProgress(errors, false),
            new Cluster(Cli::context, () -> conf),
            Optional::empty,
            () -> false,
            () -> false,
            settings);
    Stream<Object> all =
        Stream.concat(
            Arrays.stream(arguments), folder == null ? Stream.empty() : Stream.of("--out", folder));
    int status = Headroom.execute(session, all.map(String::valueOf).toArray(String[]::new));
    return new Cli(status, out.toString(), err.toString(), folder);
  }

  /** A command line without quoted words, and then some files. */
  static Cli ok(Path folder, String line, Object... more) {
    return run(folder, words(line, more)).expect(0);
  }

  static Object[] words(String line, Object... more) {
    return Stream.concat(Arrays.stream(line.split(" ")), Arrays.stream(more)).toArray();
  }

  /** The words that a shell makes of a command line. */
  static Object[] asTyped(String line) throws IOException {
    return new ProcessBuilder("sh", "-c", "printf '%s\\n' " + line)
        .start()
        .inputReader(UTF_8)
        .lines()
        .toArray();
  }

  /** A log of other people's, which the project does not hold. The test is skipped without it. */
  static Path realData(String name) {
    String folder = System.getenv("HEADROOM_REAL_DATA");
    Path file =
        (folder == null ? ROOT.resolveSibling("shared").resolve("data") : Path.of(folder))
            .resolve(name);
    assumeTrue(Files.exists(file), name + " is not in the folder that HEADROOM_REAL_DATA names");
    return file;
  }

  /** Every file under a folder, with its digest. */
  static Map<String, String> digests(Path folder) throws IOException {
    Map<String, String> digests = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        digests.put(folder.relativize(file).toString(), Sha256.of(Location.of(file)));
      }
    }
    return digests;
  }

  static synchronized JavaSparkContext context() {
    if (context == null) {
      context = SPARK.start();
    }
    return context;
  }

  Cli expect(int expected) {
    assertThat(status).as(err).isEqualTo(expected);
    assertThat(err).doesNotContain("\tat ");
    return this;
  }

  /** Standard output with its lines joined, so that a sentence is found wherever it was wrapped. */
  String prose() {
    return out.replaceAll("\\s+", " ");
  }

  <R extends Record> List<R> rows(Table<R> table) throws IOException {
    try (OutputFolder opened = OutputFolder.open(Location.of(folder))) {
      return opened.read(table);
    }
  }

  PlacementRow placement(String pool, View view) throws IOException {
    return rows(PlacementRow.TABLE).stream()
        .filter(row -> row.pool().equals(pool) && row.view() == view)
        .findFirst()
        .orElseThrow();
  }

  String file(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }
}

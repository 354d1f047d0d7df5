package dev.headroom.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.data.io.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A process that a test starts, with all that it prints in a file. Closing it ends it and its
 * children.
 */
record Child(Process process, Path log) implements AutoCloseable {
  static final Path ROOT = Path.of(System.getProperty("headroom.root"));
  static final Path HOME = ROOT.resolve("distribution/target/home");

  static Child start(Path folder, Map<String, String> environment, List<?> command)
      throws IOException {
    Path log = Files.createTempFile(folder, "child", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command.stream().map(String::valueOf).toList())
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().putAll(environment);
    builder
        .environment()
        .putAll(
            Map.of("SPARK_LOCAL_IP", "127.0.0.1", "JAVA_HOME", System.getProperty("java.home")));
    return new Child(builder.start(), log);
  }

  /** The start of a command line that runs a class of Spark's deploy package. */
  static List<Object> sparkClass(String main, String classPath, String... javaOptions) {
    List<Object> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xmx1g",
                "-cp",
                classPath));
    command.addAll(List.of(javaOptions));
    Stream.of("java.lang", "java.lang.invoke", "java.nio", "java.net", "java.util", "sun.nio.ch")
        .forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.add("org.apache.spark.deploy." + main);
    return command;
  }

  /** A seeded table of jobs in two pools, of which one is large enough to place. */
  static void saveLog(Path file) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    Files.write(
        file,
        Stream.concat(
                Stream.of("job_id,pool,gpus,submit_time,start_time,end_time"),
                IntStream.range(0, 3_000)
                    .mapToObj(
                        job ->
                            job
                                + ","
                                + (job % 50 == 0 ? "small" : "main")
                                + ","
                                + (1 << random.nextInt(3))
                                + ","
                                + 100 * job
                                + ","
                                + (100 * job + 7)
                                + ","
                                + (100 * job + random.nextInt(1_500))))
            .toList());
  }

  static Map<String, String> tables(Path out) throws IOException {
    return tables(Location.of(out));
  }

  static Map<String, String> tables(Location out) throws IOException {
    Map<String, String> tables = new TreeMap<>();
    for (Location table : out.resolve("csv").children()) {
      try (InputStream in = table.open()) {
        tables.put(table.name(), new String(in.readAllBytes(), UTF_8));
      }
    }
    return tables;
  }

  /** The blocks of code in one language on a page of the manual. */
  static List<String> codeBlocks(String page, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(ROOT.resolve("docs").resolve(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  String printed() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  Child await(String text) throws IOException, InterruptedException {
    for (boolean alive = true; !printed().contains(text); alive = process.isAlive()) {
      assertThat(alive).as("It ended without '%s':%n%s", text, printed()).isTrue();
      Thread.sleep(20);
    }
    return this;
  }

  /** Waits for the end, and gives what was printed. */
  String expect(int status) throws IOException, InterruptedException {
    try (Child ending = this) {
      int actual = ending.process.waitFor();
      assertThat(actual).as(printed()).isEqualTo(status);
      return printed();
    }
  }

  @Override
  public void close() throws InterruptedException {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().waitFor();
    children.forEach(ProcessHandle::destroyForcibly);
  }
}

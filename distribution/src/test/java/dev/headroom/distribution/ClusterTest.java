package dev.headroom.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A standalone master and two workers on loopback, in the oldest Spark and in the newest. */
@Tag("cluster")
@Timeout(600)
class ClusterTest {
  /** Each process finds its own working folder here, so the executors cannot see the driver's. */
  private static final String ON_THE_DRIVER_ALONE = "/proc/self/cwd/";

  @TempDir Path temp;
  private final List<Child> started = new ArrayList<>();
  private Path sparkHome;
  private String scala;

  @AfterEach
  void stop() throws InterruptedException {
    for (Child child : started) {
      child.close();
    }
  }

  private Child spark(String main, Object... arguments) throws IOException {
    List<Object> command =
        Child.sparkClass(
            main,
            sparkHome.resolve("jars")
                + "/*"
                + (main.equals("SparkSubmit")
                    ? File.pathSeparator + temp.resolve("driver-conf")
                    : ""),
            "-Dspark.master.rest.enabled=false");
    command.addAll(List.of(arguments));
    started.add(
        Child.start(
            temp,
            Map.of(
                "SPARK_HOME",
                sparkHome.toString(),
                "SPARK_SCALA_VERSION",
                scala,
                "SPARK_LOCAL_DIRS",
                temp.resolve(
                        "scratch-"
                            + (main.endsWith("Worker")
                                ? ((Path) arguments[arguments.length - 1]).getFileName()
                                : "other"))
                    .toString()),
            command));
    return started.get(started.size() - 1);
  }

  private Child submit(String master, List<String> options, Object... arguments)
      throws IOException {
    List<Object> line =
        new ArrayList<>(
            List.of(
                "--master",
                master,
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.driver.host=127.0.0.1",
                "--executor-memory",
                "600m"));
    line.addAll(options);
    line.add(Child.HOME.resolve("headroom.jar"));
    line.addAll(List.of(arguments));
    return spark("SparkSubmit", line.toArray());
  }

  private Child run(String master, String input, Object out) throws IOException {
    return submit(
        master,
        List.of(
            "--conf",
            "spark.headroom.partitions=3",
            "--conf",
            "spark.serializer=org.apache.spark.serializer.KryoSerializer",
            "--conf",
            "spark.headroom.splitBytes=4000"),
        "run",
        input,
        "--seeds",
        "4",
        "--out",
        out);
  }

  @ParameterizedTest
  @CsvSource({"cli/target/oldest-spark, 2.12", "distribution/target/home, 2.13"})
  void aRunThatLosesAnExecutorGivesTheTablesOfLocalMode(String spark, String scalaVersion)
      throws Exception {
    scala = scalaVersion;
    sparkHome = Files.createDirectory(temp.resolve("spark"));
    Files.createSymbolicLink(sparkHome.resolve("jars"), Child.ROOT.resolve(spark).resolve("jars"));
    Files.createFile(sparkHome.resolve("RELEASE"));
    Child.saveLog(temp.resolve("jobs.csv"));
    String input = ON_THE_DRIVER_ALONE + "jobs.csv";
    run("local[2]", input, temp.resolve("local")).expect(0);

    Child master =
        spark("master.Master", "--host", "127.0.0.1", "--port", "0", "--webui-port", "0")
            .await("I have been elected leader");
    String address =
        Pattern.compile("spark://127.0.0.1:\\d+")
            .matcher(master.printed())
            .results()
            .findFirst()
            .orElseThrow()
            .group();
    List<Child> workers = new ArrayList<>();
    for (String name : List.of("one", "two")) {
      workers.add(
          spark(
              "worker.Worker",
              address,
              "--host",
              "127.0.0.1",
              "--webui-port",
              "0",
              "--cores",
              "1",
              "--memory",
              "1g",
              "--work-dir",
              temp.resolve(name)));
    }
    for (Child worker : workers) {
      worker.await("Successfully registered with master");
    }

    Child driver = run(address, input, temp.resolve("cluster"));
    // The first executor dies with the output of reading tasks that others still need.
    while (!hasShuffleFiles(temp.resolve("scratch-one"))) {
      assertThat(driver.process().isAlive()).as(driver.printed()).isTrue();
      Thread.sleep(20);
    }
    assertThat(workers.get(0).process().children())
        .singleElement()
        .matches(ProcessHandle::destroyForcibly);
    assertThat(driver.printed()).doesNotContain("Measuring");
    driver.await("Simulating each pool");
    assertThat(workers.get(1).process().children())
        .singleElement()
        .matches(ProcessHandle::destroyForcibly);
    driver.expect(0);
    assertThat(Files.readString(temp.resolve("cluster/headroom-spark.log")))
        .contains("Lost executor");
    assertThat(Child.tables(temp.resolve("cluster")))
        .containsKey("placements.csv")
        .isEqualTo(Child.tables(temp.resolve("local")));

    assertThat(run(address, input, ON_THE_DRIVER_ALONE + "hidden").expect(2))
        .contains("The executors cannot reach the output folder");

    assertExecutorsGetTheDriversSiteSettingsAndPolicies(address);
    assertThat(adviceOnTheSample(address, "advised"))
        .contains("MaxTRESPerUser")
        .isEqualTo(adviceOnTheSample("local[2]", "advised-locally"));
  }

  private String adviceOnTheSample(String master, String folder) throws Exception {
    submit(
            master,
            List.of(),
            "advise",
            "--pool",
            "cluster",
            "--budget",
            "60",
            "--out",
            temp.resolve(folder))
        .expect(0);
    return Child.tables(temp.resolve(folder)).get("advice.csv");
  }

  private void assertExecutorsGetTheDriversSiteSettingsAndPolicies(String address)
      throws Exception {
    Files.writeString(
        temp.resolve("Patient.java"), Child.codeBlocks("schedulers.md", "java").get(0));
    Files.createSymbolicLink(temp.resolve("headroom.jar"), Child.HOME.resolve("headroom.jar"));
    Child.start(
            temp,
            Map.of(),
            List.of(
                "bash",
                "-ec",
                "PATH=$JAVA_HOME/bin:$PATH; " + Child.codeBlocks("schedulers.md", "sh").get(0)))
        .expect(0);
    // Only the driver's site file says where viewfs://site leads.
    Files.writeString(
        Files.createDirectory(temp.resolve("driver-conf")).resolve("core-site.xml"),
        "<configuration><property><name>fs.viewfs.mounttable.site.link./logs</name><value>"
            + temp.toUri()
            + "</value></property></configuration>");
    submit(
            address,
            List.of(),
            "replay",
            "viewfs://site/logs/jobs.csv",
            "--policy-jar",
            ON_THE_DRIVER_ALONE + "patient.jar",
            "--policy",
            "patient:hours=0",
            "--out",
            temp.resolve("mounted"))
        .expect(0);
    assertThat(Child.tables(temp.resolve("mounted")))
        .containsEntry("pools.csv", Child.tables(temp.resolve("local")).get("pools.csv"));
    assertThat(replayed("mounted", "patient:hours=0"))
        .as("with no patience, the example is fcfs")
        .isNotEmpty()
        .isEqualTo(replayed("local", "fcfs"));
  }

  private List<String> replayed(String folder, String policy) throws IOException {
    return Child.tables(temp.resolve(folder))
        .get("replay.csv")
        .lines()
        .filter(row -> row.contains("," + policy + ","))
        .map(row -> row.replace(policy, ""))
        .toList();
  }

  private static boolean hasShuffleFiles(Path scratch) {
    try (Stream<Path> files = Files.walk(scratch)) {
      return files
              .filter(file -> file.getFileName().toString().matches("shuffle_.*\\.index"))
              .count()
          > 1;
    } catch (IOException | UncheckedIOException notThereYetOrJustRenamed) {
      return false;
    }
  }
}

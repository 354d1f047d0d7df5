package dev.headroom.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The archive, unpacked into a folder with a space in its name, and run through its launcher. */
@Tag("cluster")
@Timeout(600)
class ArchiveTest {
  @TempDir static Path temp;
  private static Path launcher;
  private static Map<String, String> expected;

  @BeforeAll
  static void unpack() throws Exception {
    Path folder = Files.createDirectory(temp.resolve("my tools"));
    File archive =
        Child.HOME.getParent().toFile().listFiles(file -> file.getName().endsWith(".tar.gz"))[0];
    Child.start(
            temp, Map.of(), List.of("tar", "-xzf", archive, "-C", folder, "--strip-components=1"))
        .expect(0);
    launcher = folder.resolve("headroom");
    Child.saveLog(temp.resolve("jobs.csv"));
    assertThat(run("whole").expect(0)).contains("would not starve");
    expected = Child.tables(temp.resolve("whole"));
  }

  private static Child run(String out) throws IOException {
    return Child.start(
        temp, Map.of(), List.of(launcher, "run", "jobs.csv", "--seeds", "2", "--out", out));
  }

  @Test
  void aKilledRunKeepsItsFinishedStagesAndTheNextCarriesOn() throws Exception {
    for (String moment : List.of("Reading", "Measuring", "Simulating each pool")) {
      run("killed").await(moment).close();
    }
    assertThat(Child.tables(temp.resolve("killed")))
        .containsEntry("pools.csv", expected.get("pools.csv"));
    assertThat(run("killed").expect(0)).contains("Reusing ingest", "Reusing measure");
    assertThat(Child.tables(temp.resolve("killed"))).isEqualTo(expected);
  }

  @Test
  void aSecondRunIntoTheSameFolderIsRefusedAndHarmsNothing() throws Exception {
    try (Child first = run("twice").await("Reading")) {
      Child.start(temp, Map.of(), List.of("bash", "-c", "kill -STOP " + first.process().pid()))
          .expect(0);
      assertThat(run("twice").expect(2)).contains("another Headroom run");
      Child.start(temp, Map.of(), List.of("bash", "-c", "kill -CONT " + first.process().pid()))
          .expect(0);
      first.expect(0);
    }
    assertThat(Child.tables(temp.resolve("twice"))).isEqualTo(expected);
  }

  @Test
  void aRunThatCannotWriteSaysSoAndKeepsTheLastGoodOutput() throws Exception {
    run("full").expect(0);
    // No file may pass 2 MB, and the schedule of these 24 replays does.
    List<Object> limited =
        List.of(
            "bash",
            "-c",
            "ulimit -f 2000; exec \"$@\"",
            "bash",
            launcher,
            "replay",
            "--schedule-csv",
            "--capacity-scale",
            "1,2,3,4,5,6",
            "--out",
            "full");
    assertThat(Child.start(temp, Map.of(), limited).expect(1))
        .contains("cannot write", "The last good output is kept")
        .doesNotContain("\tat ");
    assertThat(Child.tables(temp.resolve("full"))).isEqualTo(expected);
    assertThat(run("full").expect(0)).contains("Reusing export");
  }

  @ParameterizedTest
  @CsvSource({"INT, Reading, 130", "TERM, Measuring, 143", "INT, Simulating, 130"})
  void aSignalStopsTheRunQuietly(String signal, String moment, int status) throws Exception {
    String out = "stopped-" + moment;
    // A process that was started in the background inherits an ignored SIGINT.
    Child running =
        Child.start(
                temp,
                Map.of(),
                List.of("env", "--default-signal=INT", launcher, "run", "jobs.csv", "--out", out))
            .await(moment);
    Child.start(
            temp,
            Map.of(),
            List.of("bash", "-c", "kill -" + signal + " " + running.process().pid()))
        .expect(0);
    assertThat(running.expect(status))
        .endsWith("the same command carries on from it.\n")
        .doesNotContain("Exception", "Error", "\tat ");
  }

  @Test
  void aTaskThatRunsOutOfHeapEndsInOnePlainMessage() throws Exception {
    Files.write(
        temp.resolve("many.csv"),
        Stream.concat(
                Stream.of("id,gpus,start,duration"),
                IntStream.range(0, 4_000_000).mapToObj(job -> "one-id,1," + job + ",1"))
            .toList());
    assertThat(
            Child.start(
                    temp,
                    Map.of("JAVA_OPTS", "-Xmx520m"),
                    List.of(launcher, "measure", "many.csv", "--out", "many"))
                .expect(1)
                .lines()
                .skip(1))
        .singleElement()
        .asString()
        .startsWith("Error: out of memory.");
  }

  @Test
  void aHeapTooSmallForSparkEndsInOnePlainMessage() throws Exception {
    assertThat(
            Child.start(
                    temp,
                    Map.of("JAVA_OPTS", "-Xmx256m"),
                    List.of(launcher, "measure", "jobs.csv", "--out", "small-heap"))
                .expect(1))
        .contains("JAVA_OPTS")
        .doesNotContain("Exception", "\tat ");
  }

  @Test
  void insideAClusterTheContextStartsEvenIfEveryStageIsReused() throws Exception {
    Path events = Files.createDirectory(temp.resolve("events"));
    String settings =
        "-Dspark.submit.deployMode=cluster -Dspark.eventLog.enabled=true -Dspark.eventLog.dir="
            + events;
    assertThat(
            Child.start(
                    temp,
                    Map.of("JAVA_OPTS", settings),
                    List.of(launcher, "ingest", "--out", "whole"))
                .expect(0))
        .contains("Reusing ingest");
    assertThat(events).isNotEmptyDirectory();
  }

  @Test
  void everyBundledJarHasItsLicenceInsideOrBesideIt() throws IOException {
    Path licences = launcher.resolveSibling("licenses");
    String list = Files.readString(licences.resolve("README.md"));
    List<String> listed =
        Pattern.compile("`([a-z]+\\.[\\w.-]+)`")
            .matcher(list)
            .results()
            .map(name -> name.group(1))
            .toList();
    for (File jar : launcher.resolveSibling("jars").toFile().listFiles()) {
      try (ZipFile zip = new ZipFile(jar)) {
        assertThat(
                zip.stream()
                        .anyMatch(
                            entry ->
                                entry
                                    .getName()
                                    .matches("(?i)(.*/)?licen[sc]e[\\w.-]*(?<!\\.class)"))
                    || listed.stream().anyMatch(jar.getName()::startsWith))
            .as(jar.getName())
            .isTrue();
      }
    }
    try (ZipFile application = new ZipFile(launcher.resolveSibling("headroom.jar").toFile())) {
      assertThat(application.getEntry("META-INF/headroom/LICENSE")).isNotNull();
      assertThat(
              Pattern.compile("\\| (BSD-\\S+|MIT|EPL\\S+|Unicode-\\S+) \\|")
                  .matcher(list)
                  .results()
                  .map(name -> name.group(1) + ".txt"))
          .isNotEmpty()
          .allSatisfy(
              text -> {
                assertThat(licences.resolve(text)).isNotEmptyFile();
                assertThat(application.getEntry("META-INF/headroom/licenses/" + text)).isNotNull();
              });
    }
  }
}

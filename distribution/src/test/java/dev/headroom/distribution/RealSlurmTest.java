package dev.headroom.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs a minute of jobs on a real Slurm, and then the two commands of docs/slurm.md. */
@Tag("cluster")
@Timeout(900)
class RealSlurmTest {
  private static final List<String> NAMESPACES =
      List.of("unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc");
  private static final int JOBS = 110;

  /** Every job's time limit reaches into it, so none starts before it has ended. */
  private static final String RESERVE =
      "scontrol create reservation ReservationName=upgrade Nodes=ALL Users=daemon Flags=MAINT"
          + " StartTime=now+5 EndTime=now+30";

  @TempDir Path temp;

  private record Submitted(int gpus, int seconds, int limitMinutes, String account) {
    String command() {
      return "sbatch --quiet --output=/dev/null --partition=%s --gpus=%d --nodes=%d --time=%d --account=%s --wrap 'sleep %d'; sleep 0.4"
          .formatted(
              gpus == 2 ? "narrow" : "train", gpus, (gpus + 7) / 8, limitMinutes, account, seconds);
    }
  }

  @Test
  void theDocumentedCommandsGiveAVerdictOnWhatWasSubmitted() throws Exception {
    assumeTrue(
        System.getProperty("user.name").equals("root"),
        "Only root can start a Slurm in a network namespace");
    assumeTrue(
        succeeds(List.of("which", "slurmctld", "slurmd", "slurmdbd", "munged", "mariadbd", "ip")),
        "Slurm or MariaDB is not installed; .ci/run installs them");
    assumeTrue(
        succeeds(Stream.concat(NAMESPACES.stream(), Stream.of("true")).toList()),
        "This machine allows no new namespaces");
    SplittableRandom random = new SplittableRandom(1);
    List<Submitted> jobs =
        IntStream.range(0, JOBS)
            .mapToObj(
                job ->
                    new Submitted(
                        job % 40 == 30 ? 24 : 1 << random.nextInt(3),
                        1 + random.nextInt(6),
                        1 + random.nextInt(3),
                        "team" + job % 3))
            .toList();
    List<String> blocks = Child.codeBlocks("slurm.md", "sh");

    Files.copy(
        Child.ROOT.resolve("headroom-collect"),
        temp.resolve("headroom-collect"),
        StandardCopyOption.COPY_ATTRIBUTES);
    runOnSlurm(jobs, blocks.get(0) + "./headroom-collect --anonymize shared");

    assertThat(withLauncher(blocks.get(1)).replaceAll("\\s+", " "))
        .contains(
            "110 jobs in 1 pool",
            "Read with the site's nodes, QOS limits, reservations, account limits, history of"
                + " drained nodes, partitions and settings.",
            "Why jobs waited in narrow+train",
            "at the limit of 6 running jobs for each user (QOS normal)")
        .doesNotContain("Warning", "passed");
    List<String> causes =
        Files.readAllLines(temp.resolve("headroom-out/csv/wait_causes.csv")).stream()
            .filter(line -> line.contains(",band,"))
            .toList();
    assertThat(causes).anyMatch(line -> line.contains(",downtime,reservation upgrade on "));
    Map<String, Double> shares =
        rows("wait_causes").stream()
            .filter(row -> row.get("group").equals("all"))
            .collect(
                Collectors.groupingBy(
                    row -> row.get("cause"),
                    Collectors.summingDouble(row -> Double.parseDouble(row.get("wait_s")))));
    assertThat(shares.get("limit") + shares.get("downtime"))
        .isGreaterThan(2 * shares.getOrDefault("unexplained", 0.0));
    assertThat(rows("pools"))
        .singleElement()
        .satisfies(
            pool ->
                assertThat(pool)
                    .containsEntry("pool", "narrow+train")
                    .containsEntry("capacity_gpus", "32.0")
                    .containsEntry("max_job_gpus", "24.0"));

    assertThat(rows("waits"))
        .filteredOn(row -> row.get("by").equals("account"))
        .extracting(row -> row.get("group") + " " + row.get("jobs"))
        .containsExactlyInAnyOrder("team0 37", "team1 37", "team2 36");
    assertThat(rows("verdicts"))
        .isNotEmpty()
        .noneMatch(row -> row.get("verdict").equals("not-placed"));

    shell(List.of("./headroom", "waits", "shared", "--out", "shared-out"));
    assertThat(
            Files.readAllLines(temp.resolve("shared-out/csv/wait_causes.csv")).stream()
                .filter(line -> line.contains(",band,")))
        .containsExactlyElementsOf(
            causes.stream().map(line -> line.replace("upgrade", "reservation1")).toList());
    assertThat(temp.resolve("shared/sacct.txt")).content().doesNotContain("team");
  }

  private void runOnSlurm(List<Submitted> jobs, String afterwards) throws Exception {
    String await =
        "until [[ $(sacct -a -X -n -S now-1hour -o State | grep -c COMPLETED) == "
            + JOBS
            + " ]]; do sleep 1; done";
    Files.write(
        temp.resolve("work.sh"),
        Stream.of(
                Stream.of(RESERVE),
                jobs.stream().map(Submitted::command),
                Stream.of(await, afterwards))
            .flatMap(lines -> lines)
            .toList());
    Path script = Child.ROOT.resolve("distribution/src/test/resources/small-slurm.sh");
    shell(
        Stream.concat(NAMESPACES.stream(), Stream.of("bash", script.toString(), "work.sh"))
            .toList());
  }

  private String withLauncher(String command) throws Exception {
    Files.copy(
        Child.ROOT.resolve("headroom"),
        temp.resolve("headroom"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Files.createSymbolicLink(temp.resolve("headroom.jar"), Child.HOME.resolve("headroom.jar"));
    Files.createSymbolicLink(temp.resolve("jars"), Child.HOME.resolve("jars"));
    // An archive of classes would take longer to make than it saves here.
    Files.createFile(temp.resolve("classes.jsa"));
    return shell(List.of("bash", "-c", command));
  }

  private boolean succeeds(List<String> command) throws Exception {
    return Child.start(temp, Map.of(), command).process().waitFor() == 0;
  }

  private String shell(List<String> command) throws Exception {
    return Child.start(temp, Map.of(), command).expect(0);
  }

  /** No cell of these tables holds a comma. */
  private List<Map<String, String>> rows(String table) throws IOException {
    List<String[]> lines =
        Files.readAllLines(temp.resolve("headroom-out/csv/" + table + ".csv")).stream()
            .map(line -> line.split(",", -1))
            .toList();
    return lines.stream()
        .skip(1)
        .map(
            cells ->
                IntStream.range(0, cells.length)
                    .boxed()
                    .collect(
                        Collectors.toMap(column -> lines.get(0)[column], column -> cells[column])))
        .toList();
  }
}

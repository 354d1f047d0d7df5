package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.View;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/slurm.md, on an export with the columns that its sacct command asks for. */
@Tag("walkthrough")
class SlurmGuideTest {
  private static final LocalDateTime WINDOW = LocalDateTime.of(2025, 1, 1, 0, 0);

  @TempDir Path temp;

  private static String time(long seconds) {
    return WINDOW.plusSeconds(seconds).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
  }

  private static String line(
      List<String> columns, int id, String partition, int gpus, long submit, long duration) {
    boolean ran = duration > 0;
    Map<String, Object> cells =
        new HashMap<>(
            Map.of(
                "Cluster",
                "north",
                "JobID",
                id,
                "Partition",
                partition,
                "Account",
                "lab",
                "User",
                "u" + id % 9,
                "Suspended",
                "00:00:00",
                "TimelimitRaw",
                100_000,
                "NCPUS",
                8,
                "JobIDRaw",
                id,
                "QOS",
                "normal"));
    cells.putAll(
        Map.of(
            "Submit",
            time(submit),
            "Eligible",
            time(submit),
            "Start",
            ran ? time(submit + 5) : "Unknown",
            "End",
            ran ? time(submit + 5 + duration) : "Unknown",
            "ElapsedRaw",
            duration,
            "State",
            ran ? "COMPLETED" : "PENDING",
            "ReqTRES",
            "cpu=8,gres/gpu=" + gpus,
            "AllocTRES",
            ran ? "cpu=8,gres/gpu=" + gpus : "",
            "NodeList",
            ran ? "g[01-08]" : "None assigned"));
    return columns.stream()
        .map(column -> cells.get(column).toString())
        .collect(Collectors.joining("|"));
  }

  @Test
  void anAdministratorGetsFromTheExportToAVerdict() throws IOException {
    String guide = Files.readString(Cli.ROOT.resolve("docs/slurm.md"));
    List<String> columns = List.of(guide.split("-o ")[1].split("\\s")[0].split(","));
    SplittableRandom random = new SplittableRandom(1);
    List<String> lines =
        new ArrayList<>(
            List.of(
                String.join("|", columns),
                line(columns, 1, "gpu", 1, -40 * 86_400, 41 * 86_400),
                line(columns, 2, "gpu", 60, 5_000, 0)));
    for (int id = 3; id < 4_000; id++) {
      lines.add(
          line(
              columns,
              id,
              id % 3 == 0 ? "gpu-long" : "gpu",
              1 << random.nextInt(3),
              300L * id,
              1 + (long) (3_600 * random.nextExponential())));
    }
    Path export = Files.write(temp.resolve("sacct.txt"), lines);
    Files.writeString(
        temp.resolve("slurm-config.txt"), "SchedulerParameters     = bf_window=600\n");
    Files.writeString(temp.resolve("pools.csv"), guide.split("```csv\n")[1].split("```")[0]);
    Path out = temp.resolve("out");

    assertThat(Cli.ok(out, "measure", export).prose())
        .contains(
            "are averaged inside it: --from 2025-01-01T",
            "It shares nodes with gpu-long",
            "A job of 60 GPUs queued and never ran, though it waited");

    Object[] second =
        guide
            .lines()
            .filter(line -> line.startsWith("./headroom run") && line.contains("--job-size"))
            .flatMap(line -> Arrays.stream(line.split(" ")).skip(1))
            .map(word -> Files.exists(temp.resolve(word)) ? temp.resolve(word) : word)
            .toArray();
    Cli run =
        Cli.run(out, Stream.concat(Arrays.stream(second), Stream.of("--details")).toArray())
            .expect(0);
    assertThat(run.placement("a100", View.BUSY).verdict()).isEqualTo(Verdict.PAST);
    assertThat(run.prose())
        .contains(
            "a100: Under srpt, a new job (60 GPUs) is past the boundary",
            "a stated capacity of 64 GPUs",
            "Under slurm, the one pool that was placed is at risk",
            "a100: Replayed under slurm, its jobs miss their recorded waits by a factor of",
            "The window of slurm (Slurm's bf_window) is 10.0 h",
            "a100: Large jobs are starving: 1 of 1")
        .doesNotContain("shares nodes", "export's window");

    String next = run.out().split("Next, the wait by size of job: headroom ")[1].strip();
    assertThat(Cli.ok(null, next.replace(" --map", "")).prose())
        .contains("The window of slurm (Slurm's bf_window) is 10.0 h");
  }
}

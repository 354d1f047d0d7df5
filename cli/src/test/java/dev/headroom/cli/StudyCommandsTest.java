package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.bridge.study.grade.GradeRow;
import dev.headroom.bridge.study.run.BoundaryRow;
import dev.headroom.bridge.study.run.ClassRow;
import dev.headroom.bridge.study.run.ProbeRow;
import dev.headroom.bridge.study.run.RunRow;
import dev.headroom.data.io.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("walkthrough")
class StudyCommandsTest {
  private static final String SPEC =
      """
      workload: {gpus: 8, needs: [1], load: 0.5, frequency: 0.02, large_need: 2}
      horizons: [5000, 10000]
      expect:
        - {figure: utilization, between: [0.45, 0.55]}
      """;

  @TempDir Path temp;

  private Path spec(String text) throws IOException {
    return Files.writeString(temp.resolve("mine.yaml"), text);
  }

  @Test
  void aWrongExpectationExitsWithThreeAndKeepsItsTables() throws IOException {
    Cli run =
        Cli.run(temp.resolve("out"), "sweep", spec(SPEC + "  - {figure: alpha, at_least: 0.5}\n"))
            .expect(3);
    assertThat(run.rows(GradeRow.EXPECTATIONS))
        .extracting(GradeRow::grade)
        .containsExactly("PASS", "FAIL");
    assertThat(
            List.of(
                run.rows(BoundaryRow.TABLE),
                run.rows(ProbeRow.TABLE),
                run.rows(ClassRow.TABLE),
                run.rows(RunRow.TABLE)))
        .extracting(List::size)
        .containsExactly(1, 1, 2 * 2, 2 * 8);
  }

  @Test
  void aSealedSpecIsSweptOnlyWhileItIsUnchanged() throws IOException {
    Path out = temp.resolve("out");
    Cli.ok(out, "seal", spec(SPEC));
    assertThat(Cli.ok(out, "sweep", spec(SPEC)).file("manifest.json"))
        .contains(Sha256.of(SPEC.getBytes(UTF_8)), "sealed_at");
    Path changed = spec(SPEC.replace("0.55", "0.95"));
    for (String command : List.of("sweep", "seal")) {
      assertThat(Cli.run(out, command, changed).expect(2).err())
          .contains("has changed since it was sealed");
    }
  }

  @Test
  void aSpecCannotBeSealedOnceItsResultsExist() throws IOException {
    Cli.ok(temp.resolve("out"), "sweep", spec(SPEC));
    assertThat(Cli.run(temp.resolve("out"), "seal", spec(SPEC + "# Tuned.\n")).expect(2).err())
        .contains("already holds results");
    assertThat(temp.resolve("mine.yaml.seal")).doesNotExist();
  }

  @Test
  void aQuickPartOfThePublishedResultsIsReproduced() throws IOException {
    Cli run =
        Cli.ok(temp.resolve("out"), "reproduce --study flow-balance,band-filling,easy-health");
    assertThat(run.file("csv/reproduce.csv"))
        .startsWith("study,figure,published,ours,tolerance,grade\n");
    assertThat(run.out()).endsWith("15 PASS, 0 FAIL, 90 NOT RUN, 2 RETRACTED.\n");
  }

  @Test
  void aWholeLogThatIsNotThePublishedOneFailsItsFigures() throws IOException {
    Path log =
        Files.write(
            temp.resolve("pai_job_no_estimate_100K.csv"),
            Stream.concat(
                    Stream.of("job_id,num_inst,submit_time,num_cpu,num_gpu,gpu_type,duration,user"),
                    IntStream.range(0, 100_000)
                        .mapToObj(
                            job -> job + ",1," + job + ",6," + (job < 82_184 ? 1 : 0) + ",T4,5,u"))
                .toList());
    assertThat(
            Cli.run(temp.resolve("out"), "reproduce", "--study", "band-filling", log)
                .expect(3)
                .file("csv/reproduce.csv"))
        .contains(
            "pai-trace,jobs,82184,82184,rounding,PASS",
            "pai-trace,mean_gpus,2.736,1,rounding,FAIL");
    assertThat(Cli.ok(temp.resolve("out"), "run --min-jobs 1000000").prose())
        .contains("pai-trace: Figure Published Ours");
  }
}

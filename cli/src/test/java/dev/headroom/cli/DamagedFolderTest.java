package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("walkthrough")
class DamagedFolderTest {
  @TempDir Path temp;

  private static void flipABit(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 3] ^= 1;
    Files.write(file, bytes);
  }

  @Test
  void whicheverFileIsCutOrChangedExportMakesItAgainAsItWas() throws IOException {
    Path out = temp.resolve("out");
    Cli.ok(
        out,
        "run --min-jobs 40 --seeds 2 --frequency 0.9 --policy easy --capacity-scale 2",
        new JobLog().pool("a", 50, 3, 1, 2).save(temp));
    Map<String, String> before = Cli.digests(out);
    for (String name :
        List.of(
            "parquet/jobs/part-00000.parquet",
            "parquet/pools/part-00000.parquet",
            "parquet/placements/part-00000.parquet",
            "csv/replay.csv",
            "report.html")) {
      if (name.contains("jobs")) {
        Files.write(out.resolve(name), Arrays.copyOf(Files.readAllBytes(out.resolve(name)), 100));
      } else {
        flipABit(out.resolve(name));
      }
      assertThat(Cli.ok(out, "export").err()).contains(name + ": missing, damaged or changed");
      assertThat(Cli.digests(out)).as(name).containsAllEntriesOf(before);
    }
    assertThat(out.resolve("edited").toFile().list()).containsOnly("csv", "report.html");
    flipABit(out.resolve("parquet/placements/part-00000.parquet"));
    assertThat(Cli.ok(out, "measure").err()).contains("Run place again");
  }

  @Test
  void whatCannotBeMadeAgainIsRefusedWithTheReason() throws IOException {
    Path released = ReleasedTest.releasedFolder(temp);
    flipABit(released.resolve("parquet/jobs/part-00000.parquet"));
    assertThat(Cli.run(released, "replay").expect(2).err())
        .contains(
            "parquet/jobs/part-00000.parquet: missing, damaged or changed, and the logs are no"
                + " longer where they were");
  }
}

package dev.headroom.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.user.Progress;
import dev.headroom.pipeline.options.OptionsJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StagesTest {
  @TempDir Path temp;
  private final List<String> ran = new ArrayList<>();

  /** One command, which runs a first stage and one that is built on it. */
  private List<String> command(int firstOption, int secondOption) throws IOException {
    ran.clear();
    try (OutputFolder folder = OutputFolder.open(Location.of(temp))) {
      Stages stages =
          new Stages(
              new Environment(new Cluster(() -> null, () -> null), Progress.SILENT, () -> null),
              folder);
      stage(stages, "first", List.of(), firstOption);
      stage(stages, "second", List.of("first"), secondOption);
      stages.finish();
    }
    return ran;
  }

  private void stage(Stages stages, String name, List<String> after, int option)
      throws IOException {
    stages.run(
        stages.after(name, after, OptionsJson.none().put("option", option), ""),
        name,
        work -> {
          ran.add(name);
          work.writeText(name + ".txt", "made with " + option);
        });
  }

  @ParameterizedTest
  @CsvSource({"1, 1, ''", "1, 2, second", "2, 1, first second"})
  void aStageRunsAgainWhenItsOptionsOrAnEarlierStageChange(int first, int second, String again)
      throws IOException {
    assertThat(command(1, 1)).containsExactly("first", "second");
    assertThat(String.join(" ", command(first, second))).isEqualTo(again);
  }

  @Test
  void aDamagedStageIsRepairedWithoutThoseBuiltOnIt() throws IOException {
    command(1, 1);
    Files.delete(temp.resolve("first.txt"));
    assertThat(command(1, 1)).containsExactly("first");
    assertThat(temp.resolve("first.txt")).hasContent("made with 1");
  }
}

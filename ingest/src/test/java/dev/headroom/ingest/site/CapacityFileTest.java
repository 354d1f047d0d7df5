package dev.headroom.ingest.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CapacityFileTest {
  @TempDir Path temp;

  private String file(String text) throws IOException {
    return Files.writeString(temp.resolve("pools.csv"), text).toString();
  }

  @Test
  void aFileStatesAndMergesAndAnOptionWinsOverIt() throws IOException {
    Site.Capacities stated =
        CapacityFile.read(
            Site.Capacities.of(
                List.of(
                    "small=4.5",
                    file("\uFEFFPool;GPUs;Partitions\r\nbig;64;gpu long\r\nsmall;8;\r\n"),
                    "a=b=2")),
            Resource.GPU);
    assertThat(stated.all()).isEqualTo(Map.of("big", 64_000L, "small", 4_500L, "a=b", 2_000L));
    assertThat(stated.merges()).isEqualTo(Map.of("gpu", "big", "long", "big"));
  }

  @ParameterizedTest
  @ValueSource(strings = {" ", "\n   "})
  void scontrolsPartitionsStateTheirGpusThoughOnlyTypesAreTracked(String lineBreak)
      throws IOException {
    String partitions =
        """
        PartitionName=Both/State=UP/TRES=cpu=8,gres/gpu=6,gres/gpu:a100=4
        PartitionName=typed/State=UP/TRES=cpu=8,mem=1.50T,gres/gpu:a100=4,gres/gpu:v100=4
        PartitionName=cpu/State=UP/TRES=cpu=8
        """;
    Site.Capacities stated =
        CapacityFile.read(
            Site.Capacities.of(List.of(file(partitions.replaceAll("/(?=[A-Z])", lineBreak)))),
            Resource.GPU);
    assertThat(
            new SitePools(
                    new Site(stated, Site.Nodes.NONE, Site.Scheduler.UNKNOWN),
                    List.of(new PoolKey("t", "both"), new PoolKey("t", "typed")))
                .capacities())
        .isEqualTo(Map.of("t/both", 6_000L, "typed", 8_000L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name,size/a,1 | line 1: a file of capacities needs
          pool,gpus | it states no capacity
          pool,gpus/#a,1 | it states no capacity
          pool,gpus/a,1/b, | line 3: the pool 'b' has no capacity
          pool,gpus/a,0 | line 2: Invalid capacity
          pool;gpus/a;1,024 | no thousands separator
          pool,gpus/a,1/a,2 | line 3: the pool 'a' has a capacity already
          pool,gpus,partitions/a,1,x/b,1,x | line 3: the partition 'x' is in another pool
          """)
  void aWrongFileIsRefusedWithItsLine(String lines, String message) {
    assertThatThrownBy(
            () ->
                CapacityFile.read(
                    Site.Capacities.of(List.of(file(lines.replace('/', '\n') + "\n"))),
                    Resource.GPU))
        .hasMessageContaining(message);
  }
}

package dev.headroom.cli.option;

import dev.headroom.ingest.capacity.CapacityOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the log does not say about its pools. */
@Heading("Capacities and nodes")
public final class MeasureFlags {

  @Option(
      names = "--capacity",
      paramLabel = "POOL=N|FILE",
      description =
          "States a pool's GPUs. A CSV file (pool,gpus,partitions) states many, and can merge"
              + " partitions.")
  List<String> capacities = new ArrayList<>();

  @Mixin NodeFlags nodes = new NodeFlags();

  public CapacityOptions options() {
    return CapacityOptions.of(capacities).with(nodes.options());
  }
}

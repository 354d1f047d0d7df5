package dev.headroom.cli.option;

import dev.headroom.ingest.nodes.NodeOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which nodes a pool has. */
@Heading("Capacities and nodes")
final class NodeFlags {
  @Option(
      names = "--nodes",
      paramLabel = "FILE",
      description =
          "The nodes: a table (node,pool,gpus,type,speed), a slurm.conf, or what 'sinfo -N' or"
              + " 'scontrol show node' prints.")
  @Nullable String file;

  @Option(
      names = "--node-size",
      paramLabel = "[POOL=]N",
      split = ",",
      description = "Cuts a pool, or every pool, into equal nodes.")
  List<String> sizes = new ArrayList<>();

  @Option(
      names = "--speed",
      paramLabel = "TYPE=X",
      split = ",",
      description = "The speed of a type of card, as in a100=2.5. Default: 1.")
  List<String> speeds = new ArrayList<>();

  NodeOptions options() {
    return NodeOptions.of(file, sizes, speeds);
  }
}

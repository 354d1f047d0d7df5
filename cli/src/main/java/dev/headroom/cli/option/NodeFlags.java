package dev.headroom.cli.option;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.site.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which nodes a pool has. */
@Heading("Capacities and nodes")
final class NodeFlags {
  @Option(
      names = Flags.NODES,
      paramLabel = "FILE",
      description =
          "The nodes: a table (node,pool,gpus,type,speed), a slurm.conf, or what 'sinfo -N' or"
              + " 'scontrol show node' prints.")
  @Nullable String file;

  @Option(
      names = Flags.NODE_SIZE,
      paramLabel = "[POOL=]N",
      split = ",",
      description = "Cuts a pool, or every pool, into equal nodes.")
  List<String> sizes = new ArrayList<>();

  @Option(
      names = Flags.SPEED,
      paramLabel = "TYPE=X",
      split = ",",
      description = "The speed of a type of card, as in a100=2.5. Default: 1.")
  List<String> speeds = new ArrayList<>();

  Site.Nodes stated() {
    Map<String, Integer> bySize = new TreeMap<>();
    for (String entry : sizes) {
      int equals = entry.lastIndexOf('=');
      String size = entry.substring(equals + 1).strip();
      if (!size.matches("0*[1-9]\\d{0,5}")) {
        throw UserError.invalid(
            Flags.NODE_SIZE, entry, "POOL=N or N, with a whole number of GPUs from 1 to 999,999");
      }
      bySize.put(
          equals < 0 ? Site.Nodes.EVERY_POOL : entry.substring(0, equals).strip(),
          Integer.parseInt(size));
    }
    Map<String, Double> byType = new TreeMap<>();
    for (String entry : speeds) {
      int equals = entry.lastIndexOf('=');
      if (equals < 1) {
        throw UserError.invalid(Flags.SPEED, entry, "TYPE=X, as in a100=2.5");
      }
      String type = entry.substring(0, equals).strip();
      byType.put(
          type,
          ListedNode.speed(
              Flags.SPEED + " of " + Words.quote(type), entry.substring(equals + 1).strip()));
    }
    return new Site.Nodes(
        file == null ? null : Location.of(file).toString(), List.of(), bySize, byType);
  }
}

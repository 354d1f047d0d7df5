package dev.headroom.ingest.nodes;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.source.Sources;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.Header;
import dev.headroom.ingest.text.JsonRecords;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads a file of nodes, whatever its kind. */
public final class NodeFile {

  private NodeFile() {}

  /**
   * The nodes that have GPUs, in the order of the file. One that is listed again for another pool
   * counts once.
   */
  public static List<ListedNode> read(String name, Resource resource, Consumer<String> warn)
      throws IOException {
    return withGpus(name, all(name, resource, warn), resource);
  }

  /** Also those without GPUs, as far as the file's kind lists them. */
  public static List<ListedNode> all(String name, Resource resource, Consumer<String> warn)
      throws IOException {
    Location file = Location.of(name);
    if (!file.exists() || file.isFolder()) {
      throw new UserError(
          name
              + ": no such file. Give a table of nodes, a slurm.conf, or what 'sinfo -N' or"
              + " 'scontrol show node' prints.");
    }
    List<ListedNode> nodes;
    try (Sources sources = new Sources(name, file, null, null)) {
      Source source = sources.next();
      if (source == null || source.head().isEmpty()) {
        nodes = List.of();
      } else if (JsonRecords.isJson(source.head())) {
        nodes = JsonNodes.read(source, resource);
      } else if (SlurmConf.isIn(source.head())) {
        nodes = SlurmNodes.read(SlurmConf.read(name), resource, warn);
      } else {
        Optional<Header> header = NodeTable.header(source);
        nodes =
            header.isPresent()
                ? NodeTable.read(source, header.get())
                : SinfoNodes.read(source, resource);
      }
    }
    return nodes;
  }

  /** Refuses a file in which no node has any. */
  public static List<ListedNode> withGpus(String name, List<ListedNode> nodes, Resource resource) {
    List<ListedNode> useful =
        onceEach(name, nodes.stream().filter(node -> node.gpus() > 0).toList());
    if (useful.isEmpty()) {
      throw new UserError(
          name
              + ": it lists no node that has "
              + resource.plural()
              + ". Give a table with the columns node, pool and gpus, a slurm.conf, or what"
              + " 'scontrol show node' or 'sinfo -N -o \"%N %R %G %c\"' prints.");
    }
    return useful;
  }

  /** Whether a node's state in Slurm says that it does not exist yet. sinfo shortens it to futr. */
  static boolean isFuture(String state) {
    return state.matches("(?i)(future|futr)\\b.*");
  }

  static void requireFew(String file, int nodes) {
    if (nodes > Limits.NODES) {
      throw new UserError(
          file + ": it lists more than the limit of " + Words.count(Limits.NODES, "node") + ".");
    }
  }

  private static List<ListedNode> onceEach(String file, List<ListedNode> nodes) {
    Map<String, ListedNode> byName = new LinkedHashMap<>();
    for (ListedNode node : nodes) {
      byName.merge(
          node.name(),
          node,
          (first, again) -> {
            if (!first.in(again.pools()).equals(again)
                || first.pools().containsAll(again.pools())) {
              throw new UserError(
                  file
                      + ": the node "
                      + Words.quote(node.name())
                      + " is listed twice. Give each node a name of its own; one that serves"
                      + " several pools has the same size, type and speed in each.");
            }
            return first.in(
                Stream.concat(first.pools().stream(), again.pools().stream()).distinct().toList());
          });
    }
    return List.copyOf(byName.values());
  }
}

package dev.headroom.ingest.nodes;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.slurm.Gres;
import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.tables.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Reads the nodes of a slurm.conf, or of what {@code scontrol show node} prints. */
final class SlurmNodes {
  /** Slurm holds these counts in 16 bits. */
  private static final int MOST_PROCESSORS = 65_535;

  private final SlurmConf conf;

  /** By name, in the order of the file. */
  private final Map<String, SlurmConf.Line> nodes = new LinkedHashMap<>();

  private final Map<String, SlurmConf.Line> nodeSets = new HashMap<>();

  private SlurmNodes(SlurmConf conf) {
    this.conf = conf;
    conf.entities("NodeSet").forEach(set -> nodeSets.put(set.get("NodeSet"), set));
    for (SlurmConf.Line line : conf.entities(SlurmConf.NODE)) {
      for (String name : at(line, () -> Hostlist.expand(line.get(SlurmConf.NODE)))) {
        SlurmConf.Line earlier = nodes.put(name, line);
        if (earlier != null && !earlier.get("Gres").equals(line.get("Gres"))) {
          throw line.error(
              "the node " + Words.quote(name) + " is listed twice, with two Gres. Keep one.");
        }
      }
      NodeFile.requireFew(line.file(), nodes.size());
    }
  }

  static List<ListedNode> read(SlurmConf conf, Resource resource, Consumer<String> warn) {
    List<ListedNode> nodes = new SlurmNodes(conf).listed(resource);
    if (!conf.missingIncludes().isEmpty()) {
      warn.accept(
          "Slurm's configuration includes "
              + Words.some(conf.missingIncludes(), 3)
              + ", which is not at hand. Any partitions in it have no nodes here.");
    }
    return nodes;
  }

  private List<ListedNode> listed(Resource resource) {
    Map<String, Set<String>> partitionsOfNode = partitionsOfNodes();
    if (partitionsOfNode.isEmpty()) {
      requireAllIncludes();
    }
    List<ListedNode> listed = new ArrayList<>();
    nodes.forEach(
        (name, line) -> {
          List<String> pools = List.copyOf(partitionsOfNode.getOrDefault(name, Set.of()));
          // Where other nodes have partitions, one without any serves no job.
          if (!NodeFile.isFuture(line.get("State"))
              && (!pools.isEmpty() || partitionsOfNode.isEmpty())) {
            listed.add(
                ListedNode.ofSlurm(
                        name,
                        pools,
                        at(line, () -> Gres.parse(line.get("Gres"))),
                        resource == Resource.CPU || statesProcessors(line) ? processors(line) : 0,
                        memoryMb(line),
                        resource)
                    .withWeight(line.pairs().has("Weight") ? line.wholeNumber("Weight") : 1));
          }
        });
    return listed;
  }

  /** scontrol names them beside each node, and a configuration names the nodes beside each. */
  private Map<String, Set<String>> partitionsOfNodes() {
    Map<String, Set<String>> partitions = new HashMap<>();
    BiConsumer<String, String> add =
        (node, partition) ->
            partitions.computeIfAbsent(node, any -> new LinkedHashSet<>()).add(partition);
    nodes.forEach(
        (name, line) ->
            Arrays.stream(line.get("Partitions").split(","))
                .filter(partition -> !partition.isEmpty())
                .forEach(partition -> add.accept(name, partition)));
    for (SlurmConf.Line line : conf.entities(SlurmConf.PARTITION)) {
      for (String name : members(line)) {
        SlurmConf.Line set = nodeSets.get(name);
        for (String node : set == null ? List.of(name) : members(set)) {
          requireDefined(node, set == null ? line : set);
          add.accept(node, line.get(SlurmConf.PARTITION));
        }
      }
    }
    return partitions;
  }

  /** The names that a partition or a set of nodes lists, or picks by a feature. */
  private Collection<String> members(SlurmConf.Line line) {
    if (line.get("Nodes").equalsIgnoreCase("ALL")) {
      requireAllIncludes();
      return nodes.keySet();
    }
    List<String> members =
        new ArrayList<>(at(line, () -> Hostlist.expand(line.get("Nodes").replace(' ', ','))));
    if (!line.get("Feature").isEmpty()) {
      requireAllIncludes();
      nodes.forEach(
          (name, node) -> {
            String features = node.get(node.pairs().has("Features") ? "Features" : "Feature");
            if (List.of(features.split(",")).contains(line.get("Feature"))) {
              members.add(name);
            }
          });
    }
    return members;
  }

  private void requireDefined(String node, SlurmConf.Line line) {
    if (!nodes.containsKey(node)) {
      requireAllIncludes();
      throw line.error(
          "it names the node "
              + Words.quote(node)
              + ", which no NodeName line defines. Mend the line, or give what 'scontrol show node'"
              + " prints.");
    }
  }

  private void requireAllIncludes() {
    if (!conf.missingIncludes().isEmpty()) {
      throw new UserError(
          "Slurm's configuration may have nodes in "
              + Words.some(conf.missingIncludes(), 3)
              + ", which is not at hand. Copy that beside it, or give what 'scontrol show node'"
              + " prints.");
    }
  }

  /** Otherwise Slurm takes them from the node itself. */
  private static boolean statesProcessors(SlurmConf.Line line) {
    return Stream.of("CPUTot", "CPUs", "Procs", "Sockets", "SocketsPerBoard", "CoresPerSocket")
        .anyMatch(line.pairs()::has);
  }

  /** What the system keeps for itself is no job's. Slurm's default of 1 says nothing. */
  private static long memoryMb(SlurmConf.Line line) {
    long whole = line.wholeNumber("RealMemory");
    return whole <= 1 ? 0 : Math.max(0, whole - line.wholeNumber("MemSpecLimit"));
  }

  /** By the rules of Slurm's read_config.c. scontrol prints the outcome as CPUTot. */
  private static int processors(SlurmConf.Line line) {
    ToLongFunction<String> factor =
        key -> Math.min(MOST_PROCESSORS, Math.max(1, line.wholeNumber(key)));
    long sockets =
        line.pairs().has("Sockets") && !line.pairs().has("SocketsPerBoard")
            ? factor.applyAsLong("Sockets")
            : factor.applyAsLong("Boards") * factor.applyAsLong("SocketsPerBoard");
    double processors =
        Stream.of("CPUTot", "CPUs", "Procs")
            .filter(line.pairs()::has)
            .mapToDouble(factor::applyAsLong)
            .findFirst()
            .orElse(
                (double) sockets
                    * factor.applyAsLong("CoresPerSocket")
                    * factor.applyAsLong("ThreadsPerCore"));
    return (int) Math.min(MOST_PROCESSORS, processors);
  }

  private static <T> T at(SlurmConf.Line line, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (UserError e) {
      throw line.error(e.getMessage() + ". Mend the line.");
    }
  }
}

package dev.headroom.ingest.nodes;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.Hostlist;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the nodes of a slurm.conf, or of what {@code scontrol show node} prints. */
final class SlurmNodes {
  private static final String DEFAULT = "DEFAULT";

  /** The first keys of the lines of scontrol that tell a node's GPUs, processors and partitions. */
  private static final String CONTINUATION = "(?i)Gres|Partitions|CPUAlloc";

  private SlurmNodes() {}

  static List<ListedNode> read(SlurmConf conf, Resource resource) {
    if (!conf.missingIncludes().isEmpty()
        && conf.lines().stream().noneMatch(line -> line.firstKey().equalsIgnoreCase("NodeName"))) {
      throw new UserError(
          "Slurm's configuration has its nodes in "
              + Words.some(conf.missingIncludes(), 3)
              + ", which is not at hand. Copy that beside it, or give what 'scontrol show node'"
              + " prints.");
    }
    Map<String, Map<String, String>> nodes = settings(conf);
    Map<String, Set<String>> partitions = partitions(conf, nodes);
    List<ListedNode> listed = new ArrayList<>();
    nodes.forEach(
        (name, values) -> {
          Stream<String> own =
              Arrays.stream(values.getOrDefault("Partitions", "").split(","))
                  .filter(partition -> !partition.isEmpty());
          List<String> pools =
              Stream.concat(
                      own,
                      partitions.keySet().stream()
                          .filter(
                              partition ->
                                  requireNonNull(partitions.get(partition)).contains(name)))
                  .distinct()
                  .toList();
          // Where other nodes have partitions, one without any serves no job.
          if (!pools.isEmpty()
              || (partitions.isEmpty()
                  && nodes.values().stream().noneMatch(other -> other.containsKey("Partitions")))) {
            listed.add(
                ListedNode.ofSlurm(
                    name, pools, values.getOrDefault("Gres", ""), processors(values), resource));
          }
        });
    return listed;
  }

  /** Each node's settings by its name, with those of NodeName=DEFAULT filled in. */
  private static Map<String, Map<String, String>> settings(SlurmConf conf) {
    Map<String, Map<String, String>> nodes = new LinkedHashMap<>();
    SortedMap<String, String> defaults = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    SortedMap<String, String> latest = new TreeMap<>(defaults);
    for (SlurmConf.Line line : conf.lines()) {
      String names = line.values().getOrDefault("NodeName", "");
      if (line.firstKey().matches(CONTINUATION)) {
        latest.putAll(line.values());
      } else if (names.equalsIgnoreCase(DEFAULT)) {
        defaults.putAll(line.values());
      } else if (line.firstKey().equalsIgnoreCase("NodeName")) {
        latest = new TreeMap<>(defaults);
        latest.putAll(line.values());
        for (String name : Hostlist.expand(names)) {
          nodes.put(name, latest);
        }
        if (nodes.size() > NodeFile.MOST_NODES) {
          throw UserError.at(
              line.file(),
              line.number(),
              "it lists more than the limit of " + Words.count(NodeFile.MOST_NODES, "node") + ".");
        }
      }
    }
    return nodes;
  }

  /** The names of each partition's nodes, with ALL and node sets spelled out. */
  private static Map<String, Set<String>> partitions(
      SlurmConf conf, Map<String, Map<String, String>> nodes) {
    Map<String, Collection<String>> sets = new HashMap<>(Map.of("ALL", nodes.keySet()));
    Function<String, Stream<String>> expand =
        list ->
            Hostlist.expand(list).stream()
                .flatMap(name -> sets.getOrDefault(name, List.of(name)).stream());
    Map<String, Set<String>> partitions = new LinkedHashMap<>();
    String usual = "";
    for (SlurmConf.Line line : conf.lines()) {
      Map<String, String> values = line.values();
      if (line.firstKey().equalsIgnoreCase("NodeSet")) {
        Stream<String> featured =
            nodes.keySet().stream()
                .filter(
                    name ->
                        features(requireNonNull(nodes.get(name)))
                            .contains(values.getOrDefault("Feature", ",")));
        sets.put(
            values.get("NodeSet"),
            Stream.concat(featured, expand.apply(values.getOrDefault("Nodes", ""))).toList());
      } else if (DEFAULT.equalsIgnoreCase(values.get("PartitionName"))) {
        usual = values.getOrDefault("Nodes", usual);
      } else if (line.firstKey().equalsIgnoreCase("PartitionName")) {
        partitions.put(
            values.get("PartitionName"),
            expand.apply(values.getOrDefault("Nodes", usual)).collect(Collectors.toSet()));
      }
    }
    return partitions;
  }

  private static List<String> features(Map<String, String> values) {
    return List.of(values.getOrDefault("Features", values.getOrDefault("Feature", "")).split(","));
  }

  private static int processors(Map<String, String> values) {
    ToIntFunction<String> number =
        key ->
            values.getOrDefault(key, "").matches("\\d{1,6}")
                ? Integer.parseInt(requireNonNull(values.get(key)))
                : 0;
    int stated = Math.max(number.applyAsInt("CPUs"), number.applyAsInt("CPUTot"));
    return stated > 0
        ? stated
        : Stream.of("Sockets", "CoresPerSocket", "ThreadsPerCore")
            .mapToInt(number)
            .reduce(1, (product, factor) -> product * Math.max(1, factor));
  }
}

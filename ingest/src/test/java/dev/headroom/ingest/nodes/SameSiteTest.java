package dev.headroom.ingest.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One random site, written in each of the ways that Slurm has, gives the same nodes. */
class SameSiteTest {
  private static final List<String> TYPES = List.of("a100", "3090", "h100_80gb", "1g.10gb");
  private static final List<String> PARTITIONS = List.of("debug", "gpu", "gpu-long");

  @TempDir Path temp;

  /** Like nodes, numbered from 01. A count is by type, and the empty type is none. */
  private record Group(
      String prefix,
      int count,
      Map<String, Integer> gpus,
      int cores,
      List<String> partitions,
      boolean future) {
    Stream<String> names() {
      return IntStream.rangeClosed(1, count)
          .mapToObj(node -> prefix + (node < 10 ? "0" : "") + node);
    }

    String range() {
      return prefix + "[01-" + (count < 10 ? "0" : "") + count + "]";
    }

    String gres(String sockets, String none) {
      return gpus.isEmpty()
          ? none
          : gpus.entrySet().stream()
              .map(
                  type ->
                      "gpu:"
                          + (type.getKey().isEmpty() ? "" : type.getKey() + ":")
                          + type.getValue()
                          + sockets)
              .collect(Collectors.joining(",", "", ",shard:32"));
    }

    String state() {
      return future ? "FUTURE" : "MIXED";
    }
  }

  @Test
  void everyWayToWriteASiteGivesItsNodes() throws IOException {
    for (int seed = 0; seed < 60; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      List<Group> site = site(random);
      for (String text :
          List.of(
              conf(site, random),
              scontrol(site, "\n   "),
              scontrol(site, " "),
              sinfo(site, "%s %s %s %s %s\n"),
              sinfo(site, "%-20s%-20s%-70s%-20s%-20s\n"),
              sinfoJson(site),
              scontrolJson(site))) {
        String file = Files.writeString(temp.resolve("site"), text).toString();
        for (Resource resource : Resource.values()) {
          assertThat(NodeFile.read(file, resource, warning -> assertThat(warning).isNull()))
              .as("seed %d:%n%s", seed, text)
              .isEqualTo(nodes(site, resource));
        }
      }
    }
  }

  private static List<Group> site(SplittableRandom random) {
    List<Group> site = new ArrayList<>();
    for (int index = 0; index <= random.nextInt(6); index++) {
      Map<String, Integer> gpus = new TreeMap<>();
      for (int type = index == 0 ? 1 : random.nextInt(3); type > 0; type--) {
        gpus.put(TYPES.get(random.nextInt(TYPES.size())), 1 + random.nextInt(16));
      }
      site.add(
          new Group(
              "r" + index + "-n",
              1 + random.nextInt(12),
              random.nextInt(4) == 0 ? Map.of("", 1 + random.nextInt(8)) : gpus,
              1 + random.nextInt(32),
              PARTITIONS.stream()
                  .filter(name -> name.equals("gpu") || random.nextBoolean())
                  .toList(),
              index > 0 && random.nextInt(4) == 0));
    }
    return site;
  }

  private static List<ListedNode> nodes(List<Group> site, Resource resource) {
    boolean gpus = resource == Resource.GPU;
    return site.stream()
        .filter(group -> !group.future)
        .flatMap(
            group ->
                group
                    .names()
                    .map(
                        name ->
                            new ListedNode(
                                name,
                                group.partitions,
                                gpus
                                    ? group.gpus.values().stream().mapToInt(count -> count).sum()
                                    : 2 * group.cores,
                                gpus ? String.join("+", group.gpus.keySet()) : "",
                                null,
                                2 * group.cores,
                                0,
                                1)))
        .filter(node -> node.gpus() > 0)
        .toList();
  }

  /** The partitions stand first, and name their nodes in each way that they can. */
  private static String conf(List<Group> site, SplittableRandom random) {
    StringBuilder text = new StringBuilder("ClusterName=site # of a test\n");
    for (String partition : PARTITIONS) {
      String ranges =
          site.stream()
              .filter(group -> group.partitions.contains(partition))
              .map(Group::range)
              .collect(Collectors.joining(",\\\n"));
      String nodes =
          partition.equals("gpu") ? "aLl" : random.nextBoolean() ? ranges : "set-" + partition;
      text.append("PartitionName=%s Nodes=%s MaxTime=1-0\n".formatted(partition, nodes));
      text.append("NodeSet=set-%s Feature=%s\n".formatted(partition, partition));
    }
    for (Group group : site) {
      String settings =
          "Gres=%s %s Features=%s State=%s"
              .formatted(
                  group.gres("", "\"\""),
                  "Boards=1 SocketsPerBoard=2 CoresPerSocket=" + group.cores,
                  String.join(",", group.partitions),
                  group.future ? "future" : "UNKNOWN");
      text.append(
          random.nextBoolean()
              ? "nodename=" + group.range() + " " + settings + "\n"
              : "NodeName=DEFAULT " + settings + "\nNodeName = " + group.range() + "\n");
    }
    return text.toString();
  }

  private static String scontrol(List<Group> site, String lineBreak) {
    return eachNode(
        site,
        (name, group) ->
            String.join(
                lineBreak,
                "NodeName=" + name + " Arch=x86_64 CoresPerSocket=" + group.cores,
                "CPUAlloc=0 CPUTot=" + 2 * group.cores,
                "Gres=" + group.gres("(S:0,1)", "(null)"),
                "OS=Linux 6.1.0 #1 SMP Mon Sep 30 2024",
                "State=" + group.state() + " ThreadsPerCore=1",
                "Partitions=" + String.join(",", group.partitions),
                "AllocTRES=",
                "Reason=was Gres=gpu:1 in ticket #7 [root@2025-01-01T00:00:00]"),
        "\n");
  }

  private static String sinfo(List<Group> site, String layout) {
    return layout.formatted("NODELIST", "PARTITION", "GRES", "CPUS", "STATE")
        + eachNode(
            site,
            (name, group) ->
                group.partitions.stream()
                    .map(
                        partition ->
                            layout.formatted(
                                name,
                                partition.equals("gpu") ? "gpu*" : partition,
                                group.gres("(S:0-1)", "(null)"),
                                2 * group.cores,
                                group.future ? "futr" : "mix"))
                    .collect(Collectors.joining()),
            "");
  }

  private static String sinfoJson(List<Group> site) {
    String entry =
        """
        {"node": {"state": ["%s"]}, "nodes": {"nodes": ["%s"]}, "gres": {"total": "%s"},
         "cpus": {"minimum": %d, "maximum": %4$d}, "partition": {"name": "%5$s"}}\
        """;
    return site.stream()
        .flatMap(
            group ->
                group.partitions.stream()
                    .map(
                        partition ->
                            String.format(
                                Locale.ROOT,
                                entry,
                                group.state(),
                                group.names().collect(Collectors.joining("\", \"")),
                                group.gres("(S:0-1)", ""),
                                2 * group.cores,
                                partition)))
        .collect(Collectors.joining(",", "{\"sinfo\": [", "], \"errors\": []}"));
  }

  private static String scontrolJson(List<Group> site) {
    return "{\"nodes\": ["
        + eachNode(
            site,
            (name, group) ->
                "{\"name\": \"%s\", \"gres\": \"%s\", \"cpus\": %s, \"state\": [\"%s\"], \"partitions\": [\"%s\"]}"
                    .formatted(
                        name,
                        group.gres("", ""),
                        2 * group.cores,
                        group.state(),
                        String.join("\", \"", group.partitions)),
            ",")
        + "]}";
  }

  private static String eachNode(
      List<Group> site, BiFunction<String, Group, String> text, String between) {
    return site.stream()
        .flatMap(group -> group.names().map(name -> text.apply(name, group)))
        .collect(Collectors.joining(between));
  }
}

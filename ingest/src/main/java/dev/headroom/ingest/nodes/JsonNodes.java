package dev.headroom.ingest.nodes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.slurm.Gres;
import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.JsonRecords;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Reads the nodes that {@code sinfo --json} or {@code scontrol show node --json} prints. Up to
 * Slurm 22.05, the first has the shape of the second.
 */
final class JsonNodes {
  private static final Pattern GROUPED = Pattern.compile("\"sinfo\"\\s*:\\s*\\[");

  private JsonNodes() {}

  static List<ListedNode> read(Source source, Resource resource) throws IOException {
    boolean isGrouped = GROUPED.matcher(source.head().text()).find();
    JsonRecords records = JsonRecords.under(isGrouped ? "sinfo" : "nodes", source);
    Set<ListedNode> nodes = new LinkedHashSet<>();
    for (JsonNode entry = records.next(); entry != null; entry = records.next()) {
      try {
        nodes.addAll(isGrouped ? ofGroup(entry, resource) : ofNode(entry, resource));
      } catch (UserError e) {
        throw UserError.at(
            source.name(), records.line(), e.getMessage() + ". Print the nodes again.");
      }
      NodeFile.requireFew(source.name(), nodes.size());
    }
    // Where other nodes have partitions, one without any serves no job.
    return nodes.stream().anyMatch(node -> !node.pools().isEmpty())
        ? nodes.stream().filter(node -> !node.pools().isEmpty()).toList()
        : List.copyOf(nodes);
  }

  /** Like nodes of one partition. */
  private static List<ListedNode> ofGroup(JsonNode group, Resource resource) {
    if (isFuture(group.at("/node/state"))) {
      return List.of();
    }
    if (resource == Resource.CPU && !group.at("/cpus/minimum").equals(group.at("/cpus/maximum"))) {
      throw new UserError(
          "these nodes differ in their processors, which sinfo -N --json tells apart");
    }
    Gres gres = Gres.parse(JsonRecords.text(group.at("/gres/total")));
    List<String> pools = texts(group.at("/partition/name"));
    return texts(group.at("/nodes/nodes")).stream()
        .flatMap(names -> Hostlist.expand(names).stream())
        .map(
            name ->
                ListedNode.ofSlurm(
                    name,
                    pools,
                    gres,
                    group.at("/cpus/maximum").asInt(),
                    group.at("/memory/maximum").asLong(),
                    resource))
        .toList();
  }

  private static List<ListedNode> ofNode(JsonNode node, Resource resource) {
    String name = JsonRecords.text(node.path("name"));
    return name.isEmpty() || isFuture(node.path("state"))
        ? List.of()
        : List.of(
            ListedNode.ofSlurm(
                name,
                texts(node.path("partitions")),
                Gres.parse(JsonRecords.text(node.path("gres"))),
                node.path("cpus").asInt(),
                node.path("real_memory").asLong(),
                resource));
  }

  private static boolean isFuture(JsonNode state) {
    return texts(state).stream().anyMatch(NodeFile::isFuture);
  }

  /** Of a list, or of one value. */
  private static List<String> texts(JsonNode value) {
    return (value.isArray() ? StreamSupport.stream(value.spliterator(), false) : Stream.of(value))
        .map(JsonRecords::text)
        .filter(text -> !text.isEmpty())
        .toList();
  }
}

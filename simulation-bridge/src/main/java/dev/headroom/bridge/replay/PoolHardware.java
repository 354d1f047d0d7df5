package dev.headroom.bridge.replay;

import dev.headroom.data.store.Tables;
import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The nodes of each pool that has any stated, as the simulator takes them. */
public final class PoolHardware implements Serializable {
  public static final PoolHardware NONE = new PoolHardware(List.of());
  private static final long serialVersionUID = 1L;

  private final Map<PoolKey, List<Node>> nodes = new HashMap<>();
  private final Map<String, Double> speedOfNode = new HashMap<>();

  /** By the type in lower case. One that has several speeds has none that is known. */
  private final Map<String, Set<Double>> speedsOfType = new HashMap<>();

  private final Set<PoolKey> ofLikeCards = new HashSet<>();
  private final boolean allAtSpeedOne;

  public PoolHardware(List<NodeRow> rows) {
    for (NodeRow row : rows) {
      String type = Objects.requireNonNullElse(row.type(), "");
      nodes.computeIfAbsent(row.key(), pool -> new ArrayList<>()).add(node(row));
      if (row.listed()) {
        speedOfNode.put(row.node(), row.speed());
      }
      if (!type.isEmpty()) {
        speedsOfType
            .computeIfAbsent(type.toLowerCase(Locale.ROOT), any -> new HashSet<>())
            .add(row.speed());
      }
    }
    allAtSpeedOne = rows.stream().allMatch(row -> row.speed() == 1);
    nodes.keySet().stream()
        .filter(pool -> speeds(List.of(pool)).size() == 1)
        .forEach(ofLikeCards::add);
  }

  public static PoolHardware read(Tables measured) throws IOException {
    return new PoolHardware(measured.read(NodeRow.TABLE));
  }

  public static Node node(NodeRow row) {
    return new Node(
        row.node(), (int) row.gpus(), Objects.requireNonNullElse(row.type(), ""), row.speed());
  }

  /** None if the pool has none stated. */
  public List<Node> nodes(PoolKey pool) {
    return nodes.getOrDefault(pool, List.of());
  }

  /** The speed of some pools' cards if all are alike; or else 1. */
  public double onlySpeed(List<PoolKey> pools) {
    List<Double> speeds = speeds(pools);
    return speeds.size() == 1 ? speeds.get(0) : 1;
  }

  /**
   * A pool to replay. Where all its cards are alike, the log's jobs ran at their speed, so that
   * speed counts as 1 and changes nothing.
   */
  public Hardware of(PoolKey pool, HardwareRules rules) {
    double own = onlySpeed(List.of(pool));
    return new Hardware(nodes(pool).stream().map(node -> node.relativeTo(own)).toList(), rules);
  }

  /**
   * The speed at which a job ran: that of its slowest node, or else of its type of card, which its
   * pool may be named for; or else 1. It is on the scale of {@link #of}.
   */
  double recordedSpeed(JobRow job) {
    if (allAtSpeedOne || ofLikeCards.contains(job.key())) {
      return 1;
    }
    return Hostlist.shares(Objects.requireNonNullElse(job.nodeList(), ""), 0).keySet().stream()
        .map(speedOfNode::get)
        .filter(Objects::nonNull)
        .min(Double::compare)
        .or(() -> speedOfType(Objects.requireNonNullElse(job.gpuType(), job.pool())))
        .orElse(1.0);
  }

  private List<Double> speeds(List<PoolKey> pools) {
    return pools.stream()
        .flatMap(pool -> nodes(pool).stream())
        .map(Node::speed)
        .distinct()
        .toList();
  }

  private Optional<Double> speedOfType(String type) {
    return Optional.ofNullable(speedsOfType.get(type.toLowerCase(Locale.ROOT)))
        .filter(speeds -> speeds.size() == 1)
        .map(speeds -> speeds.iterator().next());
  }
}

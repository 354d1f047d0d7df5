package dev.headroom.analysis.causes;

import dev.headroom.ingest.slurm.Hostlist;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NodeRow;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What is free on each node of a pool as its log goes by, in thousandths of a GPU. While some
 * allocation is on no known node, or a node holds more than it has, it does not say what fits.
 */
final class FreeNodes {
  private final long[] sizes;
  private final long[] used;
  private final long[] descending;
  private final boolean listed;

  /** Nodes that --node-size has made up take the name of a host for as long as that is in use. */
  private final Map<String, Integer> numbers = new HashMap<>();

  private final Deque<Integer> unnamed = new ArrayDeque<>();

  /** For each amount that is free, how many nodes have it. */
  private final NavigableMap<Long, Integer> nodesWith = new TreeMap<>();

  /** The parts of allocations that have no node, and the nodes that are overfull. */
  private int contradictions;

  FreeNodes(List<NodeRow> nodes) {
    sizes = nodes.stream().mapToLong(node -> node.gpus() * JobRow.MILLI).toArray();
    used = new long[sizes.length];
    descending =
        Arrays.stream(sizes).map(size -> -size).sorted().map(negated -> -negated).toArray();
    listed = nodes.get(0).listed();
    for (int node = 0; node < sizes.length; node++) {
      nodesWith.merge(sizes[node], 1, Integer::sum);
      if (listed) {
        numbers.put(nodes.get(node).node(), node);
      } else {
        unnamed.add(node);
      }
    }
  }

  /** Takes an allocation's nodes, and gives what must be called when it ends. */
  Runnable take(String nodeList, long milliGpus) {
    Map<String, Long> shares = Hostlist.shares(nodeList, milliGpus);
    shares.values().removeIf(amount -> amount == 0);
    long unbound = shares.keySet().stream().filter(host -> !numbers.containsKey(host)).count();
    if (shares.isEmpty() || unbound > unnamed.size()) {
      contradictions++;
      return () -> contradictions--;
    }
    shares.forEach(this::change);
    return () -> shares.forEach((host, amount) -> change(host, -amount));
  }

  boolean isKnown() {
    return contradictions == 0;
  }

  /** Whether a need is known not to fit on the fewest nodes that could hold it. */
  boolean isFragmentedFor(long need) {
    int nodesLeft = 0;
    for (long held = 0; held < need && nodesLeft < descending.length; nodesLeft++) {
      held += descending[nodesLeft];
    }
    long found = 0;
    for (Map.Entry<Long, Integer> free : nodesWith.descendingMap().entrySet()) {
      if (nodesLeft == 0) {
        break;
      }
      int nodes = Math.min(nodesLeft, free.getValue());
      found += nodes * free.getKey();
      nodesLeft -= nodes;
    }
    return isKnown() && found < need;
  }

  private void change(String host, long more) {
    int node = numbers.computeIfAbsent(host, any -> unnamed.remove());
    long before = sizes[node] - used[node];
    used[node] += more;
    nodesWith.merge(before, -1, (count, less) -> count == 1 ? null : count + less);
    nodesWith.merge(before - more, 1, Integer::sum);
    contradictions += (before - more < 0 ? 1 : 0) - (before < 0 ? 1 : 0);
    if (!listed && used[node] == 0) {
      numbers.remove(host);
      unnamed.push(node);
    }
  }
}

package dev.headroom.simulation.nodes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A pool's nodes and GPUs by number, in the order of its file. */
public final class NodeLayout {
  /** Each GPU has a few numbers of its own in every run. */
  public static final int MOST_GPUS = 10_000_000;

  private final List<Node> nodes;
  private final int[] firstGpu;
  private final int[] nodeOfGpu;
  private final double[] speeds;

  /** The GPUs of the largest node, of the two largest, and so on. */
  private final int[] ofLargest;

  /** The nodes with the fastest first, and the place of each among them. */
  private final int[] bySpeed;

  private final int[] speedRank;

  public NodeLayout(List<Node> nodes) {
    this.nodes = nodes;
    firstGpu = new int[nodes.size() + 1];
    for (int node = 0; node < nodes.size(); node++) {
      firstGpu[node + 1] = firstGpu[node] + nodes.get(node).gpus();
    }
    nodeOfGpu = new int[firstGpu[nodes.size()]];
    for (int node = 0; node < nodes.size(); node++) {
      Arrays.fill(nodeOfGpu, firstGpu[node], firstGpu[node + 1], node);
    }
    speeds = nodes.stream().mapToDouble(Node::speed).toArray();
    ofLargest =
        nodes.stream().mapToInt(node -> -node.gpus()).sorted().map(negated -> -negated).toArray();
    for (int count = 1; count < ofLargest.length; count++) {
      ofLargest[count] += ofLargest[count - 1];
    }
    bySpeed =
        IntStream.range(0, nodes.size())
            .boxed()
            .sorted(Comparator.comparingDouble(node -> -nodes.get(node).speed()))
            .mapToInt(Integer::intValue)
            .toArray();
    speedRank = new int[bySpeed.length];
    for (int rank = 0; rank < bySpeed.length; rank++) {
      speedRank[bySpeed[rank]] = rank;
    }
  }

  public List<Node> nodes() {
    return nodes;
  }

  public int gpus() {
    return nodeOfGpu.length;
  }

  public int firstGpu(int node) {
    return firstGpu[node];
  }

  public int size(int node) {
    return firstGpu[node + 1] - firstGpu[node];
  }

  public int nodeOf(int gpu) {
    return nodeOfGpu[gpu];
  }

  public double speedOf(int gpu) {
    return speeds[nodeOfGpu[gpu]];
  }

  /** Fastest first. */
  public List<Double> distinctSpeeds() {
    return Arrays.stream(bySpeed).mapToObj(node -> speeds[node]).distinct().toList();
  }

  public double highestSpeed() {
    return speeds[bySpeed[0]];
  }

  /** How many nodes of the empty pool it takes to hold so many GPUs. */
  public int fewestNodes(int gpus) {
    if (gpus <= ofLargest[0]) {
      return 1;
    }
    int found = Arrays.binarySearch(ofLargest, gpus);
    return found >= 0 ? found + 1 : -found;
  }

  /** The nodes that some GPUs are on, beyond the fewest. Takes the GPUs in ascending order. */
  public int extraNodes(int[] gpus) {
    int used = 1;
    for (int index = 1; index < gpus.length; index++) {
      used += nodeOfGpu[gpus[index]] == nodeOfGpu[gpus[index - 1]] ? 0 : 1;
    }
    return used - fewestNodes(gpus.length);
  }

  int largestNode() {
    return ofLargest[0];
  }

  int nodeAtSpeedRank(int rank) {
    return bySpeed[rank];
  }

  int speedRank(int node) {
    return speedRank[node];
  }
}

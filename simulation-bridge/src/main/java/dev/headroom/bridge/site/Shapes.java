package dev.headroom.bridge.site;

import dev.headroom.analysis.evidence.UncountedRow;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.simulation.site.Machines;
import dev.headroom.simulation.site.Shape;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Says on which of a replay's nodes a job can run, and what it needs on each. */
final class Shapes {
  private record Place(String pool, String partition, String gpuType) {}

  private record Asked(JobRequest request, int gpus) {}

  private final ReplayedSite site;
  private final List<Machines.Machine> machines;
  private final Map<Place, BitSet> places = new HashMap<>();
  private final Map<Asked, Shape> shapes = new HashMap<>();

  /** Many shapes have the same nodes. */
  private final Map<BitSet, BitSet> shared = new HashMap<>();

  Shapes(ReplayedSite site) {
    this.site = site;
    Set<UncountedRow.Kind> uncounted = site.model().evidence().uncounted();
    machines =
        site.nodes().stream()
            .map(ReplayedSite.SiteNode::listed)
            .map(
                node ->
                    new Machines.Machine(
                        uncounted.contains(UncountedRow.Kind.CPUS) ? 0 : node.cpus(),
                        uncounted.contains(UncountedRow.Kind.MEMORY) ? 0 : node.memoryMb(),
                        node.weight()))
            .toList();
  }

  List<Machines.Machine> machines() {
    return machines;
  }

  /** The nodes of a job's partition, whatever their cards. */
  BitSet ofPartition(JobRequest request) {
    return nodes(new Place(site.poolOf(request), request.partition(), ""));
  }

  /** Takes a job that its pool's nodes can hold. */
  Shape of(JobRequest request, int gpus) {
    return shapes.computeIfAbsent(new Asked(request, gpus), any -> find(request, gpus));
  }

  /**
   * The shape that a job had. Where no nodes could give it that, as in a pool that was made
   * smaller, it gives up its CPUs and memory, then its number of nodes, its type of card and its
   * partition.
   */
  private Shape find(JobRequest request, int gpus) {
    String pool = site.poolOf(request);
    BitSet own = nodes(new Place(pool, request.partition(), request.askedGpuType()));
    int count = (int) Math.min(gpus, request.nodes());
    for (int withResources = count > 0 ? 1 : -1; withResources >= 0; withResources--) {
      int each = (gpus + count - 1) / count;
      long cpus = withResources * request.cpus() / count;
      long memory = withResources * request.memoryMb() / count;
      BitSet eligible =
          those(
              own,
              node ->
                  size(node) >= each
                      && holds(machines.get(node).cpus(), cpus)
                      && holds(machines.get(node).memory(), memory));
      if (eligible.cardinality() >= count) {
        return new Shape(
            shared.computeIfAbsent(eligible, any -> eligible), count, each, cpus, memory);
      }
    }
    BitSet enough =
        Stream.of(own, ofPartition(request), nodes(new Place(pool, "", "")))
            .filter(nodes -> nodes.stream().map(this::size).sum() >= gpus)
            .findFirst()
            .orElseThrow();
    return Shape.onFewestNodes(gpus, enough, this::size);
  }

  private BitSet nodes(Place place) {
    return places.computeIfAbsent(
        place,
        any -> {
          BitSet all = new BitSet();
          all.set(0, machines.size());
          BitSet ofPool = those(all, node -> site.nodes().get(node).pools().contains(place.pool));
          BitSet ofPartition =
              thoseOrAll(ofPool, node -> listed(node).pools().contains(place.partition));
          return thoseOrAll(
              ofPartition, node -> listed(node).types().anyMatch(place.gpuType::equalsIgnoreCase));
        });
  }

  private ListedNode listed(int node) {
    return site.nodes().get(node).listed();
  }

  private int size(int node) {
    return listed(node).gpus();
  }

  private static boolean holds(long has, long wanted) {
    return has == 0 || has >= wanted;
  }

  /** A name that no node has says nothing. */
  private static BitSet thoseOrAll(BitSet nodes, IntPredicate wanted) {
    BitSet some = those(nodes, wanted);
    return some.isEmpty() ? nodes : some;
  }

  private static BitSet those(BitSet nodes, IntPredicate wanted) {
    BitSet some = new BitSet();
    nodes.stream().filter(wanted).forEach(some::set);
    return some;
  }
}

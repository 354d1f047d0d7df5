package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.site.JobRequest;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.ingest.nodes.ListedNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/**
 * Each job asks for at most its GPUs' share of a node's CPUs, of its memory, or of both. It is
 * taken to run as long as before.
 */
public record RequestTrim(String typed, boolean cpus, boolean memory) implements Change {

  /** The least that a GPU has to itself on some nodes; infinite where they state none of it. */
  public static double shareOfAGpu(
      Collection<ListedNode> nodes, ToLongFunction<ListedNode> amount) {
    return nodes.stream()
        .filter(node -> amount.applyAsLong(node) > 0)
        .mapToDouble(node -> (double) amount.applyAsLong(node) / node.gpus())
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  UnaryOperator<ReplayJob> on(SiteModel site) {
    Map<List<String>, List<ListedNode>> kindsOfNode = new HashMap<>();
    return job -> {
      JobRequest request = job.submission().request();
      List<ListedNode> nodes =
          kindsOfNode.computeIfAbsent(
              List.of(request.pool(), request.gpuType()), any -> kindsOfNode(site, request));
      return job.asking(
          request.with(
              cpus ? trimmed(request.cpus(), job, nodes, ListedNode::cpus) : request.cpus(),
              memory
                  ? trimmed(request.memoryMb(), job, nodes, ListedNode::memoryMb)
                  : request.memoryMb()));
    };
  }

  /** One of each kind, among those of the job's pool that have the card that it ran on. */
  private static List<ListedNode> kindsOfNode(SiteModel site, JobRequest request) {
    List<ListedNode> ofPool = site.nodes().getOrDefault(request.pool(), List.of());
    List<ListedNode> ofType =
        ofPool.stream().filter(node -> node.type().equalsIgnoreCase(request.gpuType())).toList();
    return (ofType.isEmpty() ? ofPool : ofType)
        .stream().map(node -> node.named("")).distinct().toList();
  }

  private static long trimmed(
      long asked, ReplayJob job, List<ListedNode> nodes, ToLongFunction<ListedNode> amount) {
    return Math.min(asked, Math.max(1, (long) (job.gpus() * shareOfAGpu(nodes, amount))));
  }
}

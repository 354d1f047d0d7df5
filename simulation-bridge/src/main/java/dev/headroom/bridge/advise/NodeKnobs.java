package dev.headroom.bridge.advise;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.bridge.plan.RequestTrim;
import dev.headroom.bridge.plan.SiteChange;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.change.MoreNodes;
import dev.headroom.ingest.nodes.ListedNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Trims what jobs ask of a Slurm site's nodes, and buys more of them. */
record NodeKnobs(SiteModel site, Causes causes) {

  /** A purchase is one of these shares of what is there. */
  static final List<Double> PURCHASES = List.of(0.125, 0.25, 0.5);

  private static final int MOST_TYPES = 3;

  List<Knob> all() {
    List<ListedNode> nodes =
        site.nodes().values().stream()
            .flatMap(List::stream)
            .distinct()
            .sorted(Comparator.comparing(ListedNode::name))
            .toList();
    List<String> types =
        causes.notable(
            nodes.stream().map(MoreNodes::type).distinct(),
            (type, row) ->
                !site.guests().contains(row.pool())
                    && site.nodes().getOrDefault(row.pool(), List.of()).stream()
                        .map(MoreNodes::type)
                        .anyMatch(type::equals),
            MOST_TYPES);
    return Stream.concat(
            Stream.of(trim(nodes)),
            types.stream()
                .map(
                    type ->
                        purchase(
                            nodes.stream()
                                .filter(node -> MoreNodes.type(node).equals(type))
                                .toList())))
        .toList();
  }

  private Knob trim(List<ListedNode> nodes) {
    List<Step> steps = new ArrayList<>();
    if (strands("CPUs")) {
      steps.add(trim(nodes, true, false));
    }
    if (strands("memory")) {
      steps.add(trim(nodes, !steps.isEmpty(), true));
    }
    return Knob.of(steps.stream());
  }

  private boolean strands(String resource) {
    return causes.share(
            row ->
                row.cause() == Reason.Kind.STRANDED
                    && String.valueOf(row.subject()).contains(resource))
        >= Causes.NOTABLE;
  }

  private static Step trim(List<ListedNode> nodes, boolean cpus, boolean memory) {
    List<String> lines = new ArrayList<>();
    nodes.stream()
        .flatMap(node -> node.pools().stream())
        .distinct()
        .sorted()
        .forEach(
            partition -> {
              List<ListedNode> own =
                  nodes.stream().filter(node -> node.pools().contains(partition)).toList();
              lines.add(
                  "# Add to the line of the partition "
                      + Words.quote(partition)
                      + ":"
                      + (cpus ? setting("DefCpuPerGPU", own, ListedNode::cpus) : "")
                      + (memory ? setting("DefMemPerGPU", own, ListedNode::memoryMb) : ""));
            });
    String what = cpus && memory ? "CPUs and memory" : cpus ? "CPUs" : "memory";
    return Step.of(
            new RequestTrim(
                "trim " + (cpus && memory ? "cpu,mem" : cpus ? "cpu" : "mem"), cpus, memory),
            "have jobs ask for no more than their GPUs' share of a node's " + what,
            Lines.conf(lines.toArray(String[]::new)),
            Lines.conf("# Take those defaults off the partitions' lines again."))
        .withCaveat(
            "This assumes that the jobs run as well with less. Slurm's defaults bind only jobs that"
                + " name no amount, so users have to ask for less.");
  }

  private static String setting(
      String key, List<ListedNode> nodes, ToLongFunction<ListedNode> amount) {
    double share = RequestTrim.shareOfAGpu(nodes, amount);
    return Double.isFinite(share) ? " " + key + "=" + Math.max(1, (long) share) : "";
  }

  /** Takes the nodes of one type. A plan copies the last that their file lists. */
  private Knob purchase(List<ListedNode> ofType) {
    ListedNode like =
        Collections.max(ofType, Comparator.comparingInt(node -> site.order().indexOf(node.name())));
    String type = MoreNodes.type(like);
    return Knob.of(
        PURCHASES.stream()
            .map(share -> (int) Math.ceil(share * ofType.size()))
            .map(
                count -> {
                  String names = count == 1 ? "new1" : "new[1-" + count + "]";
                  return Step.of(
                          new SiteChange.AddNodes("add-nodes " + count + "x" + type, count, type),
                          "add "
                              + Words.count(
                                  count, (like.type().isEmpty() ? "" : type + " ") + "node"),
                          Lines.conf(
                              "NodeName="
                                  + names
                                  + (like.cpus() > 0 ? " CPUs=" + like.cpus() : "")
                                  + (like.memoryMb() > 0 ? " RealMemory=" + like.memoryMb() : "")
                                  + (site.countsGpus()
                                      ? " Gres=gpu:"
                                          + (like.type().matches("[\\w.-]+") ? type + ":" : "")
                                          + like.gpus()
                                      : ""),
                              "# Give them their own names, and add those to Nodes= of the"
                                  + " partitions "
                                  + String.join(", ", like.pools())
                                  + "."),
                          Lines.conf("# Take " + names + " out of slurm.conf again."))
                      .adding((long) count * like.gpus())
                      .withCaveat("Before Slurm 23.11, new nodes take a restart of its daemons.");
                }));
  }
}

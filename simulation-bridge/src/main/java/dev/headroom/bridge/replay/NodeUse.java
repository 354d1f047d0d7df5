package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.data.table.ExactSum;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Counts what the runs of one replay on nodes came to, and writes each as a row. */
final class NodeUse implements Consumer<Schedule.Run> {
  private final ReplayTask.Member member;
  private final PolicySpec policy;
  private final Replay replay;
  private final List<Node> nodes;
  private final Consumer<StretchRow> out;

  /** By the job's index, over all its starts. */
  private final int[] starts;

  private final int[] extraNodes;
  private final int[] warmStarts;

  /** By the node's number, in thousandths of a GPU times milliseconds. Like cards share a sum. */
  private final List<ExactSum> heldOfNode;

  NodeUse(ReplayTask.Member member, PolicySpec policy, Replay replay, Consumer<StretchRow> out) {
    this.member = member;
    this.policy = policy;
    this.replay = replay;
    this.out = out;
    nodes = replay.nodes(policy);
    starts = new int[replay.jobs().size()];
    extraNodes = new int[starts.length];
    warmStarts = new int[starts.length];
    Map<String, ExactSum> ofCard = new HashMap<>();
    heldOfNode =
        nodes.stream()
            .map(node -> ofCard.computeIfAbsent(node.card(), card -> new ExactSum()))
            .toList();
  }

  /** The mean for each start of these jobs. */
  double extraNodes(int[] jobs) {
    return perStart(extraNodes, jobs);
  }

  double warmShare(int[] jobs) {
    return perStart(warmStarts, jobs);
  }

  /** The share of a time for which each type was held, as in {@code a100=0.81;v100=0.4}. */
  String useByType(long elapsedMillis) {
    List<String> cards = nodes.stream().map(Node::card).toList();
    ReplayedSite site = replay.setup().site();
    return IntStream.range(0, nodes.size())
        .filter(
            node ->
                !site.hasNodes() || site.nodes().get(node).pools().contains(member.pool().pool()))
        .mapToObj(nodes::get)
        .collect(
            Collectors.groupingBy(
                Node::card, LinkedHashMap::new, Collectors.summingLong(Node::gpus)))
        .entrySet()
        .stream()
        .map(
            card ->
                card.getKey()
                    + "="
                    + Words.significant(
                        heldOfNode
                            .get(cards.indexOf(card.getKey()))
                            .over(card.getValue() * JobRow.MILLI, elapsedMillis),
                        6))
        .collect(Collectors.joining(";"));
  }

  @Override
  public void accept(Schedule.Run run) {
    if (!replay.isIn(run.job(), member.pool().pool())) {
      return;
    }
    Schedule.Place place = requireNonNull(run.place());
    NodeAllocation allocation = place.allocation();
    starts[run.job()]++;
    extraNodes[run.job()] += allocation.extraNodes();
    warmStarts[run.job()] += allocation.warm() ? 1 : 0;
    StringJoiner names = new StringJoiner(",");
    place
        .needs()
        .forEach(
            (node, need) -> {
              heldOfNode.get(node).addProduct(need * replay.unit(), run.end() - run.start());
              names.add(
                  nodes.get(node).name()
                      + ":"
                      + BigDecimal.valueOf(need * replay.unit(), 3)
                          .stripTrailingZeros()
                          .toPlainString());
            });
    out.accept(
        new StretchRow(
            member.pool().trace(),
            member.pool().pool(),
            policy.toString(),
            (double) member.capacityMilliGpus() / JobRow.MILLI,
            replay.jobs().id(run.job()),
            Millis.toSeconds(run.start()),
            Millis.toSeconds(run.end()),
            names.toString(),
            allocation.extraNodes(),
            allocation.speed(),
            allocation.warm(),
            Millis.toSeconds(allocation.loadedBy(run.end())),
            Millis.toSeconds(allocation.drainedBy(run.end())),
            run.preempted()));
  }

  private double perStart(int[] counts, int[] jobs) {
    return (double) Arrays.stream(jobs).mapToLong(job -> counts[job]).sum()
        / (double) Arrays.stream(jobs).mapToLong(job -> starts[job]).sum();
  }
}

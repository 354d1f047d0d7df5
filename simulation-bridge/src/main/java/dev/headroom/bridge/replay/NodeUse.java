package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.table.ExactSum;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.engine.NodeEngine;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Timetable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Watches a replay on nodes: writes each stretch, and counts what its starts and its types of card
 * came to.
 */
final class NodeUse implements Listener {
  private final PoolKey key;
  private final PolicySpec policy;
  private final ReplayPool pool;
  private final Consumer<StretchRow> out;
  private final Timetable timetable;

  /** By the job's index, over all its starts. */
  private final int[] extraNodes;

  private final int[] warmStarts;

  /**
   * By type of card: the GPUs, and the time for which they were held, in thousandths of a GPU and
   * milliseconds.
   */
  private final Map<String, Long> sizes = new LinkedHashMap<>();

  private final Map<String, ExactSum> held = new HashMap<>();
  private final List<ExactSum> heldOfNode = new ArrayList<>();

  private NodeUse(PoolKey key, PolicySpec policy, ReplayPool pool, Consumer<StretchRow> out) {
    this.key = key;
    this.policy = policy;
    this.pool = pool;
    this.out = out;
    timetable = new Timetable(pool.jobs().size());
    extraNodes = new int[pool.jobs().size()];
    warmStarts = new int[extraNodes.length];
  }

  /** Replays a pool that runs on nodes under this policy. */
  static NodeUse of(
      PoolKey key,
      PolicySpec policy,
      ReplayPool pool,
      long restartCostMillis,
      Consumer<StretchRow> out) {
    NodeUse use = new NodeUse(key, policy, pool, out);
    NodeEngine engine = (NodeEngine) pool.engine(policy, restartCostMillis, policy::create, use);
    for (Node node : engine.pool().layout().nodes()) {
      use.sizes.merge(node.card(), node.gpus() * engine.pool().perGpu() * pool.unit(), Long::sum);
      use.heldOfNode.add(use.held.computeIfAbsent(node.card(), card -> new ExactSum()));
    }
    pool.recorded().run(engine);
    return use;
  }

  Timetable timetable() {
    return timetable;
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
    return sizes.entrySet().stream()
        .map(
            type ->
                type.getKey()
                    + "="
                    + Words.significant(
                        requireNonNull(held.get(type.getKey()))
                            .over(type.getValue(), elapsedMillis),
                        6))
        .collect(Collectors.joining(";"));
  }

  @Override
  public void started(Engine engine, int job) {
    timetable.started(engine, job);
  }

  @Override
  public void preempted(Engine engine, int job) {
    timetable.preempted(engine, job);
    stopped((NodeEngine) engine, job, true);
  }

  @Override
  public void finished(Engine engine, int job) {
    timetable.finished(engine, job);
    stopped((NodeEngine) engine, job, false);
  }

  private void stopped(NodeEngine engine, int job, boolean preempted) {
    int index = engine.jobs().number(job);
    NodeAllocation allocation = engine.allocation(job);
    extraNodes[index] += allocation.extraNodes();
    warmStarts[index] += allocation.warm() ? 1 : 0;
    StringJoiner nodes = new StringJoiner(",");
    engine
        .pool()
        .byNode(allocation.gpus(), engine.need(job))
        .forEach(
            (node, amount) -> {
              heldOfNode
                  .get(node)
                  .addProduct(amount * pool.unit(), engine.now() - allocation.start());
              nodes.add(
                  engine.pool().layout().nodes().get(node).name()
                      + ":"
                      + BigDecimal.valueOf(amount * pool.unit(), 3)
                          .stripTrailingZeros()
                          .toPlainString());
            });
    out.accept(
        new StretchRow(
            key.trace(),
            key.pool(),
            policy.toString(),
            (double) (pool.capacity() * pool.unit()) / JobRow.MILLI,
            pool.jobs().id(index),
            Millis.toSeconds(allocation.start()),
            Millis.toSeconds(engine.now()),
            nodes.toString(),
            allocation.extraNodes(),
            allocation.speed(),
            allocation.warm(),
            Millis.toSeconds(allocation.loadedBy(engine.now())),
            Millis.toSeconds(allocation.drainedBy(engine.now())),
            preempted));
  }

  private double perStart(int[] counts, int[] jobs) {
    return (double) Arrays.stream(jobs).mapToLong(job -> counts[job]).sum()
        / (double) Arrays.stream(jobs).mapToLong(job -> 1 + timetable.preemptions(job)).sum();
  }
}

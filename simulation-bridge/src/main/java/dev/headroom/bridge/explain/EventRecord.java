package dev.headroom.bridge.explain;

import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.ReplayPool;
import dev.headroom.data.table.ExactSum;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.engine.NodeEngine;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Every stretch for which each job of a replay held its GPUs. Times are in milliseconds. */
final class EventRecord implements Listener {
  /** A job holding its GPUs over {@code [start, end)}. */
  record Stretch(int number, long start, long end) {}

  /**
   * A stretch on nodes.
   *
   * @param milliGpus what it holds of each node, by the node's number
   */
  record Placed(int number, NodeAllocation allocation, long end, Map<Integer, Long> milliGpus) {}

  private final ReplayPool pool;
  private final Stretches stretches;
  private final long[] lastStarts;
  private final long[] ends;

  /** On nodes, each stretch again with its place. Elsewhere both are empty. */
  private final List<Placed> placed = new ArrayList<>();

  private List<Node> nodes = List.of();

  EventRecord(ReplayPool pool) {
    this.pool = pool;
    lastStarts = new long[pool.jobs().size()];
    ends = new long[lastStarts.length];
    stretches = new Stretches(lastStarts.length);
  }

  static EventRecord of(ReplayPool pool, PolicySpec policy, long restartCost) {
    EventRecord record = new EventRecord(pool);
    pool.recorded().run(pool.engine(policy, restartCost, policy::create, record));
    return record;
  }

  @Override
  public void started(Engine engine, int job) {
    lastStarts[engine.jobs().number(job)] = engine.now();
  }

  @Override
  public void preempted(Engine engine, int job) {
    finished(engine, job);
  }

  @Override
  public void finished(Engine engine, int job) {
    stopAt(engine, job, engine.now());
  }

  /** Adds the stretch that a job is in. The last one is its end. */
  void stopAt(Engine engine, int job, long end) {
    int number = engine.jobs().number(job);
    stretches.append(new Stretch(number, lastStarts[number], end));
    ends[number] = end;
    if (engine instanceof NodeEngine onNodes) {
      nodes = onNodes.pool().layout().nodes();
      Map<Integer, Long> held =
          onNodes.pool().byNode(onNodes.allocation(job).gpus(), engine.need(job));
      held.replaceAll((node, amount) -> amount * pool.unit());
      placed.add(new Placed(number, onNodes.allocation(job), end, held));
    }
  }

  List<Placed> placed() {
    return placed;
  }

  List<Node> nodes() {
    return nodes;
  }

  ReplayPool pool() {
    return pool;
  }

  ReplayJob job(int number) {
    return pool.jobs().get(number);
  }

  List<Stretch> stretches() {
    return stretches;
  }

  long firstStart(int number) {
    return stretches.stream()
        .filter(stretch -> stretch.number() == number)
        .findFirst()
        .orElseThrow()
        .start();
  }

  long end(int number) {
    return ends[number];
  }

  long delay(int number) {
    return pool.jobs().delay(number, ends[number]);
  }

  /** The jobs of at least so many thousandths of a GPU. */
  IntStream numbers(long fromMilliGpus) {
    return IntStream.range(0, ends.length)
        .filter(number -> pool.jobs().milliGpus(number) >= fromMilliGpus);
  }

  double meanDelaySeconds() {
    ExactSum sum = new ExactSum();
    numbers(0).forEach(number -> sum.add(delay(number)));
    return sum.over(ends.length, 1_000);
  }

  long makespan() {
    return Arrays.stream(ends).max().orElseThrow() - pool.jobs().submit(0);
  }
}

package dev.headroom.bridge.explain;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.PoolJobs;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.table.ExactSum;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.NodeAllocation;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * Where the time of some GPUs went in one replay. Each part is worked out on its own, in integers.
 */
final class Accounts {
  /** Thousandths of a GPU x milliseconds in a GPU second. */
  private static final long GPU_SECOND = 1_000_000;

  private final WaitingTime waiting;
  private final ExactSum compute = new ExactSum();
  private final ExactSum overhead = new ExactSum();
  private final ExactSum idleWaiting = new ExactSum();
  private final ExactSum idleEmpty = new ExactSum();
  private final ExactSum total = new ExactSum();

  private Accounts(EventRecord record, WaitingTime waiting, long milliGpus) {
    this.waiting = waiting;
    long first = record.pool().jobs().submit(0);
    hold(-milliGpus, first, first + record.makespan());
    total.addProduct(milliGpus, record.makespan());
  }

  /** Of the whole pool. */
  static Accounts of(EventRecord record, long restartCost) {
    Accounts accounts =
        new Accounts(
            record, new WaitingTime(record), record.pool().capacity() * record.pool().unit());
    if (!record.nodes().isEmpty()) {
      addPlaced(record, restartCost, node -> accounts);
      return accounts;
    }
    PoolJobs jobs = record.pool().jobs();
    jobs.indexes()
        .forEach(
            number ->
                accounts.compute.addProduct(
                    jobs.milliGpus(number),
                    ReplayJob.atSpeedOne(jobs.duration(number), jobs.speed(number))));
    BitSet started = new BitSet();
    for (EventRecord.Stretch stretch : record.stretches()) {
      long milliGpus = jobs.milliGpus(stretch.number());
      accounts.overhead.addProduct(milliGpus, started.get(stretch.number()) ? restartCost : 0);
      started.set(stretch.number());
      accounts.hold(milliGpus, stretch.start(), stretch.end());
    }
    return accounts;
  }

  /** Of each type of card; none unless the replay was on nodes. */
  static Map<String, Accounts> byCard(EventRecord record, long restartCost) {
    Map<String, Accounts> accounts = new LinkedHashMap<>();
    List<Node> nodes = record.nodes();
    if (!nodes.isEmpty()) {
      WaitingTime waiting = new WaitingTime(record);
      // Where a pool has no nodes stated, its one node may count in a larger unit than GPUs.

      nodes.stream()
          .collect(
              Collectors.groupingBy(
                  Node::card, LinkedHashMap::new, Collectors.summingLong(Node::gpus)))
          .forEach(
              (card, gpus) ->
                  accounts.put(
                      card,
                      new Accounts(
                          record,
                          waiting,
                          nodes.size() == 1
                              ? record.pool().capacity() * record.pool().unit()
                              : gpus * JobRow.MILLI)));
      List<Accounts> ofNode =
          nodes.stream().map(node -> requireNonNull(accounts.get(node.card()))).toList();
      addPlaced(record, restartCost, ofNode::get);
    }
    return accounts;
  }

  AccountingRow row(String policy) {
    return new AccountingRow(
        policy,
        compute.over(GPU_SECOND),
        overhead.over(GPU_SECOND),
        idleWaiting.over(GPU_SECOND),
        idleEmpty.over(GPU_SECOND),
        total.over(GPU_SECOND));
  }

  /** A stretch after a preemption computes its restart first. */
  private static void addPlaced(
      EventRecord record, long restartCost, IntFunction<Accounts> ofNode) {
    Map<Integer, Long> restartsOwed = new HashMap<>();
    for (EventRecord.Placed placed : record.placed()) {
      NodeAllocation allocation = placed.allocation();
      long owed = restartsOwed.getOrDefault(placed.number(), 0L);
      long computed = allocation.computedBy(placed.end());
      long restart = Math.min(computed, NodeAllocation.ticks(owed, allocation.pace()));
      restartsOwed.put(
          placed.number(), Math.max(0, owed - allocation.workDoneBy(placed.end())) + restartCost);
      placed
          .milliGpus()
          .forEach(
              (node, milliGpus) -> {
                Accounts accounts = ofNode.apply(node);
                accounts.compute.addProduct(milliGpus, computed - restart);
                accounts.overhead.addProduct(
                    milliGpus,
                    allocation.loadedBy(placed.end())
                        + restart
                        + allocation.drainedBy(placed.end()));
                accounts.hold(milliGpus, allocation.start(), placed.end());
              });
    }
  }

  /** Takes a stretch out of the idle time or, with an amount below 0, puts it in. */
  private void hold(long milliGpus, long start, long end) {
    long whileJobsWaited = waiting.within(start, end);
    idleWaiting.addProduct(-milliGpus, whileJobsWaited);
    idleEmpty.addProduct(-milliGpus, end - start - whileJobsWaited);
  }
}

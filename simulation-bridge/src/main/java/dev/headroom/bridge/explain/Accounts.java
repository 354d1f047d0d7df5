package dev.headroom.bridge.explain;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.JobTable;
import dev.headroom.data.table.ExactSum;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.workload.Schedule;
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

  private Accounts(FullSchedule record, WaitingTime waiting, long milliGpus) {
    this.waiting = waiting;
    long first = record.replay().jobs().submit(0);
    hold(-milliGpus, first, first + record.makespan());
    total.addProduct(milliGpus, record.makespan());
  }

  /** Of the whole pool. */
  static Accounts of(FullSchedule record) {
    Accounts accounts =
        new Accounts(record, new WaitingTime(record), record.replay().setup().capacityMilliGpus());
    if (!record.nodes().isEmpty()) {
      addPlaced(record, node -> accounts);
      return accounts;
    }
    JobTable jobs = record.replay().jobs();
    jobs.indexes()
        .forEach(
            number ->
                accounts.compute.addProduct(jobs.milliGpus(number), record.replay().work(number)));

    for (Schedule.Run run : record.runs()) {
      long milliGpus = jobs.milliGpus(run.job());
      accounts.overhead.addProduct(
          milliGpus, run.preempted() ? record.replay().setup().restartCostMillis() : 0);
      accounts.hold(milliGpus, run.start(), run.end());
    }
    return accounts;
  }

  /** Of each type of card; none unless the replay was on nodes. */
  static Map<String, Accounts> byCard(FullSchedule record) {
    Map<String, Accounts> accounts = new LinkedHashMap<>();
    List<Node> nodes = record.nodes();
    if (!nodes.isEmpty()) {
      WaitingTime waiting = new WaitingTime(record);
      // The one node of a pool that has none stated may hold a part of a GPU.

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
                              ? record.replay().setup().capacityMilliGpus()
                              : gpus * JobRow.MILLI)));
      List<Accounts> ofNode =
          nodes.stream().map(node -> requireNonNull(accounts.get(node.card()))).toList();
      addPlaced(record, ofNode::get);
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

  /** A run after a preemption computes its restart first. */
  private static void addPlaced(FullSchedule record, IntFunction<Accounts> ofNode) {
    Map<Integer, Long> restartsOwed = new HashMap<>();
    for (Schedule.Run run : record.runs()) {
      NodeAllocation allocation = requireNonNull(run.place()).allocation();
      long owed = restartsOwed.getOrDefault(run.job(), 0L);
      long computed = allocation.computedBy(run.end());
      long restart = Math.min(computed, NodeAllocation.ticks(owed, allocation.pace()));
      restartsOwed.put(
          run.job(),
          Math.max(0, owed - allocation.workDoneBy(run.end()))
              + record.replay().setup().restartCostMillis());
      requireNonNull(run.place())
          .needs()
          .forEach(
              (node, need) -> {
                long milliGpus = need * record.replay().unit();
                Accounts accounts = ofNode.apply(node);
                accounts.compute.addProduct(milliGpus, computed - restart);
                accounts.overhead.addProduct(
                    milliGpus,
                    allocation.loadedBy(run.end()) + restart + allocation.drainedBy(run.end()));
                accounts.hold(milliGpus, allocation.start(), run.end());
              });
    }
  }

  /** Takes a run out of the idle time or, with an amount below 0, puts it in. */
  private void hold(long milliGpus, long start, long end) {
    long whileJobsWaited = waiting.within(start, end);
    idleWaiting.addProduct(-milliGpus, whileJobsWaited);
    idleEmpty.addProduct(-milliGpus, end - start - whileJobsWaited);
  }
}

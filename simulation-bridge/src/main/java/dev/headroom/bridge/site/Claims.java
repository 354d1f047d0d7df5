package dev.headroom.bridge.site;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.quota.QuotaTree;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.simulation.quota.Ledger;
import dev.headroom.simulation.site.Cohorts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Says what each job of a replay asks of its ClusterQueue, and gives the queues as the engine takes
 * them.
 */
final class Claims {

  private final ReplayedSite site;
  private final QuotaTree tree;
  private final Ledger empty;
  private final Map<String, Integer> numbers = new HashMap<>();

  Claims(ReplayedSite site) {
    this.site = site;
    tree = new QuotaTree(site.queues());
    empty = new Ledger(tree.limits());
    site.queues().queues().keySet().forEach(name -> numbers.put(name, numbers.size()));
  }

  /**
   * Where none of its own flavors could hold the job, as in a queue that was made smaller, it takes
   * any.
   */
  Cohorts.Claim of(JobRequest request, long milliGpus) {
    String queue = site.poolOf(request);
    List<Integer> own = tree.quotas(queue, request.askedGpuType());
    return new Cohorts.Claim(
        requireNonNull(numbers.get(queue)),
        reach(own) >= milliGpus ? own : tree.quotas(queue, ""),
        milliGpus,
        request.priority());
  }

  /** The largest job that a queue could ever admit, in thousandths of a GPU. */
  long reach(String queue) {
    return reach(tree.quotas(queue, ""));
  }

  Cohorts cohorts() {
    Map<Object, Integer> trees = new HashMap<>();
    return new Cohorts(
        tree.limits(),
        site.queues().queues().values().stream()
            .map(
                queue -> {
                  List<QuotaHolder> above = site.queues().above(queue);
                  Object root = above.isEmpty() ? queue : above.get(above.size() - 1).name();
                  return queue(queue, trees.computeIfAbsent(root, any -> trees.size()));
                })
            .toList());
  }

  private long reach(List<Integer> quotas) {
    return quotas.stream().mapToLong(empty::reach).max().orElse(0);
  }

  private static Cohorts.Queue queue(QuotaHolder queue, int tree) {
    return new Cohorts.Queue(
        tree,
        !queue.hasDefault(QuotaHolder.STRATEGY),
        victims(queue.setting(QuotaHolder.WITHIN)),
        victims(queue.setting(QuotaHolder.RECLAIM)),
        queue.hasDefault(QuotaHolder.BORROW)
            ? Cohorts.Queue.NEVER
            : Long.parseLong(queue.setting(QuotaHolder.THRESHOLD)),
        new Cohorts.Search(
            queue.hasDefault(QuotaHolder.WHEN_CAN_BORROW),
            !queue.hasDefault(QuotaHolder.WHEN_CAN_PREEMPT),
            !queue.hasDefault(QuotaHolder.PREFERENCE)));
  }

  private static Cohorts.Victims victims(String policy) {
    return switch (policy) {
      case "LowerPriority" -> Cohorts.Victims.LOWER_PRIORITY;
      case "LowerOrNewerEqualPriority" -> Cohorts.Victims.LOWER_OR_NEWER_EQUAL_PRIORITY;
      case "Any" -> Cohorts.Victims.ANY;
      default -> Cohorts.Victims.NEVER;
    };
  }
}

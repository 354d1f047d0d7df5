package dev.headroom.analysis.quota;

import static java.util.Objects.requireNonNull;

import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.simulation.quota.Ledger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Numbers the quotas of some queues and of the cohorts above them. Each flavor has a tree of its
 * own. Amounts are in thousandths of a GPU.
 */
public final class QuotaTree {

  /** Whose quota of which flavor one number stands for. */
  public record Entry(QuotaHolder holder, boolean isQueue, String flavor) {}

  private record Key(String name, boolean isQueue, String flavor) {}

  private final KueueQueues site;
  private final List<Ledger.Limit> limits = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Key, Integer> numbers = new HashMap<>();

  public QuotaTree(KueueQueues site) {
    this.site = site;
    site.queues()
        .values()
        .forEach(queue -> queue.quotas().forEach(quota -> number(queue, true, quota.flavor())));
    site.cohorts()
        .values()
        .forEach(cohort -> cohort.quotas().forEach(quota -> number(cohort, false, quota.flavor())));
  }

  public List<Ledger.Limit> limits() {
    return limits;
  }

  public Entry entry(int quota) {
    return entries.get(quota);
  }

  /** All GPUs that any queue or cohort has. */
  public long total() {
    return limits.stream().mapToLong(Ledger.Limit::most).sum();
  }

  /**
   * The quotas of a queue in their order, for some flavors with commas between. Where it has none
   * of those, they are all of its own.
   */
  public List<Integer> quotas(String queue, String flavors) {
    List<String> wanted = List.of(flavors.split(","));
    List<Integer> all =
        requireNonNull(site.queues().get(queue)).quotas().stream()
            .map(quota -> requireNonNull(numbers.get(new Key(queue, true, quota.flavor()))))
            .toList();
    List<Integer> some =
        all.stream().filter(quota -> wanted.contains(entry(quota).flavor)).toList();
    return some.isEmpty() ? all : some;
  }

  private int number(QuotaHolder holder, boolean isQueue, String flavor) {
    Key key = new Key(holder.name(), isQueue, flavor);
    Integer known = numbers.get(key);
    if (known != null) {
      return known;
    }
    int parent =
        holder.cohort().isEmpty()
            ? Ledger.NONE
            : number(site.cohort(holder.cohort()), false, flavor);
    QuotaHolder.FlavorQuota quota =
        holder.quotas().stream()
            .filter(one -> one.flavor().equals(flavor))
            .findFirst()
            .orElse(new QuotaHolder.FlavorQuota(flavor, 0, null, null));
    numbers.put(key, limits.size());
    entries.add(new Entry(holder, isQueue, flavor));
    limits.add(
        new Ledger.Limit(
            quota.nominal(),
            parent,
            Objects.requireNonNullElse(quota.borrowingLimit(), Ledger.UNLIMITED),
            Objects.requireNonNullElse(quota.lendingLimit(), Ledger.UNLIMITED)));
    return limits.size() - 1;
  }
}

package dev.headroom.ingest.kueue;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a Kueue site lays down. All is by name.
 *
 * @param cohorts those that have an object of their own
 * @param localQueues the ClusterQueue of each NAMESPACE/NAME
 */
public record KueueQueues(
    NavigableMap<String, QuotaHolder> queues,
    NavigableMap<String, QuotaHolder> cohorts,
    NavigableMap<String, String> localQueues,
    NavigableMap<String, Flavor> flavors)
    implements Serializable {

  public static final KueueQueues NONE =
      new KueueQueues(new TreeMap<>(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());

  /** Whether any ClusterQueue is known. */
  public boolean hasAny() {
    return !queues.isEmpty();
  }

  /** A cohort that has no object has no quota or parent of its own. */
  public QuotaHolder cohort(String name) {
    return cohorts.getOrDefault(name, QuotaHolder.of(name, "", List.of()));
  }

  /**
   * The cohorts above a queue or a cohort, the nearest first. Refuses a circle, in which Kueue
   * admits nothing.
   */
  public List<QuotaHolder> above(QuotaHolder holder) {
    List<QuotaHolder> above = new ArrayList<>();
    for (String name = holder.cohort(); !name.isEmpty(); name = cohort(name).cohort()) {
      if (above.contains(cohort(name))) {
        throw new UserError(
            "The cohort " + Words.quote(name) + " is its own ancestor. Mend its parentName.");
      }
      above.add(cohort(name));
    }
    return above;
  }

  public KueueQueues withQueue(QuotaHolder queue) {
    return new KueueQueues(
        plus(queues, Map.of(queue.name(), queue)), cohorts, localQueues, flavors);
  }

  public KueueQueues withCohort(QuotaHolder cohort) {
    return new KueueQueues(
        queues, plus(cohorts, Map.of(cohort.name(), cohort)), localQueues, flavors);
  }

  /**
   * With other objects in the place of those of the same name, as {@code kubectl apply} would leave
   * it.
   */
  public KueueQueues applying(KueueQueues other) {
    return new KueueQueues(
        plus(queues, other.queues),
        plus(cohorts, other.cohorts),
        plus(localQueues, other.localQueues),
        plus(flavors, other.flavors));
  }

  /**
   * Some queues in a new cohort, in which they borrow without limit and reclaim what they have
   * lent.
   */
  public KueueQueues inOneCohort(List<String> names) {
    KueueQueues joined = this;
    for (String name : names) {
      QuotaHolder queue = requireNonNull(queues.get(name));
      joined =
          joined.withQueue(
              queue
                  .in(String.join("+", names))
                  .with(QuotaHolder.RECLAIM, "Any")
                  .with(
                      queue.quotas().stream()
                          .map(
                              quota ->
                                  new QuotaHolder.FlavorQuota(
                                      quota.flavor(), quota.nominal(), null, null))
                          .toList()));
    }
    return joined;
  }

  /** A sentence on what bears on admission and is not modelled, if there is any such thing. */
  public List<String> remarks() {
    NavigableMap<String, List<String>> holders = new TreeMap<>();
    Stream.concat(queues.values().stream(), cohorts.values().stream())
        .forEach(
            holder ->
                holder
                    .unmodelled()
                    .keySet()
                    .forEach(
                        what ->
                            holders
                                .computeIfAbsent(what, any -> new ArrayList<>())
                                .add(holder.name())));
    return holders.isEmpty()
        ? List.of()
        : List.of(
            "These bear on what Kueue admits and are not modelled, so the causes of waiting and"
                + " every replay under kueue leave them out: "
                + holders.entrySet().stream()
                    .map(one -> one.getKey() + " (" + Words.some(one.getValue(), 3) + ")")
                    .collect(Collectors.joining("; "))
                + ".");
  }

  private static <T> NavigableMap<String, T> plus(Map<String, T> old, Map<String, T> more) {
    NavigableMap<String, T> both = new TreeMap<>(old);
    both.putAll(more);
    return both;
  }
}

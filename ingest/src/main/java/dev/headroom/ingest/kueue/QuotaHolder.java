package dev.headroom.ingest.kueue;

import static java.util.Objects.requireNonNull;

import dev.headroom.ingest.text.BadValue;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A ClusterQueue or a Cohort.
 *
 * @param cohort the one that it is in; or else empty
 * @param quotas of GPUs, in the order of its flavors
 * @param settings a queue's, by their paths in its spec; only those of {@link #SETTINGS}, and only
 *     where they are not the default
 * @param unmodelled what else bears on admission, by the words for it, with its value
 * @param paths JSON pointers into its object: by the flavor, to its only quota of GPUs; and under
 *     {@link #COHORT}, to the name of its cohort
 */
public record QuotaHolder(
    String name,
    String cohort,
    List<FlavorQuota> quotas,
    NavigableMap<String, String> settings,
    NavigableMap<String, String> unmodelled,
    NavigableMap<String, String> paths)
    implements Serializable {

  public static final String COHORT = "cohortName";
  public static final String STRATEGY = "queueingStrategy";
  public static final String WITHIN = "preemption.withinClusterQueue";
  public static final String RECLAIM = "preemption.reclaimWithinCohort";
  public static final String BORROW = "preemption.borrowWithinCohort.policy";
  public static final String THRESHOLD = "preemption.borrowWithinCohort.maxPriorityThreshold";
  public static final String WHEN_CAN_BORROW = "flavorFungibility.whenCanBorrow";
  public static final String WHEN_CAN_PREEMPT = "flavorFungibility.whenCanPreempt";
  public static final String PREFERENCE = "flavorFungibility.preference";

  /** The values that each setting takes, with its default first. The threshold takes any number. */
  public static final Map<String, List<String>> SETTINGS =
      Collections.unmodifiableMap(
          new TreeMap<>(
              Map.of(
                  STRATEGY,
                  List.of("BestEffortFIFO", "StrictFIFO"),
                  WITHIN,
                  List.of("Never", "LowerPriority", "LowerOrNewerEqualPriority"),
                  RECLAIM,
                  List.of("Never", "LowerPriority", "Any"),
                  BORROW,
                  List.of("Never", "LowerPriority"),
                  THRESHOLD,
                  List.of(String.valueOf(Integer.MAX_VALUE)),
                  WHEN_CAN_BORROW,
                  List.of("MayStopSearch", "TryNextFlavor"),
                  WHEN_CAN_PREEMPT,
                  List.of("TryNextFlavor", "MayStopSearch"),
                  PREFERENCE,
                  List.of("BorrowingOverPreemption", "PreemptionOverBorrowing"))));

  /** In thousandths of a GPU. A limit is null where there is none. */
  public record FlavorQuota(
      String flavor, long nominal, @Nullable Long borrowingLimit, @Nullable Long lendingLimit)
      implements Serializable {}

  /** One with the default settings. */
  public static QuotaHolder of(String name, String cohort, List<FlavorQuota> quotas) {
    return new QuotaHolder(name, cohort, quotas, new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
  }

  /** Over all flavors, in thousandths of a GPU. */
  public long nominal() {
    return quotas.stream().mapToLong(FlavorQuota::nominal).sum();
  }

  public String setting(String key) {
    return settings.getOrDefault(key, values(key).get(0));
  }

  public boolean hasDefault(String key) {
    return !settings.containsKey(key);
  }

  /** Refuses a value that Kueue would not take. Those of v1beta1 go by their later names. */
  public QuotaHolder with(String key, String typed) {
    String value =
        (key.equals(WHEN_CAN_BORROW) && typed.equals("Borrow"))
                || (key.equals(WHEN_CAN_PREEMPT) && typed.equals("Preempt"))
            ? "MayStopSearch"
            : values(key).stream().filter(typed::equalsIgnoreCase).findFirst().orElse(typed);
    if (key.equals(THRESHOLD) ? !value.matches("-?\\d{1,10}") : !values(key).contains(value)) {
      throw new BadValue(
          typed,
          "a value of "
              + key
              + " ("
              + (key.equals(THRESHOLD) ? "a whole number" : String.join(", ", values(key)))
              + ")");
    }
    NavigableMap<String, String> changed = new TreeMap<>(settings);
    changed.put(key, value);
    changed.remove(key, values(key).get(0));
    return new QuotaHolder(name, cohort, quotas, changed, unmodelled, paths);
  }

  public QuotaHolder with(List<FlavorQuota> other) {
    return new QuotaHolder(name, cohort, other, settings, unmodelled, paths);
  }

  /** Outside a cohort, limits on borrowing and lending mean nothing. */
  public QuotaHolder in(String otherCohort) {
    return new QuotaHolder(name, otherCohort, quotas, settings, unmodelled, paths);
  }

  /**
   * With more GPUs in its largest flavor, or with fewer in its smallest ones. Takes thousandths.
   */
  public QuotaHolder grownBy(long more) {
    List<FlavorQuota> changed = new ArrayList<>(quotas);
    long rest = more;
    for (FlavorQuota quota :
        quotas.stream()
            .sorted(Comparator.comparingLong(one -> -Long.signum(more) * one.nominal))
            .toList()) {
      long nominal = Math.max(0, quota.nominal + rest);
      rest -= nominal - quota.nominal;
      changed.set(
          quotas.indexOf(quota),
          new FlavorQuota(quota.flavor, nominal, quota.borrowingLimit, quota.lendingLimit));
    }
    return with(changed);
  }

  private static List<String> values(String key) {
    return requireNonNull(SETTINGS.get(key));
  }
}

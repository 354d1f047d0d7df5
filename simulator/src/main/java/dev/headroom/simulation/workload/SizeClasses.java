package dev.headroom.simulation.workload;

import dev.headroom.simulation.quota.Ledger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Sorts given jobs into size classes: one for each need, and for each capped account that has jobs
 * of that need.
 */
final class SizeClasses {
  private record Key(long need, int limit) {}

  private static final Comparator<Key> ORDER =
      Comparator.comparingLong(Key::need).thenComparingInt(Key::limit);

  private final JobColumns given;
  private final Map<String, Integer> limitOfAccount = new HashMap<>();
  private final List<Ledger.Limit> limits = new ArrayList<>();
  private final List<Key> keys;
  private final long[] needs;

  SizeClasses(JobColumns given) {
    this.given = given;
    new TreeMap<>(given.caps())
        .forEach(
            (account, most) -> {
              limitOfAccount.put(account, limits.size());
              limits.add(new Ledger.Limit(account, most, Ledger.NONE));
            });
    keys = IntStream.range(0, given.size()).mapToObj(this::key).distinct().sorted(ORDER).toList();
    needs = keys.stream().mapToLong(Key::need).toArray();
  }

  long[] needs() {
    return needs;
  }

  /** The class of the job with this number. */
  int of(int number) {
    return limits.isEmpty()
        ? Arrays.binarySearch(needs, given.need(number))
        : Collections.binarySearch(keys, key(number), ORDER);
  }

  List<Ledger.Limit> limits() {
    return limits;
  }

  int limitOf(int sizeClass) {
    return keys.get(sizeClass).limit();
  }

  private Key key(int number) {
    return new Key(
        given.need(number),
        limits.isEmpty()
            ? Ledger.NONE
            : limitOfAccount.getOrDefault(given.owner(number).accountOrUser(), Ledger.NONE));
  }
}

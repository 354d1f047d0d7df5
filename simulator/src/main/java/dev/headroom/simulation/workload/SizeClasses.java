package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Caps;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sorts given jobs into size classes: one for each need, and for each capped account that has jobs
 * of that need.
 */
final class SizeClasses {
  /** Cap 0 is that of the jobs that have none. */
  private record Key(long need, int cap) {}

  private static final Comparator<Key> ORDER =
      Comparator.comparingLong(Key::need).thenComparingInt(Key::cap);

  private final JobColumns given;
  private final Map<String, Integer> capOfAccount = new HashMap<>();
  private final long[] limits;
  private final List<Key> keys;
  private final long[] needs;

  SizeClasses(JobColumns given) {
    this.given = given;
    limits = new long[given.caps().size() + 1];
    limits[0] = Long.MAX_VALUE;
    new TreeMap<>(given.caps())
        .forEach(
            (account, limit) -> {
              capOfAccount.put(account, capOfAccount.size() + 1);
              limits[capOfAccount.size()] = limit;
            });
    Set<Key> found = new HashSet<>();
    for (int number = 0; number < given.size(); number++) {
      found.add(key(number));
    }
    keys = found.stream().sorted(ORDER).toList();
    needs = keys.stream().mapToLong(Key::need).toArray();
  }

  long[] needs() {
    return needs;
  }

  /** The class of the job with this number. */
  int of(int number) {
    return capOfAccount.isEmpty()
        ? Arrays.binarySearch(needs, given.need(number))
        : Collections.binarySearch(keys, key(number), ORDER);
  }

  @Nullable Caps caps() {
    return capOfAccount.isEmpty()
        ? null
        : new Caps(keys.stream().mapToInt(Key::cap).toArray(), limits);
  }

  private Key key(int number) {
    return new Key(
        given.need(number),
        capOfAccount.isEmpty()
            ? 0
            : capOfAccount.getOrDefault(given.owner(number).accountOrUser(), 0));
  }
}

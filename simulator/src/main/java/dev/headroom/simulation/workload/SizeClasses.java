package dev.headroom.simulation.workload;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.site.JobKind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts given jobs into size classes: one for each need and kind of job, by rising need. */
final class SizeClasses {
  private record Key(long need, int kind) {}

  private final JobColumns given;
  private final long[] needs;
  private final JobKind[] kinds;

  /** By the job's number. Null where there are no kinds, and its need tells. */
  private final int @Nullable [] classes;

  SizeClasses(JobColumns given) {
    this.given = given;
    List<JobKind> known = given.rules().kinds();
    IntFunction<Key> keyOf =
        number -> new Key(given.need(number), known.isEmpty() ? 0 : given.kind(number));
    List<Key> keys =
        IntStream.range(0, given.size())
            .mapToObj(keyOf)
            .distinct()
            .sorted(Comparator.comparingLong(Key::need).thenComparingInt(Key::kind))
            .toList();
    needs = keys.stream().mapToLong(Key::need).toArray();
    kinds =
        keys.stream()
            .map(key -> known.isEmpty() ? JobKind.PLAIN : known.get(key.kind))
            .toArray(JobKind[]::new);
    Map<Key, Integer> places = new HashMap<>();
    keys.forEach(key -> places.put(key, places.size()));
    classes =
        known.isEmpty()
            ? null
            : IntStream.range(0, given.size())
                .map(number -> requireNonNull(places.get(keyOf.apply(number))))
                .toArray();
  }

  long[] needs() {
    return needs;
  }

  /** The class of the job with this number. */
  int of(int number) {
    return classes == null ? Arrays.binarySearch(needs, given.need(number)) : classes[number];
  }

  JobKind kind(int sizeClass) {
    return kinds[sizeClass];
  }
}

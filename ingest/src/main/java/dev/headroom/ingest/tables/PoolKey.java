package dev.headroom.ingest.tables;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import java.io.Serializable;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Names a pool within a run. */
public record PoolKey(String trace, String pool) implements Comparable<PoolKey>, Serializable {
  private static final Comparator<PoolKey> ORDER =
      Comparator.comparing(PoolKey::trace).thenComparing(PoolKey::pool);

  /**
   * Whether a user who wrote POOL or TRACE/POOL meant this pool, or one of the partitions that it
   * joins.
   */
  public boolean isNamed(String name) {
    return isNamedWhole(name) || parts().anyMatch(part -> part.isNamedWhole(name));
  }

  public boolean isNamedWhole(String name) {
    return name.equals(pool) || name.equals(toString());
  }

  /** What a user stated for this pool, or else for one of the partitions that it joins. */
  public <T> Optional<T> lookUpByAnyName(Map<String, T> stated) {
    return lookUp(stated)
        .or(() -> parts().flatMap(part -> part.lookUp(stated).stream()).findFirst());
  }

  private Stream<PoolKey> parts() {
    return Arrays.stream(pool.split("\\+")).map(part -> new PoolKey(trace, part));
  }

  /**
   * Whether a name in a file stands for this pool, among all that the log has. Its spelling counts
   * only where that tells pools apart.
   */
  public boolean isMeantBy(String name, Collection<PoolKey> all) {
    return isNamed(name)
        || (isNamedInAnySpelling(name)
            && all.stream()
                .noneMatch(other -> other.isNamedInAnySpelling(name) && !other.pool.equals(pool)));
  }

  /** A name without what a slip of typing adds: capitals, letters of full width, a final stop. */
  public static String plainSpelling(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replaceFirst("\\.$", "");
  }

  private boolean isNamedInAnySpelling(String name) {
    String plain = plainSpelling(name);
    return parts().anyMatch(part -> plain.equals(plainSpelling(part.pool)))
        || plain.equals(plainSpelling(pool))
        || plain.equals(plainSpelling(toString()));
  }

  /** What a user stated for this pool; TRACE/POOL wins over POOL. */
  public <T> Optional<T> lookUp(Map<String, T> stated) {
    return Optional.ofNullable(stated.get(toString()))
        .or(() -> Optional.ofNullable(stated.get(pool)));
  }

  /** Refuses a name that fits no pool, since a misspelt one would otherwise do nothing. */
  public static void requireKnown(
      String option, Collection<String> names, Collection<PoolKey> pools) {
    for (String name : names) {
      if (pools.stream().noneMatch(pool -> pool.isNamed(name))) {
        List<String> known = pools.stream().map(PoolKey::pool).distinct().sorted().toList();
        throw new UserError(
            option
                + " names the pool "
                + Words.quote(name)
                + ", which the log does not have. Its pools are: "
                + Words.some(known, 20)
                + ".");
      }
    }
  }

  @Override
  public int compareTo(PoolKey other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return trace + "/" + pool;
  }
}

package dev.headroom.ingest.slurm;

import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of Slurm's {@code key=value} pairs, as typed in a configuration or as Slurm prints them.
 *
 * @param values by key, in any letter case. A key that is given again has its last value
 * @param stray the first word that is part of no pair; empty if there is none
 */
public record KeyValues(String firstKey, SortedMap<String, String> values, String stray) {
  /** Spaces may stand around the sign. In {@code Key= Next=1}, Slurm has printed an empty value. */
  private static final Pattern PAIR_OR_WORD =
      Pattern.compile(
          "(\\w++)\\s*+=(?:(?<=\\w=)\\s++(?=\\p{Lu}\\w*+=)|\\s*+(?:\"([^\"]*+)\"|(\\S*+)))|\\S++",
          Pattern.UNICODE_CHARACTER_CLASS);

  /** Empty if the line does not begin with a pair. */
  public static Optional<KeyValues> parse(String line) {
    Matcher next = PAIR_OR_WORD.matcher(line);
    if (!next.find() || next.group(1) == null) {
      return Optional.empty();
    }
    String firstKey = next.group(1);
    SortedMap<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    String stray = "";
    do {
      if (next.group(1) != null) {
        values.put(
            next.group(1),
            next.group(2) != null ? next.group(2) : Objects.requireNonNullElse(next.group(3), ""));
      } else if (stray.isEmpty()) {
        stray = next.group();
      }
    } while (next.find());
    return Optional.of(new KeyValues(firstKey, values, stray));
  }

  /** Empty if the key is absent, or has what Slurm prints for no value. */
  public String get(String key) {
    String value = values.getOrDefault(key, "");
    return value.equals("(null)") ? "" : value;
  }

  public boolean has(String key) {
    return values.containsKey(key);
  }

  public boolean beginsWith(String key) {
    return firstKey.equalsIgnoreCase(key);
  }

  /** These pairs, and those of the other line that these do not overrule. */
  KeyValues over(KeyValues other) {
    SortedMap<String, String> both = new TreeMap<>(other.values);
    both.putAll(values);
    return new KeyValues(firstKey, both, stray);
  }
}

package dev.headroom.data.user;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a length of time as people type it: 30s, 5m, 1.5h. */
public final class TypedDuration {
  private static final Pattern SPAN =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|m|min|h|d)?");
  private static final Map<String, Long> MILLIS =
      Map.of(
          "ms", 1L, "s", 1_000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
  private static final Duration LONGEST = Duration.ofDays(365);

  private TypedDuration() {}

  /** Empty unless it is a length of up to a year. A plain number counts seconds. */
  public static Optional<Duration> parse(String text) {
    Matcher parts = SPAN.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    long unit = requireNonNull(MILLIS.get(Objects.requireNonNullElse(parts.group(2), "s")));
    return Optional.of(
            Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * (double) unit)))
        .filter(span -> span.compareTo(LONGEST) <= 0);
  }

  /**
   * The same where a plain number is more likely to mean hours than seconds, and so is not taken.
   */
  public static Optional<Duration> parseWithUnit(String text) {
    return parse(text).filter(span -> !text.strip().matches("[\\d.]+"));
  }
}

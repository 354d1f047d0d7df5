package dev.headroom.simulation.policy;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.engine.Units;
import java.util.Map;
import java.util.regex.Matcher;

/** The checked values of a policy's settings, read in the units of one run. */
public record Settings(Map<String, String> values, Units units) {
  /** Longer than any run, and still safe to add to a time. */
  public static final long FOREVER = 1L << 61;

  private static final Map<String, Double> SECONDS =
      Map.of("ms", 0.001, "s", 1.0, "m", 60.0, "min", 60.0, "h", 3_600.0, "d", 86_400.0);

  long ticks(Setting setting) {
    Matcher time = Setting.AMOUNT_OF_TIME.matcher(text(setting));
    if (!time.matches()) {
      return FOREVER;
    }
    double unit =
        time.group(2) == null
            ? units.ticksPerPlainNumber()
            : units.ticksPerSecond() * requireNonNull(SECONDS.get(time.group(2)));
    return Math.min(FOREVER, Math.round(Double.parseDouble(time.group(1)) * unit));
  }

  double weight(Setting setting) {
    return Double.parseDouble(text(setting));
  }

  int count(Setting setting) {
    return text(setting).equals(Setting.NONE) ? Integer.MAX_VALUE : Integer.parseInt(text(setting));
  }

  boolean isOn(Setting setting) {
    return Boolean.parseBoolean(text(setting));
  }

  String text(Setting setting) {
    return values.getOrDefault(setting.key(), setting.usual());
  }
}

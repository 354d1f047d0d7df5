package dev.headroom.simulation.policy;

import dev.headroom.simulation.nodes.PlacementRule;
import java.util.regex.Pattern;

/**
 * A key of {@code NAME:key=value}.
 *
 * @param usual its value where none is given
 */
public record Setting(String key, Kind kind, String usual) {
  /** The value of a time or a count that has no limit. */
  public static final String NONE = "none";

  private static final String AMOUNT = "(\\d{1,12}(?:\\.\\d{1,9})?|\\.\\d{1,9}) ?(ms|s|m|min|h|d)?";
  static final Pattern AMOUNT_OF_TIME = Pattern.compile(AMOUNT);

  /** What a value may be. */
  public enum Kind {
    TIME(AMOUNT + "|" + NONE, "a time such as 90s, 30m, 24h or 7d, or none"),
    GPU_TIME(AMOUNT + "|" + NONE, "a time on one GPU, such as 30m or 8h"),
    WEIGHT("\\d{1,10}(\\.\\d{1,9})?", "a number, 0 or more"),
    COUNT("0*[1-9]\\d{0,8}|" + NONE, "a whole number, 1 or more, or none"),
    SWITCH("true|false", "true or false"),
    OBJECTIVE("progress|completion", "progress or completion"),
    EASY_ORDER(
        String.join("|", EasyOrder.names()), "one of " + String.join(", ", EasyOrder.names())),
    PLACEMENT(
        String.join("|", PlacementRule.names()),
        "one of " + String.join(", ", PlacementRule.names()));

    private final String pattern;
    private final String rule;

    Kind(String pattern, String rule) {
      this.pattern = pattern;
      this.rule = rule;
    }
  }

  void check(String policy, String value) {
    if (!value.matches(kind.pattern)) {
      throw new IllegalArgumentException(
          "Invalid " + key + " of " + policy + ": " + value + " (" + kind.rule + ")");
    }
  }

  /** Whether a value is a time without a unit, whose meaning depends on the kind of run. */
  boolean isPlainTime(String value) {
    return (kind == Kind.TIME || kind == Kind.GPU_TIME)
        && value.matches("[\\d.]+")
        && Double.parseDouble(value) > 0;
  }
}

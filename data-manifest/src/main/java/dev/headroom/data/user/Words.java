package dev.headroom.data.user;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Spells values for people, the same way in every locale. */
public final class Words {
  private static final int LONGEST_QUOTE = 80;
  private static final int LONGEST_NAME = 48;

  private Words() {}

  /** The name of a constant in tables and options: {@code NOT_PLACED} is {@code not-placed}. */
  public static String label(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The constant with this label, in any case. */
  public static <E extends Enum<?>> Optional<E> constant(Class<E> type, String label) {
    return Arrays.stream(type.getEnumConstants())
        .filter(constant -> label(constant).equalsIgnoreCase(label.strip()))
        .findFirst();
  }

  /** A whole number with thousands separators. */
  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** A number and its noun: "1 job", "1,200 jobs". */
  public static String count(long number, String noun) {
    return count(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** A number with a fixed count of decimals. */
  public static String fixed(double number, int decimals) {
    String text = String.format(Locale.ROOT, "%,." + decimals + "f", number);
    return text.matches("-0(\\.0*)?") ? text.substring(1) : text;
  }

  /** A number with up to three decimals and no trailing zeros, such as an amount of GPUs. */
  public static String amount(double number) {
    return fixed(number, 3).replaceAll("\\.?0*$", "");
  }

  /** A number to a count of significant digits, never with an exponent. */
  public static String significant(double number, int digits) {
    return BigDecimal.valueOf(number)
        .round(new MathContext(digits))
        .stripTrailingZeros()
        .toPlainString();
  }

  /**
   * A share as a percentage, to two significant digits, or as many more as keep a part from reading
   * 100%.
   */
  public static String percent(double share) {
    int digits = 2;
    while (share < 1
        && significant(100 * share, digits).equals("100")
        && digits < MathContext.DECIMAL64.getPrecision()) {
      digits++;
    }
    return significant(100 * share, digits) + "%";
  }

  /** A rise or a fall, as in "+12%"; empty for one from nothing. */
  public static String change(double before, double after) {
    long percent = Math.round(100 * (after / before - 1));
    return before == 0 ? "" : (percent > 0 ? "+" : "") + count(percent) + "%";
  }

  /** A length of time in the unit that suits it: "40 s", "12 min", "3.5 h", "9.1 days". */
  public static String duration(double seconds) {
    if (seconds < 0) {
      return "-" + duration(-seconds);
    }
    if (seconds < 120) {
      return fixed(seconds, seconds > 0 && seconds < 10 ? 1 : 0) + " s";
    }
    if (seconds < 7_200) {
      return fixed(seconds / 60, seconds < 600 ? 1 : 0) + " min";
    }
    return seconds < 259_200
        ? fixed(seconds / 3_600, 1) + " h"
        : fixed(seconds / 86_400, 1) + " days";
  }

  /** Users' text in quotes, cut short if it is long. */
  public static String quote(String text) {
    return "'"
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + "'";
  }

  /** Text as one word of a shell's command line. */
  public static String shellWord(String text) {
    return text.matches("[\\w./:+-][\\w./:=+,-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** As in "a, b and c". */
  public static String all(List<String> items) {
    return items.size() < 2
        ? String.join("", items)
        : String.join(", ", items.subList(0, items.size() - 1))
            + " and "
            + items.get(items.size() - 1);
  }

  /** A share to the nearest percent. */
  public static String share(double share) {
    return fixed(100 * share, 0) + "%";
  }

  /** The first few items, then how many more there are. */
  public static String some(Collection<String> items, int most) {
    String shown = items.stream().limit(most).collect(Collectors.joining(", "));
    return items.size() > most ? shown + " and " + count(items.size() - most) + " more" : shown;
  }

  /** Text with its control characters spelled out, so that it cannot steer a terminal. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    for (int character : text.codePoints().toArray()) {
      boolean reordersText =
          (character >= 0x202A && character <= 0x202E)
              || (character >= 0x2066 && character <= 0x2069);
      if (Character.isISOControl(character) || reordersText) {
        safe.append(String.format(Locale.ROOT, "\\u%04x", character));
      } else {
        safe.appendCodePoint(character);
      }
    }
    return safe.toString();
  }

  /** A name that fits a line, unless it could then not be told from another. */
  public static String cut(String name, Collection<String> all) {
    String cut = cut(name);
    return cut.equals(name)
            || all.stream().anyMatch(other -> !other.equals(name) && cut(other).equals(cut))
        ? name
        : cut;
  }

  private static String cut(String name) {
    int length = name.codePointCount(0, name.length());
    return length <= LONGEST_NAME
        ? name
        : name.substring(0, name.offsetByCodePoints(0, LONGEST_NAME / 2 - 2))
            + "..."
            + name.substring(name.offsetByCodePoints(name.length(), 1 - LONGEST_NAME / 2));
  }
}

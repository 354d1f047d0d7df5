package dev.headroom.ingest.text;

import dev.headroom.data.user.Words;
import java.time.LocalDate;
import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the date part of a time. */
final class Dates {
  private static final Pattern NUMERIC =
      Pattern.compile("(\\d{1,4})([-/.]) ?(\\d{1,2})\\2 ?(\\d{1,4})\\.?");
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
  private static final Pattern DAY_THEN_NAME =
      Pattern.compile(
          WEEKDAY + "(?<day>\\d{1,2})[-. ]+(?<month>[a-z]{3,9})[-., ]+(?<year>\\d{4}|\\d{2})",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern NAME_THEN_DAY =
      Pattern.compile(
          WEEKDAY + "(?<month>[a-z]{3,9})[-. ]+(?<day>\\d{1,2})[-, ]+(?<year>\\d{4})",
          Pattern.CASE_INSENSITIVE);
  private static final int MONTHS = 12;

  private Dates() {}

  /**
   * Reads a date.
   *
   * @param cell the whole cell, for messages
   * @param settle gives the order of the file, where the date does not start with its year
   */
  static LocalDate parse(String date, String cell, Function<String, DateOrder> settle) {
    Matcher numeric = NUMERIC.matcher(date);
    if (!numeric.matches()) {
      return named(date, cell);
    }
    DateOrder order = numeric.group(1).length() == 4 ? DateOrder.YMD : settle.apply(cell);
    if (evidence(date).filter(proven -> proven != order && order != DateOrder.YMD).isPresent()) {
      throw new AmbiguousValue(
          cell,
          "does not fit the order "
              + Words.label(order)
              + " of the other dates. Write all dates in one way, or correct --date-order.");
    }
    int first = Integer.parseInt(numeric.group(1));
    int second = Integer.parseInt(numeric.group(3));
    return switch (order) {
      case YMD ->
          LocalDate.of(year(numeric.group(1), cell), second, Integer.parseInt(numeric.group(4)));
      case DMY -> LocalDate.of(year(numeric.group(4), cell), second, first);
      case MDY -> LocalDate.of(year(numeric.group(4), cell), first, second);
    };
  }

  /** The order that a date proves. */
  static Optional<DateOrder> evidence(String date) {
    Matcher numeric = NUMERIC.matcher(date);
    boolean yearMayLead =
        numeric.matches()
            && (numeric.group(1).length() > 2
                || (numeric.group(2).equals("-") && numeric.group(4).length() <= 2));
    if (!numeric.matches() || yearMayLead) {
      return Optional.empty();
    }
    boolean firstIsDay = Integer.parseInt(numeric.group(1)) > MONTHS;
    boolean secondIsDay = Integer.parseInt(numeric.group(3)) > MONTHS;
    if (firstIsDay != secondIsDay) {
      return Optional.of(firstIsDay ? DateOrder.DMY : DateOrder.MDY);
    }
    return Optional.empty();
  }

  static AmbiguousValue ambiguous(String cell) {
    return new AmbiguousValue(
        cell,
        "could have the day or the month first, and no other date settles it. Say which with"
            + " --date-order dmy, mdy or ymd.");
  }

  private static LocalDate named(String date, String cell) {
    for (Pattern pattern : List.of(DAY_THEN_NAME, NAME_THEN_DAY)) {
      Matcher parts = pattern.matcher(date);
      if (parts.matches()) {
        for (Month month : Month.values()) {
          if (month.name().startsWith(parts.group("month").toUpperCase(Locale.ROOT))) {
            return LocalDate.of(
                year(parts.group("year"), cell), month, Integer.parseInt(parts.group("day")));
          }
        }
      }
    }
    throw new BadValue(cell, "a time");
  }

  /** Two digits mean 1970 to 2069. */
  private static int year(String digits, String cell) {
    int year = Integer.parseInt(digits);
    if (digits.length() == 2) {
      return year + (year < 70 ? 2000 : 1900);
    }
    if (digits.length() != 4) {
      throw new BadValue(cell, "a time");
    }
    return year;
  }
}

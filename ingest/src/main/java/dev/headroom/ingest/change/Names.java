package dev.headroom.ingest.change;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a typed name means, or refuses it with the nearest that is known. */
final class Names {
  private Names() {}

  /**
   * Takes what the names are of, as in "partition". Letter case counts only where it tells two
   * apart.
   */
  static String among(List<String> known, String typed, String what) {
    return find(known, typed)
        .orElseThrow(
            () ->
                new UserError(
                    "There is no "
                        + what
                        + " "
                        + Words.quote(typed)
                        + "."
                        + nearest(known, typed)));
  }

  static String amongModelled(List<String> keys, String typed) {
    return find(keys, typed)
        .orElseThrow(
            () ->
                new UserError(
                    "The key "
                        + Words.quote(typed)
                        + " is unknown or not modelled, so a replay cannot say what it would do."
                        + nearest(keys, typed)));
  }

  static long number(String value) {
    if (!value.matches("\\d{1,10}")) {
      throw new UserError(Words.quote(value) + " is no whole number.");
    }
    return Long.parseLong(value);
  }

  private static Optional<String> find(List<String> known, String typed) {
    return known.contains(typed)
        ? Optional.of(typed)
        : known.stream().filter(typed::equalsIgnoreCase).findFirst();
  }

  private static String nearest(List<String> known, String typed) {
    return known.stream()
        .min(
            Comparator.comparing(
                name ->
                    LevenshteinDistance.getDefaultInstance()
                        .apply(name.toLowerCase(Locale.ROOT), typed.toLowerCase(Locale.ROOT))))
        .map(name -> " The nearest that is known is " + Words.quote(name) + ".")
        .orElse(" The site's files name none.");
  }
}

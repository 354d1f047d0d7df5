package dev.headroom.export.html;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.data.user.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A chart, which the page's script draws.
 *
 * @param kind the name of the script's function for it
 * @param data what that function takes, as JSON
 * @param values what it draws, as rows of text; none where a table beside it has them
 */
record Figure(
    String kind,
    String title,
    String caption,
    String data,
    List<String> headings,
    List<List<String>> values) {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final MathContext SHOWN_DIGITS = new MathContext(7);

  static Figure of(String kind, String title, String caption, Record data) {
    return new Figure(
        kind, title, caption, JSON.valueToTree(data).toString(), List.of(), List.of());
  }

  /** The same with a folded table of its values, which needs neither a pointer nor a script. */
  Figure withValues(List<String> names, Stream<List<String>> rows) {
    return new Figure(
        kind,
        title,
        caption,
        data,
        names,
        rows.map(row -> row.stream().map(Words::printable).toList()).toList());
  }

  boolean hasValues() {
    return !values.isEmpty();
  }

  /** Numbers for a chart, with no more digits than a tooltip could use. */
  static List<BigDecimal> point(double... values) {
    return Arrays.stream(values)
        .mapToObj(value -> BigDecimal.valueOf(value).round(SHOWN_DIGITS))
        .toList();
  }
}

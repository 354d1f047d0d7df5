package dev.headroom.export.html;

import dev.headroom.data.user.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** A table on a page, which sorts by any column. */
record Grid(String caption, List<Heading> headings, List<Row> rows) {
  /** A longer text gets a wider column, so that a phone does not show it one word to a line. */
  private static final int LONGEST_LABEL = 24;

  record Heading(String text, boolean numeric) {}

  record Row(List<Cell> cells) {}

  /**
   * A cell.
   *
   * @param order the number that it sorts by; empty to sort by the text
   * @param style a class of the style sheet
   * @param link the id of a part of the page; empty for none
   */
  record Cell(String text, String order, String style, String link) {}

  /** Takes the headings. One that starts with '>' is that of a column of numbers. */
  static Grid of(String caption, String... headings) {
    return new Grid(
        caption,
        Arrays.stream(headings)
            .map(text -> new Heading(text.replaceFirst("^>", ""), text.startsWith(">")))
            .toList(),
        new ArrayList<>());
  }

  void add(Cell... cells) {
    rows.add(new Row(List.of(cells)));
  }

  /** Adds cells that are already spelled. Takes a value to sort by for each column of numbers. */
  void add(List<String> texts, double... values) {
    List<Cell> cells = new ArrayList<>();
    int next = 0;
    for (int column = 0; column < texts.size(); column++) {
      String text = texts.get(column);
      cells.add(headings.get(column).numeric() ? number(values[next++], text) : text(text));
    }
    rows.add(new Row(cells));
  }

  static Cell text(String text) {
    return new Cell(Words.printable(text), "", text.length() > LONGEST_LABEL ? "sentence" : "", "");
  }

  static Cell number(@Nullable Double value, DoubleFunction<String> spelling) {
    return value == null ? new Cell("", "", "number", "") : number(value, spelling.apply(value));
  }

  static Cell number(double value, String text) {
    return new Cell(text, String.valueOf(value), "number", "");
  }

  static Cell count(long value) {
    return number((double) value, Words.count(value));
  }

  static Cell fixed(@Nullable Double value, int decimals) {
    return number(value, number -> Words.fixed(number, decimals));
  }

  boolean hasRows() {
    return !rows.isEmpty();
  }
}

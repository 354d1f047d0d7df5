package dev.headroom.export.document;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.user.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table, declared column by column over its rows. On a page it sorts by any column. */
public final class Grid<R> implements Block {
  /** A longer text gets a wider column, so that a phone does not show it one word to a line. */
  private static final int LONGEST_LABEL = 24;

  /**
   * A cell.
   *
   * @param order the number that it sorts by; null to sort by the text
   * @param style a class of the style sheet
   * @param link the id of a part of the page; empty for none
   */
  public record Cell(String text, @Nullable Double order, String style, String link) {
    List<Phrase> phrases() {
      return Phrase.of(text);
    }
  }

  record Column<R>(String heading, boolean numeric, boolean inTerminal, Function<R, Cell> cell) {}

  private final List<R> rows;
  private final List<Column<R>> columns = new ArrayList<>();
  private String caption = "";
  private Function<R, String> groupTitle = row -> "";

  public Grid(Collection<R> rows) {
    this.rows = List.copyOf(rows);
  }

  public Grid<R> caption(String text) {
    caption = text;
    return this;
  }

  public Grid<R> column(String heading, boolean numeric, Function<R, Cell> cell) {
    columns.add(new Column<>(heading, numeric, true, cell));
    return this;
  }

  /** Null leaves a cell empty, here and in the columns of numbers. */
  public Grid<R> text(String heading, Function<R, @Nullable String> text) {
    return column(
        heading,
        false,
        row -> {
          String shown = Objects.requireNonNullElse(text.apply(row), "");
          return new Cell(shown, null, shown.length() > LONGEST_LABEL ? "sentence" : "", "");
        });
  }

  /** Takes the number to sort by, and the text that stands for it. */
  public Grid<R> spelled(
      String heading, Function<R, @Nullable Number> value, Function<R, String> text) {
    return column(
        heading,
        true,
        row -> {
          Number number = value.apply(row);
          return number == null
              ? new Cell("", null, "number", "")
              : new Cell(text.apply(row), number.doubleValue(), "number", "");
        });
  }

  public Grid<R> number(
      String heading, Function<R, @Nullable Number> value, DoubleFunction<String> spelling) {
    return spelled(
        heading, value, row -> spelling.apply(requireNonNull(value.apply(row)).doubleValue()));
  }

  public Grid<R> fixed(String heading, Function<R, @Nullable Number> value, int decimals) {
    return number(heading, value, number -> Words.fixed(number, decimals));
  }

  /** A count, or an amount with up to three decimals. */
  public Grid<R> amount(String heading, Function<R, @Nullable Number> value) {
    return number(heading, value, Words::amount);
  }

  public Grid<R> duration(String heading, Function<R, @Nullable Number> seconds) {
    return number(heading, seconds, Words::duration);
  }

  /** Leaves the last column out of a terminal, which is narrower than a page. */
  public Grid<R> onPageOnly() {
    Column<R> last = columns.remove(columns.size() - 1);
    columns.add(new Column<>(last.heading(), last.numeric(), false, last.cell()));
    return this;
  }

  /** In a terminal, each run of rows gets this line above it, where a long name widens nothing. */
  public Grid<R> grouped(Function<R, String> title) {
    groupTitle = title;
    return this;
  }

  /** The numbers of each row, for a chart of them. */
  public List<List<BigDecimal>> points() {
    return cells().stream()
        .map(
            row ->
                Figure.point(
                    row.stream()
                        .map(Cell::order)
                        .filter(Objects::nonNull)
                        .mapToDouble(Double::doubleValue)
                        .toArray()))
        .toList();
  }

  @Override
  public List<String> lines() {
    List<List<String>> padded =
        columns.stream().filter(Column::inTerminal).map(this::padded).toList();
    List<String> lines = new ArrayList<>(List.of(""));
    String above = "";
    for (int line = 0; line <= rows.size(); line++) {
      String title = line == 0 ? "" : groupTitle.apply(rows.get(line - 1));
      if (!title.equals(above)) {
        lines.add(Words.printable(title));
      }
      above = title;
      StringJoiner cells =
          new StringJoiner("  ", groupTitle.apply(rows.get(0)).isEmpty() ? "" : "  ", "");
      for (List<String> column : padded) {
        cells.add(column.get(line));
      }
      lines.add(cells.toString().stripTrailing());
    }
    if (!caption.isEmpty()) {
      lines.add(Text.wrap(caption, ""));
    }
    return lines;
  }

  List<Phrase> phrases() {
    return Phrase.of(caption);
  }

  List<R> rows() {
    return rows;
  }

  List<List<Cell>> cells() {
    return rows.stream()
        .map(row -> columns.stream().map(column -> column.cell().apply(row)).toList())
        .toList();
  }

  /** A column's heading and cells, all of one width. */
  private List<String> padded(Column<R> column) {
    List<String> texts =
        Stream.concat(Stream.of(column.heading()), rows.stream().map(column.cell()).map(Cell::text))
            .map(Words::printable)
            .toList();
    ToIntFunction<String> width = text -> text.codePointCount(0, text.length());
    int widest = texts.stream().mapToInt(width).max().orElseThrow();
    return texts.stream()
        .map(
            text -> {
              String padding = " ".repeat(widest - width.applyAsInt(text));
              return column.numeric() ? padding + text : text + padding;
            })
        .toList();
  }
}

package dev.headroom.export.terminal;

import dev.headroom.data.user.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table for a terminal. Users' text is made printable here, and the long name of a pool is cut.
 */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();
  private final List<Boolean> rightAligned;

  /** By the index of the row that they stand above. */
  private final Map<Integer, String> titles = new HashMap<>();

  /** Takes the headings. One that starts with '>' is that of a column of numbers. */
  public TextTable(String... headings) {
    rightAligned = Arrays.stream(headings).map(heading -> heading.startsWith(">")).toList();
    rows.add(Arrays.stream(headings).map(heading -> heading.replaceFirst("^>", "")).toList());
  }

  public void add(List<String> cells) {
    List<String> row = new ArrayList<>(cells.stream().map(Words::printable).toList());
    if (rows.get(0).get(0).equals("Pool")) {
      row.set(0, Words.cut(row.get(0)));
    }
    rows.add(row);
  }

  /** Adds a line that spans the columns, and does not widen them. */
  public void title(String text) {
    titles.put(rows.size(), Words.printable(text));
  }

  public void add(String... cells) {
    add(List.of(cells));
  }

  /** The cell of a number that may be absent. */
  public static String number(@Nullable Double value, int decimals) {
    return value == null ? "" : Words.fixed(value, decimals);
  }

  public List<String> lines() {
    int[] widths =
        IntStream.range(0, rightAligned.size())
            .map(
                column -> rows.stream().mapToInt(row -> width(row.get(column))).max().orElseThrow())
            .toArray();
    List<String> lines = new ArrayList<>();
    for (int index = 0; index < rows.size(); index++) {
      List<String> row = rows.get(index);
      Optional.ofNullable(titles.get(index)).ifPresent(lines::add);
      StringJoiner line = new StringJoiner("  ");
      for (int column = 0; column < widths.length; column++) {
        String padding = " ".repeat(widths[column] - width(row.get(column)));
        line.add(rightAligned.get(column) ? padding + row.get(column) : row.get(column) + padding);
      }
      lines.add(line.toString().stripTrailing());
    }
    return lines;
  }

  private static int width(String cell) {
    return cell.codePointCount(0, cell.length());
  }
}

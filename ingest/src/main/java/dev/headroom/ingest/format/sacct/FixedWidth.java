package dev.headroom.ingest.format.sacct;

import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Dialect;
import dev.headroom.ingest.text.Header;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** sacct's default layout, in which a line of dashes under the header marks out the columns. */
final class FixedWidth extends Dialect {
  private static final Pattern DASHES = Pattern.compile("-+");
  private static final int MOST_TITLE_LINES = 10;

  private final List<int[]> spans;

  private FixedWidth(String dashes) {
    super(' ', false);
    spans =
        DASHES.matcher(dashes).results().map(run -> new int[] {run.start(), run.end()}).toList();
  }

  static Optional<Header> header(Head head) {
    List<String> lines = head.lines();
    for (int index = 1; index < Math.min(MOST_TITLE_LINES, lines.size()); index++) {
      if (lines.get(index).contains("- -") && lines.get(index).matches("[- ]+")) {
        FixedWidth dialect = new FixedWidth(lines.get(index));
        return Optional.of(
            new Header(dialect, index + 1, List.of(dialect.split(lines.get(index - 1)))));
      }
    }
    return Optional.empty();
  }

  /** Gives a line whose text runs over the gaps between columns as a single cell. */
  @Override
  public String[] split(String line) {
    if (spans.stream().anyMatch(span -> span[1] < line.length() && line.charAt(span[1]) != ' ')) {
      return new String[] {line.strip()};
    }
    return spans.stream()
        .map(
            span ->
                Cells.strip(
                    line.substring(
                        Math.min(span[0], line.length()), Math.min(span[1], line.length()))))
        .toArray(String[]::new);
  }
}

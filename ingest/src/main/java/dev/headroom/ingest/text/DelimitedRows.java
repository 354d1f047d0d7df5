package dev.headroom.ingest.text;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.source.Lines;
import dev.headroom.ingest.source.Source;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of delimited text under its header. A quoted cell may span lines. */
final class DelimitedRows implements Rows {
  private final Source source;
  private final Header header;
  private final Lines lines;
  private long line;

  DelimitedRows(Source source, Header header) {
    this.source = source;
    this.header = header;
    lines = source.lines();
  }

  @Override
  public String @Nullable [] next() throws IOException {
    for (String text = lines.next(); text != null; text = lines.next()) {
      line = lines.number();
      if (line > header.line()) {
        String[] cells =
            header
                .dialect()
                .split(header.dialect().endsInQuotes(text, false) ? joinQuoted(text) : text);
        for (String cell : cells) {
          if (!cell.isEmpty()) {
            return cells;
          }
        }
      }
    }
    return null;
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public boolean mayBeCut() {
    return !lines.terminated();
  }

  @Override
  public boolean anyNotUtf8() {
    return lines.anyNotUtf8();
  }

  private String joinQuoted(String first) throws IOException {
    StringBuilder record = new StringBuilder(first);
    String more;
    do {
      more = lines.next();
      if (more == null) {
        throw UserError.at(
            source.name(),
            line,
            "a quote opens here and never closes, so the file is cut short or the cell is"
                + " misquoted. Export it again, or mend the line.");
      }
      if (record.append('\n').append(more).length() > Limits.LINE_BYTES) {
        throw Lines.tooLong(source.name(), line);
      }
    } while (header.dialect().endsInQuotes(more, true));
    return record.toString();
  }
}

package dev.headroom.ingest.text;

import dev.headroom.ingest.source.Lines;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A row for each line that is not blank, cut into cells by a format's own rule. */
public record LineRows(Lines lines, Function<String, String[]> split) implements Rows {
  @Override
  public String @Nullable [] next() throws IOException {
    String line = lines.next();
    while (line != null && line.isBlank()) {
      line = lines.next();
    }
    return line == null ? null : split.apply(line);
  }

  @Override
  public long line() {
    return lines.number();
  }

  @Override
  public boolean mayBeCut() {
    return !lines.terminated();
  }

  @Override
  public boolean anyNotUtf8() {
    return lines.anyNotUtf8();
  }
}

package dev.headroom.data.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table as RFC 4180 CSV in UTF-8, at full precision. Text that a spreadsheet would run as
 * a formula gets an apostrophe in front; Parquet keeps the exact text.
 */
public final class CsvWriter<R extends Record> implements RowSink<R> {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");

  private final Table<R> table;
  private final Writer out;

  public CsvWriter(Table<R> table, OutputStream stream) throws IOException {
    this.table = table;
    out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), 1 << 16);
    out.write(String.join(",", table.columnNames()));
    out.write('\n');
  }

  @Override
  public void write(R row) throws IOException {
    String separator = "";
    for (Column column : table.columns()) {
      Object cell = column.cell(row);
      out.write(separator);
      out.write(cell instanceof String text ? escape(text) : plain(cell));
      separator = ",";
    }
    out.write('\n');
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  /** A cell as text: nothing for an empty one, and a number in full with no exponent. */
  public static String plain(@Nullable Object cell) {
    String text = cell == null ? "" : cell.toString();
    if (cell instanceof Double && text.indexOf('E') >= 0) {
      text = new BigDecimal(text).stripTrailingZeros().toPlainString();
      return text.indexOf('.') < 0 ? text + ".0" : text;
    }
    return text;
  }

  private static String escape(String text) {
    boolean formula =
        !text.isEmpty()
            && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
            && !NEGATIVE_NUMBER.matcher(text).matches();
    String safe = formula ? "'" + text : text;
    for (int i = 0; i < safe.length(); i++) {
      // Semicolons and tabs too: a spreadsheet may split on them, and start a formula after one.
      if (",\"\n\r;\t".indexOf(safe.charAt(i)) >= 0) {
        return '"' + safe.replace("\"", "\"\"") + '"';
      }
    }
    return safe;
  }
}

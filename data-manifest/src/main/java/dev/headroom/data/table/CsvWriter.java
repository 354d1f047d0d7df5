package dev.headroom.data.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.univocity.parsers.csv.CsvWriterSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a table as RFC 4180 CSV in UTF-8, at full precision. Text that a spreadsheet would run as
 * a formula gets an apostrophe in front; Parquet keeps the exact text.
 */
public final class CsvWriter<R extends Record> implements RowSink<R> {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  /**
   * A negative number, or options of a command with none of the signs by which a formula calls
   * anything.
   */
  private static final Pattern HARMLESS =
      Pattern.compile("-\\d+(\\.\\d+)?|--[a-z-]+ [\\w .,:=/+'-]+");

  private final Table<R> table;
  private final com.univocity.parsers.csv.CsvWriter out;

  public CsvWriter(Table<R> table, OutputStream stream) {
    this.table = table;
    CsvWriterSettings settings = new CsvWriterSettings();
    settings.getFormat().setLineSeparator("\n");
    settings.trimValues(false);
    settings.getFormat().setComment('\0');
    settings.setNormalizeLineEndingsWithinQuotes(false);
    settings.setQuoteEscapingEnabled(true);
    // A spreadsheet may split on a semicolon or a tab too, and start a formula after one.
    settings.setQuotationTriggers('"', '\r', ';', '\t');
    out = new com.univocity.parsers.csv.CsvWriter(stream, UTF_8, settings);
    out.writeRow(table.columnNames());
  }

  @Override
  public void write(R row) {
    // Given cell by cell, the library would lose the cause of a failed write, such as a full disk.
    Object[] cells = new Object[table.columns().size()];
    for (int index = 0; index < cells.length; index++) {
      Object cell = table.columns().get(index).cell(row);
      cells[index] = cell instanceof String text ? withoutFormula(text) : plain(cell);
    }
    out.writeRow(cells);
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

  private static String withoutFormula(String text) {
    boolean formula =
        !text.isEmpty()
            && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
            && !HARMLESS.matcher(text).matches();
    return formula ? "'" + text : text;
  }
}

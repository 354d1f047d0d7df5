package dev.headroom.ingest.text;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Source;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The rows of a small table that a person keeps by hand, in which every row must be sound. */
public final class TypedRows {
  private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|[A-Z/0]+[!?])");

  private TypedRows() {}

  /**
   * Hands on every row but the totals, those that are commented out, and the header where it is
   * repeated. An error of the reader gets the file and the line.
   */
  public static void forEach(Source source, Header header, Consumer<String[]> reader)
      throws IOException {
    Rows rows = header.rows(source);
    for (String[] row = rows.next(); row != null; row = rows.next()) {
      try {
        if (SPREADSHEET_ERROR.matcher(row[0]).matches()) {
          throw new UserError("it begins with a spreadsheet's error, " + Words.quote(row[0]));
        }
        if (row[0].startsWith("#") || isTotal(row) || List.of(row).equals(header.names())) {
          continue;
        }
        if (Arrays.stream(row).skip(header.names().size()).anyMatch(cell -> !cell.isEmpty())) {
          throw new UserError("it has more cells than the header; a list in one cell needs quotes");
        }
        reader.accept(row);
      } catch (UserError e) {
        throw UserError.at(source.name(), rows.line(), e.getMessage() + ". Mend the line.");
      }
    }
  }

  /** The label stands in the first cell that is not empty. */
  private static boolean isTotal(String[] row) {
    return Arrays.stream(row)
        .filter(cell -> !cell.isEmpty())
        .limit(1)
        .anyMatch(Cells::isTotalLabel);
  }
}

package dev.headroom.export.format;

import dev.headroom.data.table.Column;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.Words;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** The manual's description of every table, made from the schemas. */
public final class TableReference {
  private static final int LINE = 120;

  private TableReference() {}

  public static String markdown() {
    StringBuilder page = new StringBuilder();
    for (Table<?> table : AllTables.LIST) {
      page.append("\n## ")
          .append(table.name())
          .append("\n\n")
          .append(WordUtils.wrap(table.description(), LINE, "\n", false))
          .append("\n\n");
      page.append("| Column | Type | Unit | Meaning |\n|---|---|---|---|\n");
      for (Column column : table.columns()) {
        page.append(
            MarkdownWriter.line(
                Stream.of(
                    "`" + column.name() + "`",
                    Words.label(column.type()) + (column.optional() ? "?" : ""),
                    column.unit(),
                    column.description()
                        + (column.labels().isEmpty()
                            ? ""
                            : " One of `" + String.join("`, `", column.labels()) + "`."))));
      }
    }
    return page.toString();
  }
}

package dev.headroom.export.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.data.table.Column;
import dev.headroom.data.table.CsvWriter;
import dev.headroom.data.table.RowSink;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.Words;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a table in GitHub's Markdown, in which text stays text. */
final class MarkdownWriter<R extends Record> implements RowSink<R> {
  private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]|~$@]|:(?=//)|(?<=www)\\.");

  private final Table<R> table;
  private final Writer out;

  MarkdownWriter(Table<R> table, OutputStream stream) throws IOException {
    this.table = table;
    out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    out.write(line(table.columnNames().stream()));
    out.write(
        line(
            table.columns().stream()
                .map(
                    column ->
                        column.type() == Column.Type.INTEGER || column.type() == Column.Type.NUMBER
                            ? "--:"
                            : "---")));
  }

  @Override
  public void write(R row) throws IOException {
    out.write(
        line(
            table.columns().stream()
                .map(column -> column.cell(row))
                .map(cell -> cell instanceof String text ? escape(text) : CsvWriter.plain(cell))));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }

  static String line(Stream<String> cells) {
    return cells.collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String escape(String text) {
    return MARKUP
        .matcher(Words.printable(text))
        .replaceAll("\\\\$0")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }
}

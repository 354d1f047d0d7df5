package dev.headroom.export.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.headroom.data.table.Column;
import dev.headroom.data.table.RowSink;
import dev.headroom.data.table.Table;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a table as a JSON array with an object on each line. An empty cell is null. */
final class JsonWriter<R extends Record> implements RowSink<R> {
  private final Table<R> table;
  private final JsonGenerator json;

  JsonWriter(Table<R> table, OutputStream out) throws IOException {
    this.table = table;
    json = new JsonFactory().createGenerator(out);
    json.setPrettyPrinter(
        new DefaultPrettyPrinter()
            .withArrayIndenter(new DefaultIndenter("", "\n"))
            .withObjectIndenter(null)
            .withoutSpacesInObjectEntries());
    json.writeStartArray();
  }

  @Override
  public void write(R row) throws IOException {
    json.writeStartObject();
    for (Column column : table.columns()) {
      json.writeObjectField(column.name(), column.cell(row));
    }
    json.writeEndObject();
  }

  @Override
  public void close() throws IOException {
    try (json) {
      json.writeEndArray();
      json.writeRaw('\n');
    }
  }
}

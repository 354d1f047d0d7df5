package dev.headroom.data.table;

import dev.headroom.data.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of a table from one Parquet file. Columns are found by name, and an optional
 * column that the file lacks is empty: a later release can add one and still read older folders.
 */
public final class RowReader<R extends Record> implements Closeable {
  private final Table<R> table;
  private final ParquetFileReader file;
  private final MessageType schema;
  private final List<Cursor> cursors = new ArrayList<>();
  private final @Nullable Object[] components;
  private long rowsLeftInGroup;

  public RowReader(Table<R> table, Location location) throws IOException {
    this.table = table;
    file = ParquetFiles.open(location);
    MessageType stored = file.getFileMetaData().getSchema();
    schema =
        new MessageType(
            table.name(),
            table.columnNames().stream()
                .filter(stored::containsField)
                .map(stored::getType)
                .toList());
    file.setRequestedSchema(schema);
    components = new Object[table.columns().size()];
  }

  /** Hands every row of a file to an action. */
  public static <R extends Record> void forEach(Table<R> table, Location file, Consumer<R> action)
      throws IOException {
    try (RowReader<R> reader = new RowReader<>(table, file)) {
      for (R row = reader.next(); row != null; row = reader.next()) {
        action.accept(row);
      }
    }
  }

  /** The next row, or null after the last. */
  public @Nullable R next() throws IOException {
    while (rowsLeftInGroup == 0) {
      if (!nextGroup()) {
        return null;
      }
    }
    rowsLeftInGroup--;
    for (Cursor cursor : cursors) {
      components[cursor.index] = cursor.next();
    }
    return table.row(components);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private boolean nextGroup() throws IOException {
    PageReadStore pages = file.readNextRowGroup();
    if (pages == null) {
      return false;
    }
    ColumnReadStoreImpl store =
        new ColumnReadStoreImpl(
            pages,
            new GroupRecordConverter(schema).getRootConverter(),
            schema,
            file.getFileMetaData().getCreatedBy());
    cursors.clear();
    for (int index = 0; index < components.length; index++) {
      Column column = table.columns().get(index);
      if (schema.containsField(column.name())) {
        cursors.add(
            new Cursor(
                index,
                column,
                store.getColumnReader(schema.getColumnDescription(new String[] {column.name()}))));
      }
    }
    rowsLeftInGroup = pages.getRowCount();
    return true;
  }

  private static final class Cursor {
    private final int index;
    private final Column column;
    private final ColumnReader reader;
    private final int presentLevel;
    private @Nullable Binary lastBytes;
    private @Nullable Object lastText;

    Cursor(int index, Column column, ColumnReader reader) {
      this.index = index;
      this.column = column;
      this.reader = reader;
      presentLevel = reader.getDescriptor().getMaxDefinitionLevel();
    }

    @Nullable Object next() {
      Object value = reader.getCurrentDefinitionLevel() < presentLevel ? null : present();
      reader.consume();
      return value;
    }

    private @Nullable Object present() {
      return switch (column.type()) {
        case STRING -> text(reader.getBinary());
        case INTEGER -> reader.getLong();
        case NUMBER -> reader.getDouble();
        case BOOLEAN -> reader.getBoolean();
      };
    }

    @SuppressWarnings("ReferenceEquality") // A dictionary hands out one instance for each value.
    private @Nullable Object text(Binary bytes) {
      if (bytes != lastBytes) {
        lastBytes = bytes;
        lastText = column.component(bytes.toStringUsingUTF8());
      }
      return lastText;
    }
  }
}

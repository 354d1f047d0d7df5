package dev.headroom.data.table;

import dev.headroom.data.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** Writes the rows of a table to one Parquet file. */
public final class RowWriter<R extends Record> implements Closeable {
  private static final int GROUP_ROWS = 1 << 17;

  /** Small enough that a task can hold a row group of several tables at once. */
  private static final long GROUP_TEXT_CHARS = 8L << 20;

  private final Location file;
  private final ParquetFileWriter writer;
  private final List<Column> columns;
  private final MessageType schema;
  private ColumnChunk[] chunks;
  private long rows;
  private int groupRows;
  private long groupChars;

  public RowWriter(Table<R> table, Location file) throws IOException {
    this.file = file;
    columns = table.columns();
    schema = new MessageType(table.name(), columns.stream().map(RowWriter::field).toList());
    writer =
        new ParquetFileWriter(
            ParquetFiles.output(file),
            schema,
            ParquetFileWriter.Mode.OVERWRITE,
            0,
            0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            /* pageWriteChecksumEnabled= */ true);
    writer.start();
    chunks = emptyChunks();
  }

  public void write(R row) {
    for (int index = 0; index < chunks.length; index++) {
      Object cell = columns.get(index).cell(row);
      groupChars += cell instanceof String text ? text.length() : 0;
      chunks[index].add(cell);
    }
    rows++;
    if (++groupRows == GROUP_ROWS || groupChars > GROUP_TEXT_CHARS) {
      try {
        endGroup();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** The file and its rows so far. It can be read once this writer is closed. */
  public Part part() {
    return new Part(file, rows);
  }

  @Override
  public void close() throws IOException {
    if (groupRows > 0) {
      endGroup();
    }
    writer.end(Map.of());
  }

  private void endGroup() throws IOException {
    ColumnChunk[] full = chunks;
    int count = groupRows;
    chunks = emptyChunks();
    groupRows = 0;
    groupChars = 0;
    writer.startBlock(count);
    for (ColumnChunk chunk : full) {
      chunk.writeTo(writer);
    }
    writer.endBlock();
  }

  private ColumnChunk[] emptyChunks() {
    return schema.getColumns().stream().map(ColumnChunk::new).toArray(ColumnChunk[]::new);
  }

  private static Type field(Column column) {
    Repetition repetition = column.optional() ? Repetition.OPTIONAL : Repetition.REQUIRED;
    return (switch (column.type()) {
          case STRING ->
              Types.primitive(PrimitiveTypeName.BINARY, repetition)
                  .as(LogicalTypeAnnotation.stringType());
          case INTEGER -> Types.primitive(PrimitiveTypeName.INT64, repetition);
          case NUMBER -> Types.primitive(PrimitiveTypeName.DOUBLE, repetition);
          case BOOLEAN -> Types.primitive(PrimitiveTypeName.BOOLEAN, repetition);
        })
        .named(column.name());
  }
}

package dev.headroom.data.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.headroom.data.io.Location;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Writes the rows of a table to one Parquet file. */
public final class RowWriter<R extends Record> implements Closeable {
  /** Small enough that a task can hold a row group of several tables at once. */
  private static final long ROW_GROUP_BYTES = 16L << 20;

  private final Location file;
  private final ParquetWriter<R> writer;
  private long rows;

  public RowWriter(Table<R> table, Location file) throws IOException {
    this.file = file;
    writer =
        new Builder<>(table, file)
            .withConf(ParquetFiles.CONFIGURATION)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .build();
  }

  public void write(R row) {
    try {
      writer.write(row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    rows++;
  }

  /** The file and its rows so far. It can be read once this writer is closed. */
  public Part part() {
    return new Part(file, rows);
  }

  @Override
  public void close() throws IOException {
    writer.close();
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

  private static final class Builder<R extends Record>
      extends ParquetWriter.Builder<R, Builder<R>> {
    private final Table<R> table;

    Builder(Table<R> table, Location file) {
      super(ParquetFiles.output(file));
      this.table = table;
    }

    @Override
    protected Builder<R> self() {
      return this;
    }

    @Override
    protected WriteSupport<R> getWriteSupport(Configuration configuration) {
      return new Cells<>(table);
    }
  }

  private static final class Cells<R extends Record> extends WriteSupport<R> {
    private final Table<R> table;
    private @Nullable RecordConsumer consumer;

    Cells(Table<R> table) {
      this.table = table;
    }

    @Override
    public WriteContext init(Configuration configuration) {
      List<Type> fields = table.columns().stream().map(RowWriter::field).toList();
      return new WriteContext(new MessageType(table.name(), fields), Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer recordConsumer) {
      consumer = recordConsumer;
    }

    @Override
    public void write(R row) {
      RecordConsumer out = requireNonNull(consumer);
      List<Column> columns = table.columns();
      out.startMessage();
      for (int index = 0; index < columns.size(); index++) {
        Column column = columns.get(index);
        Object cell = column.cell(row);
        if (cell != null) {
          out.startField(column.name(), index);
          switch (column.type()) {
            case STRING ->
                out.addBinary(Binary.fromConstantByteArray(((String) cell).getBytes(UTF_8)));
            case INTEGER -> out.addLong((Long) cell);
            case NUMBER -> out.addDouble((Double) cell);
            case BOOLEAN -> out.addBoolean((Boolean) cell);
          }
          out.endField(column.name(), index);
        }
      }
      out.endMessage();
    }
  }
}

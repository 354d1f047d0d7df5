package dev.headroom.data.table;

import java.io.Closeable;
import java.io.IOException;

/** Takes the rows of a table, in some file format. */
public interface RowSink<R extends Record> extends Closeable {
  void write(R row) throws IOException;
}

package dev.headroom.data.store;

import dev.headroom.data.io.Location;
import dev.headroom.data.table.RowWriter;
import dev.headroom.data.table.Table;
import java.io.IOException;
import java.io.Serializable;
import java.util.UUID;

/** Where Spark tasks write their parts of tables. The driver adopts the parts that they return. */
public record PartFolder(Location location) implements Serializable {
  /** Opens a file that no other task, and no other attempt of this task, writes to. */
  public <R extends Record> RowWriter<R> open(Table<R> table) throws IOException {
    return new RowWriter<>(
        table, location.resolve(table.name() + "-" + UUID.randomUUID() + ".parquet"));
  }
}

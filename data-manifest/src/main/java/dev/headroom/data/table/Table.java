package dev.headroom.data.table;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's name and schema. The components of the row record are the columns, in snake case; a
 * {@code Nullable} one may be empty.
 */
public final class Table<R extends Record> {
  private final String name;
  private final String description;
  private final List<Column> columns;
  private final MethodHandle constructor;

  private Table(String name, Class<R> rowType, String description) {
    this.name = name;
    this.description = description;
    RecordComponent[] components = rowType.getRecordComponents();
    columns = Arrays.stream(components).map(Column::new).toList();
    try {
      Constructor<R> canonical =
          rowType.getDeclaredConstructor(
              Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
      canonical.setAccessible(true);
      constructor =
          MethodHandles.lookup()
              .unreflectConstructor(canonical)
              .asSpreader(Object[].class, components.length)
              .asType(MethodType.methodType(Record.class, Object[].class));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  public static <R extends Record> Table<R> of(String name, Class<R> rowType, String description) {
    return new Table<>(name, rowType, description);
  }

  /** The same table seen through a record that names only some of its columns. */
  public <P extends Record> Table<P> select(Class<P> projection) {
    Table<P> narrow = new Table<>(name, projection, description);
    if (!columnNames().containsAll(narrow.columnNames())) {
      throw new IllegalArgumentException(
          "Invalid projection: " + projection + " (of " + name + ")");
    }
    return narrow;
  }

  public String name() {
    return name;
  }

  public String description() {
    return description;
  }

  /** Where its CSV file stands in an output folder, if it has one. */
  public String csvPath() {
    return "csv/" + name + ".csv";
  }

  /** The folder of its Parquet files, with a closing slash. */
  public String parquetFolder() {
    return "parquet/" + name + "/";
  }

  public List<Column> columns() {
    return columns;
  }

  public List<String> columnNames() {
    return columns.stream().map(Column::name).toList();
  }

  @SuppressWarnings("unchecked") // The handle is the constructor of R.
  R row(@Nullable Object[] components) {
    try {
      return (R) (Record) constructor.invokeExact(components);
    } catch (Throwable e) {
      throw new IllegalStateException(
          "Invalid row of " + name + ": " + Arrays.toString(components), e);
    }
  }
}

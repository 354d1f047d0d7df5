package dev.headroom.data.table;

import dev.headroom.data.io.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * Merges Parquet files that are each in order into one ordered file, without holding their rows.
 */
public final class SortedMerge {
  private record Head<R extends Record>(R row, RowReader<R> rest) {}

  private SortedMerge() {}

  public static <R extends Record> void merge(
      Table<R> table, List<Location> parts, Comparator<R> order, RowSink<R> out)
      throws IOException {
    PriorityQueue<Head<R>> heads = new PriorityQueue<>(Comparator.comparing(Head::row, order));
    List<RowReader<R>> readers = new ArrayList<>();
    try {
      for (Location part : parts) {
        RowReader<R> reader = new RowReader<>(table, part);
        readers.add(reader);
        advance(reader, heads);
      }
      for (Head<R> head = heads.poll(); head != null; head = heads.poll()) {
        out.write(head.row());
        advance(head.rest(), heads);
      }
    } finally {
      for (RowReader<R> reader : readers) {
        reader.close();
      }
    }
  }

  private static <R extends Record> void advance(RowReader<R> reader, PriorityQueue<Head<R>> heads)
      throws IOException {
    R row = reader.next();
    if (row != null) {
      heads.add(new Head<>(row, reader));
    }
  }
}

package dev.headroom.data.spark;

import dev.headroom.data.io.Location;
import dev.headroom.data.table.RowReader;
import dev.headroom.data.table.Table;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.util.TaskCompletionListener;

/**
 * A shuffle of packed records. Spark moves blocks of many records, so its cost for each object is
 * paid once a block. Records reach a partition in no particular order.
 */
public final class Exchange {
  private static final int FLUSH_BYTES = 8 << 20;
  private static final int STEPS_BETWEEN_CHECKS = 8192;

  /** Sends the records of one task, a few at a time so that they never pile up. */
  public interface Sender extends Closeable {
    /** Packs some records for their partitions, and says whether there may be more. */
    boolean send(IntFunction<Packer> toPartition) throws IOException;
  }

  /** Packs one stored row for the partitions that need it. */
  @FunctionalInterface
  public interface Router<R> {
    void route(R row, IntFunction<Packer> toPartition);
  }

  /** The lanes of one partition that have records: each one's number, and then its bytes. */
  private record Block(int partition, byte[] lanes) implements Serializable {
    Iterator<Unpacker> split() {
      List<Unpacker> split = new ArrayList<>();
      for (Unpacker all = new Unpacker(lanes); all.hasMore(); ) {
        split.add(all.getLane());
      }
      return split.iterator();
    }
  }

  private Exchange() {}

  /** Runs a sender for each input. Actions on the result share one run of the senders. */
  public static <T> JavaRDD<Unpacker> shuffle(
      JavaRDD<T> inputs, int partitions, Function<T, Sender> open) {
    return shuffle(inputs, partitions, 1, open);
  }

  /**
   * The same with each partition in lanes, which a task can take up one at a time. Senders address
   * {@code partition x lanes + lane}.
   */
  public static <T> JavaRDD<Unpacker> shuffle(
      JavaRDD<T> inputs, int partitions, int lanes, Function<T, Sender> open) {
    return inputs
        .flatMap(input -> new Blocks(open.call(input), partitions, lanes))
        .keyBy(Block::partition)
        .partitionBy(new HashPartitioner(partitions))
        .values()
        .flatMap(Block::split);
  }

  /** A sender of the rows of one Parquet file. */
  public static <R extends Record> Sender rows(Table<R> table, Location part, Router<R> router)
      throws IOException {
    RowReader<R> reader = new RowReader<>(table, part);
    return new Sender() {
      @Override
      public boolean send(IntFunction<Packer> toPartition) throws IOException {
        R row = reader.next();
        if (row != null) {
          router.route(row, toPartition);
        }
        return row != null;
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }

  private static final class Blocks implements Iterator<Block> {
    private final Sender sender;
    private final int lanes;
    private final List<Packer> packers;
    private final Deque<Block> ready = new ArrayDeque<>();
    private boolean more = true;

    Blocks(Sender sender, int partitions, int lanes) {
      this.sender = sender;
      this.lanes = lanes;
      packers = Stream.generate(Packer::new).limit((long) partitions * lanes).toList();
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> close());
    }

    @Override
    public boolean hasNext() {
      try {
        while (ready.isEmpty() && more) {
          fill();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return !ready.isEmpty();
    }

    @Override
    public Block next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return ready.remove();
    }

    private void fill() throws IOException {
      IntFunction<Packer> toPartition = packers::get;
      for (int step = 0; step < STEPS_BETWEEN_CHECKS && more; step++) {
        more = sender.send(toPartition);
      }
      if (more && packers.stream().mapToLong(Packer::size).sum() < FLUSH_BYTES) {
        return;
      }
      for (int first = 0; first < packers.size(); first += lanes) {
        byte[] joined = Packer.drainLanes(packers.subList(first, first + lanes));
        if (joined.length > 0) {
          ready.add(new Block(first / lanes, joined));
        }
      }
    }

    private void close() {
      try {
        sender.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}

package dev.headroom.data.spark;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** The Spark context, started on first use, and the sizes into which work is cut for it. */
public final class Cluster {
  /** Forces the number of partitions of every shuffle. Tables do not depend on it. */
  public static final String PARTITIONS = "spark.headroom.partitions";

  /** The bytes of plain text that one task reads. Tables do not depend on it. */
  public static final String SPLIT_BYTES = "spark.headroom.splitBytes";

  private static final long DEFAULT_SPLIT_BYTES = 32L << 20;

  /** A task holds its whole partition in memory, so this bounds the heap that a core needs. */
  private static final long MOST_RECORDS_A_TASK = 400_000;

  private static final long FEWEST_RECORDS_A_TASK = 20_000;

  private final Supplier<JavaSparkContext> starter;
  private final Supplier<SparkConf> settings;
  private @Nullable JavaSparkContext context;

  public Cluster(Supplier<JavaSparkContext> starter, Supplier<SparkConf> settings) {
    this.starter = starter;
    this.settings = settings;
  }

  public synchronized JavaSparkContext context() {
    if (context == null) {
      context = starter.get();
    }
    return context;
  }

  /** One task for each item. */
  public <T> JavaRDD<T> tasks(List<T> items) {
    return context().parallelize(new ArrayList<>(items), Math.max(1, items.size()));
  }

  public long splitBytes() {
    return settings.get().getLong(SPLIT_BYTES, DEFAULT_SPLIT_BYTES);
  }

  /** How many partitions so many records need: enough to fit in memory and to fill the cores. */
  public int partitionsFor(long records) {
    long toFit = records / MOST_RECORDS_A_TASK + 1;
    long toFill = Math.min(context().defaultParallelism(), records / FEWEST_RECORDS_A_TASK);
    return settings.get().getInt(PARTITIONS, Math.toIntExact(Math.max(toFit, toFill)));
  }

  /** Whether executors find this file, as the driver sees it, at the same address. */
  public boolean executorsSee(Location file) throws IOException {
    if (context().isLocal() || file.local().isEmpty()) {
      return true;
    }
    long size = file.size();
    List<Location> probes = Collections.nCopies(2 * context().defaultParallelism(), file);
    return !tasks(probes)
        .map(probe -> probe.exists() && probe.size() == size)
        .collect()
        .contains(false);
  }

  /** Refuses a folder that tasks could not write their tables to. */
  public void requireShared(Location folder) throws IOException {
    Location token = folder.resolve("token-" + UUID.randomUUID());
    token.create().close();
    if (!executorsSee(token)) {
      throw new UserError(
          "The executors cannot reach the output folder, which is on the driver's own disk. Give"
              + " --out a folder that all of them share, such as an hdfs:// or s3a:// address.");
    }
  }
}

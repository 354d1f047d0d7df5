package dev.headroom.data.spark;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.io.FileScanner;
import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;

/** The Spark context, started on first use, and the sizes into which work is cut for it. */
public final class Cluster implements FileScanner {
  /** Forces the number of partitions of every shuffle. Tables do not depend on it. */
  public static final String PARTITIONS = "spark.headroom.partitions";

  /** The bytes of plain text that one task reads. Tables do not depend on it. */
  public static final String SPLIT_BYTES = "spark.headroom.splitBytes";

  private static final long DEFAULT_SPLIT_BYTES = 32L << 20;

  /** A task holds its whole partition in memory, so this bounds the heap that a core needs. */
  private static final long MOST_RECORDS_A_TASK = 400_000;

  private static final long FEWEST_RECORDS_A_TASK = 20_000;

  /** The driver reads this much of its own disk in less time than Spark takes to start. */
  private static final long MOST_BYTES_ON_THE_DRIVER = 256L << 20;

  private static final Activity BETWEEN_STAGES =
      new Activity("files", "Checking the inputs and the stored tables");

  /** What Spark's UI shows for a job. */
  private record Activity(String stage, String description) {}

  private final Supplier<JavaSparkContext> starter;
  private final Supplier<SparkConf> settings;
  private @Nullable JavaSparkContext context;
  private volatile Activity activity = BETWEEN_STAGES;

  public Cluster(Supplier<JavaSparkContext> starter, Supplier<SparkConf> settings) {
    this.starter = starter;
    this.settings = settings;
  }

  /**
   * Whether this is cluster mode. A driver's pod is started in client mode, and has a mark of its
   * own.
   */
  public static boolean driverRunsInside() {
    return "cluster".equals(System.getProperty("spark.submit.deployMode"))
        || Boolean.getBoolean("spark.kubernetes.submitInDriver");
  }

  /**
   * Every job that the calling thread then starts has a group and a description, by which it is
   * found in Spark's UI.
   */
  public synchronized JavaSparkContext context() {
    if (context == null) {
      context = starter.get();
    }
    context.setJobGroup("headroom-" + activity.stage(), activity.description());
    return context;
  }

  /** Labels the jobs from now on, on every thread, as those of a stage. */
  public void beginStage(String stage, String description) {
    activity = new Activity(stage, description);
  }

  public void endStage() {
    activity = BETWEEN_STAGES;
  }

  /** One task for each item. */
  public <T> JavaRDD<T> tasks(List<T> items) {
    return context().parallelize(new ArrayList<>(items), Math.max(1, items.size()));
  }

  /** Does some work on an executor, so that its data never passes through the driver. */
  public <I, T> T inOneTask(I input, Function<I, T> work) {
    return tasks(List.of(input)).map(work).collect().get(0);
  }

  /**
   * Small local files are read on the driver. Others are read by tasks, which Spark tries again
   * after a fault.
   */
  @Override
  public <T> List<T> scan(List<Location> files, Pass<T> pass) throws IOException {
    long localBytes = 0;
    for (Location file : files) {
      localBytes += file.local().isPresent() && file.exists() ? file.size() : 0;
    }
    boolean small =
        localBytes <= MOST_BYTES_ON_THE_DRIVER
            && files.stream().allMatch(file -> file.local().isPresent());
    return (small || !executorsSee(files))
        ? HERE.scan(files, pass)
        : tasks(files).map(pass::over).collect();
  }

  /** Sets up Spark's log, which Hadoop's file systems write to as well, without starting Spark. */
  public void prepare() {
    requireNonNull(settings.get());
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

  /**
   * Deals items of so many records, in their order, to tasks of about equal size. Gives the task of
   * each, counting from 0 without gaps.
   */
  public int[] deal(List<Long> records) {
    long total = records.stream().mapToLong(Long::longValue).sum();
    long share = total / partitionsFor(total) + 1;
    int[] tasks = new int[records.size()];
    long before = 0;
    for (int item = 1; item < tasks.length; item++) {
      long after = before + records.get(item - 1);
      tasks[item] = tasks[item - 1] + (after / share > before / share ? 1 : 0);
      before = after;
    }
    return tasks;
  }

  /** Whether executors find these files, as the driver sees them, at the same addresses. */
  public boolean executorsSee(List<Location> files) throws IOException {
    Map<Location, Long> sizes = new HashMap<>();
    for (Location file : files) {
      if (file.local().isPresent() && file.exists()) {
        sizes.put(file, file.size());
      }
    }
    return sizes.isEmpty()
        || context().isLocal()
        || !tasks(Collections.nCopies(2 * context().defaultParallelism(), sizes))
            .map(Cluster::haveSizes)
            .collect()
            .contains(false);
  }

  /** Refuses a folder that tasks could not write their tables to. */
  public void requireShared(Location folder) throws IOException {
    Location token = folder.resolve("token-" + UUID.randomUUID());
    token.create().close();
    if (!executorsSee(List.of(token))) {
      throw new UserError(
          "The executors cannot reach the output folder, which is on the driver's own disk. Give"
              + " --out a folder that all of them share, such as an hdfs:// or s3a:// address.");
    }
  }

  private static boolean haveSizes(Map<Location, Long> sizes) throws IOException {
    for (Map.Entry<Location, Long> file : sizes.entrySet()) {
      if (!file.getKey().exists() || file.getKey().size() != file.getValue()) {
        return false;
      }
    }
    return true;
  }
}

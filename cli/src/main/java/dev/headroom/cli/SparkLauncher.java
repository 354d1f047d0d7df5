package dev.headroom.cli;

import dev.headroom.data.spark.Cluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilder;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;
import org.apache.logging.log4j.core.config.builder.impl.BuiltConfiguration;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Starts Spark, locally unless {@code spark-submit} named a master, and sends its log to a file.
 */
public final class SparkLauncher implements AutoCloseable {
  /** Local mode would otherwise give up at the first passing fault of a remote file system. */
  private static final int TRIES_A_TASK = 3;

  private final Path log =
      Path.of(System.getProperty("java.io.tmpdir"), "headroom-" + UUID.randomUUID() + ".log");
  private final Consumer<Runnable> onStop;
  private volatile @Nullable JavaSparkContext context;
  private boolean keepLog;
  private boolean logIsSet;

  /** Takes what is to be told, once Spark's log is set up, how to cancel Spark's jobs. */
  public SparkLauncher(Consumer<Runnable> onStop) {
    this.onStop = onStop;
  }

  public synchronized SparkConf settings() {
    // A driver that runs inside a cluster logs to where the cluster collects it.
    if (!logIsSet && !Cluster.driverRunsInside()) {
      logToFile();
      // Under spark-submit, Spark 4 sets up the console when it first logs, whatever was there.
      new SparkConf().log();
      logToFile();
    }
    if (!logIsSet) {
      onStop.accept(this::cancelJobs);
    }
    logIsSet = true;
    SparkConf settings =
        new SparkConf()
            .setIfMissing("spark.app.name", "Headroom")
            .setIfMissing("spark.master", "local[*," + TRIES_A_TASK + "]");
    if (settings.get("spark.master").startsWith("local")) {
      settings
          .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
          .setIfMissing("spark.driver.host", "127.0.0.1")
          .setIfMissing("spark.ui.enabled", "false")
          // The executor is this process, and would end it with status 52 when a task runs out of
          // heap.
          .setIfMissing("spark.executor.killOnFatalError.depth", "0");
    }
    return settings
        // Tasks exchange Java records, which the Kryo in Spark cannot write. Bulk data travels as
        // bytes.
        .set("spark.serializer", JavaSerializer.class.getName())
        .setIfMissing("spark.ui.showConsoleProgress", "false")
        .setIfMissing("spark.locality.wait", "0");
  }

  public synchronized JavaSparkContext start() {
    JavaSparkContext started = context == null ? new JavaSparkContext(settings()) : context;
    context = started;
    return started;
  }

  Optional<Path> logFile() {
    return Optional.of(log).filter(Files::exists);
  }

  /** Leaves the log in place, for a fault whose message points to it. */
  void keepLog() {
    keepLog = true;
  }

  @Override
  public void close() {
    JavaSparkContext started = context;
    if (started != null) {
      started.stop();
    }
    if (!keepLog) {
      log.toFile().deleteOnExit();
    }
  }

  private void cancelJobs() {
    JavaSparkContext started = context;
    if (started != null && !started.sc().isStopped()) {
      started.cancelAllJobs();
    }
  }

  private void logToFile() {
    ConfigurationBuilder<BuiltConfiguration> builder =
        ConfigurationBuilderFactory.newConfigurationBuilder();
    builder.add(
        builder
            .newAppender("file", "File")
            .addAttribute("fileName", log.toString())
            .addAttribute("createOnDemand", true)
            .add(
                builder
                    .newLayout("PatternLayout")
                    .addAttribute("pattern", "%d %p %c{1}: %m%n%ex")));
    builder.add(builder.newRootLogger(Level.WARN).add(builder.newAppenderRef("file")));
    Configurator.reconfigure(builder.build());
  }
}

package dev.headroom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.cli.command.Headroom;
import dev.headroom.cli.command.Session;
import dev.headroom.cli.terminal.TerminalProgress;
import dev.headroom.data.spark.Cluster;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** The entry point, for the launcher and for {@code spark-submit} alike. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Looking for Groovy would open each of Spark's jars, which a command that only prints help
    // does not need.
    System.setProperty("picocli.disable.closures", "true");
    PrintWriter out =
        new PrintWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), UTF_8), true);
    PrintWriter err =
        new PrintWriter(
            new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), UTF_8), true);
    int status;
    StopSignal stop = new StopSignal(err);
    HeapWatch heap = new HeapWatch();
    Thread.setDefaultUncaughtExceptionHandler(heap);
    try (SparkLauncher spark = new SparkLauncher(stop::listen)) {
      // YARN fails an application whose context does not start soon, or never does because every
      // stage is reused.
      if (Cluster.driverRunsInside()) {
        spark.start();
      }
      Session session =
          new Session(
              out,
              err,
              new TerminalProgress(err, Boolean.getBoolean("headroom.terminal")),
              new Cluster(spark::start, spark::settings),
              spark::logFile,
              stop::wasReceived,
              heap::ranOut,
              System.getenv());
      try {
        status = Headroom.execute(session, args);
      } finally {
        stop.commandEnded();
      }
      if (status == Headroom.OUR_FAULT) {
        spark.keepLog();
      }
    }
    // A cluster manager takes an exit before it has seen the main method return for a failure.
    if (status != 0) {
      System.exit(status);
    }
  }
}

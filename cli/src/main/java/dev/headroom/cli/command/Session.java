package dev.headroom.cli.command;

import dev.headroom.data.catalog.TraceCache;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.user.Progress;
import dev.headroom.export.document.Document;
import dev.headroom.pipeline.Environment;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * What every command works with.
 *
 * @param sparkLog gives the file of Spark's log, where there is one
 * @param wasStopped whether the user has asked the command to stop
 * @param heapRanOut whether a thread other than the command's has run out of heap
 */
public record Session(
    PrintWriter out,
    PrintWriter err,
    Progress progress,
    Cluster cluster,
    Supplier<Optional<Path>> sparkLog,
    BooleanSupplier wasStopped,
    BooleanSupplier heapRanOut,
    Map<String, String> environment) {
  TraceCache cache() {
    return TraceCache.of(environment, progress);
  }

  public void print(Document result) {
    print(result.toString());
  }

  /** Prints a result. */
  public void print(String text) {
    out.print(text);
    out.flush();
  }

  Environment forStages() {
    return new Environment(cluster, progress, this::cache);
  }
}

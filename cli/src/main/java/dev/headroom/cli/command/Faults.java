package dev.headroom.cli.command;

import dev.headroom.data.io.StorageFault;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.own.PolicyFault;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSError;

/** The one place where a fault becomes a message and an exit status. */
final class Faults {
  /** How the operating system says that the machine, and not the program, is at fault. */
  private static final Pattern OUT_OF_ROOM =
      Pattern.compile(
          "No space left on device|Disk quota exceeded|File too large|Read-only file system");

  /** An executor that runs out of heap may die before it can say so, with Spark's status 52. */
  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile("OutOfMemoryError|exited with (exit )?code 52|Exit status: 52");

  /** How Kubernetes and YARN say that they ended an executor for its memory outside the heap. */
  private static final Pattern OVER_ITS_CONTAINER =
      Pattern.compile("OOMKilled|killed by YARN for exceeding (physical |virtual )?memory limits");

  /** How Spark refuses to start. */
  private static final Pattern HEAP_TOO_SMALL =
      Pattern.compile("INVALID_DRIVER_MEMORY|System memory \\d+ must be at least");

  private Faults() {}

  /**
   * Spark and the thread pools wrap what their tasks throw, so the whole chain of causes is
   * searched.
   */
  static int report(Session session, Throwable fault) {
    if (session.wasStopped().getAsBoolean()) {
      return Headroom.STOPPED;
    }
    List<Throwable> causes =
        Stream.iterate(
                session.heapRanOut().getAsBoolean() ? new OutOfMemoryError() : fault,
                Objects::nonNull,
                Throwable::getCause)
            .limit(50)
            .toList();
    for (Throwable cause : causes) {
      if (cause instanceof PolicyFault) {
        session.err().println("Error: " + Words.printable(String.valueOf(cause.getMessage())));
        return Headroom.WRONG_INPUT;
      }
      if (cause instanceof UserError error) {
        session.err().println("Error: " + Words.printable(String.valueOf(error.getMessage())));
        error.items().forEach(item -> session.err().println("- " + Words.printable(item)));
        return Headroom.WRONG_INPUT;
      }
    }
    Optional<String> mishap =
        Stream.<Function<Throwable, Optional<String>>>of(
                Faults::smallHeap,
                Faults::fullDisk,
                Faults::fullHeap,
                Faults::fullContainer,
                Faults::failedFile)
            .flatMap(kind -> causes.stream().flatMap(cause -> kind.apply(cause).stream()))
            .findFirst();
    if (mishap.isPresent()) {
      session.err().println("Error: " + Words.printable(mishap.get()));
    } else {
      session
          .err()
          .println(
              "Headroom has failed through a fault of its own. Please report it with what follows."
                  + session.sparkLog().get().map(log -> " Spark's log is " + log + ".").orElse(""));
      fault.printStackTrace(session.err());
    }
    return Headroom.OUR_FAULT;
  }

  private static Optional<String> fullDisk(Throwable cause) {
    return OUT_OF_ROOM
        .matcher(String.valueOf(cause.getMessage()))
        .results()
        .findFirst()
        .map(
            found ->
                "cannot write ("
                    + found.group()
                    + "). The last good output is kept; make room and run the same command again.");
  }

  private static Optional<String> smallHeap(Throwable cause) {
    return Optional.of(
            "Java has too little memory for Spark, which needs 450 MiB of free heap. Give it more,"
                + " as in JAVA_OPTS=-Xmx2g or spark-submit's --driver-memory 2g.")
        .filter(text -> HEAP_TOO_SMALL.matcher(String.valueOf(cause.getMessage())).find());
  }

  private static Optional<String> fullHeap(Throwable cause) {
    return Optional.of(
            "out of memory. The last good output is kept; give Java more, as in JAVA_OPTS=-Xmx8g or"
                + " spark-submit's --executor-memory 8g, and run the same command again.")
        .filter(text -> OUT_OF_MEMORY.matcher(cause.toString()).find());
  }

  private static Optional<String> fullContainer(Throwable cause) {
    return Optional.of(
            "the cluster ended an executor for using more memory than its container has. The last"
                + " good output is kept; add --conf spark.executor.memoryOverhead=2g and submit it"
                + " again.")
        .filter(text -> OVER_ITS_CONTAINER.matcher(cause.toString()).find());
  }

  private static Optional<String> failedFile(Throwable cause) {
    return Optional.of(
            "a file could not be read or written ("
                + String.valueOf(cause.getMessage()).lines().findFirst().orElse("")
                + "). The last good output is kept; run the same command again once it can be.")
        .filter(
            text ->
                cause instanceof StorageFault
                    || cause instanceof IOException
                    || cause instanceof FSError);
  }
}

package dev.headroom.cli;

import java.io.PrintWriter;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * Lets Ctrl-C and SIGTERM end a command in good order: the folder is released, and nothing is
 * reported as a fault.
 */
final class StopSignal {
  /**
   * Hooks with a higher number run first. Spark's has 40, and Hadoop closes its file systems at 10.
   */
  private static final int BEFORE_SPARK = 100;

  private static final long SECONDS_TO_TIDY = 10;

  private final Thread command = Thread.currentThread();
  private final CountDownLatch ended = new CountDownLatch(1);
  private final PrintWriter err;
  private volatile boolean received;

  /** For the command that runs on this thread. */
  StopSignal(PrintWriter err) {
    this.err = err;
  }

  /** Starts to listen, and takes what stops the work in hand. */
  void listen(Runnable cancelWork) {
    ShutdownHookManager.get().addShutdownHook(() -> stop(cancelWork), BEFORE_SPARK);
  }

  boolean wasReceived() {
    return received;
  }

  /** Says that the command has ended, by itself or on the signal. */
  void commandEnded() {
    ended.countDown();
  }

  private void stop(Runnable cancelWork) {
    if (ended.getCount() == 0) {
      return;
    }
    received = true;
    cancelWork.run();
    command.interrupt();
    try {
      ended.await(SECONDS_TO_TIDY, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    err.println("Stopped. The last good output is kept, and the same command carries on from it.");
  }
}

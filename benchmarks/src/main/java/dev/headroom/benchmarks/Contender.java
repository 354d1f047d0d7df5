package dev.headroom.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

/**
 * One side of a match.
 *
 * @param jobs the jobs that one run handles. Contenders are compared by their time for each.
 */
record Contender(String name, long jobs, Callable<Run> run) {
  /** The seconds that a run took, and the figures that it found. */
  record Run(double seconds, List<Double> answer) {}

  /** What is timed of a command. */
  enum Clock {
    WALL,
    CPU
  }

  /** Reads a command's answer, from what it printed or from what it wrote. */
  @FunctionalInterface
  interface Answer {
    List<Double> read(String printed) throws IOException;
  }

  /** Code in this process, timed by the CPU time of its thread. */
  static Contender inProcess(String name, long jobs, Supplier<List<Double>> work) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return new Contender(
        name,
        jobs,
        () -> {
          long before = threads.getCurrentThreadCpuTime();
          List<Double> answer = work.get();
          return new Run((double) (threads.getCurrentThreadCpuTime() - before) / 1e9, answer);
        });
  }

  /** Any shell command, timed whole: start-up, all threads and all children included. */
  static Contender command(String name, long jobs, Clock clock, String command, Answer answer) {
    return new Contender(
        name,
        jobs,
        () -> {
          Path errors = Files.createTempFile("headroom-benchmark", ".log");
          try {
            ProcessBuilder builder =
                new ProcessBuilder(
                        "bash", "-c", "TIMEFORMAT=$'\\n%R %U %S'; time (" + command + ")")
                    .redirectError(errors.toFile());
            Process process = builder.start();
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
              throw new IOException(name + " failed:\n" + Files.readString(errors));
            }
            List<String> lines = Files.readAllLines(errors);
            double[] times =
                Arrays.stream(lines.get(lines.size() - 1).replace(',', '.').split(" "))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            return new Run(
                clock == Clock.WALL ? times[0] : times[1] + times[2], answer.read(printed));
          } finally {
            Files.delete(errors);
          }
        });
  }

  /** A word for the shell. */
  static String quoted(Object word) {
    return "'" + word.toString().replace("'", "'\\''") + "'";
  }
}

package dev.headroom.bridge.search;

import dev.headroom.data.user.Progress;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.boundary.Runner;
import dev.headroom.simulation.workload.Simulation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs adaptive searches side by side. Each is plain sequential code on a thread of its own. */
public final class Searches {
  /** A search that has done this much of its guessed work may still be far from its end. */
  private static final double MOST_SHARE_UNFINISHED = 0.9;

  /** What srpt manages near its boundary, where it is slowest. See the benchmarks. */
  private static final double GUESSED_JOBS_A_CORE_SECOND = 3_000_000;

  private static final double LONG_SECONDS = 180;

  /**
   * One search.
   *
   * @param guessedJobs about how many jobs it will simulate, for the time left
   */
  public record Search<T>(double guessedJobs, Function<Runner, T> body) {}

  private final Runner runner;
  private final Progress progress;
  private final double guessedInAll;
  private double done;

  private Searches(Runner runner, Progress progress, double guessedInAll) {
    this.runner = runner;
    this.progress = progress;
    this.guessedInAll = guessedInAll;
  }

  /** Says beforehand that the searches will take long, with what the user can do about it. */
  public static void warnIfLong(
      List<? extends Search<?>> searches, int cores, String wayOut, Progress progress) {
    double seconds =
        searches.stream().mapToDouble(Search::guessedJobs).sum()
            / GUESSED_JOBS_A_CORE_SECOND
            / cores;
    if (seconds > LONG_SECONDS) {
      progress.warn(
          "This will take roughly "
              + Words.duration(seconds)
              + " on "
              + Words.count(cores, "core")
              + ". "
              + wayOut);
    }
  }

  /** The results, in the order of the searches, of which so many run at once. */
  public static <T> List<T> run(
      Runner runner, int atOnce, Progress progress, List<Search<T>> searches) {
    Searches all =
        new Searches(runner, progress, searches.stream().mapToDouble(Search::guessedJobs).sum());
    ExecutorService threads =
        Executors.newFixedThreadPool(
            atOnce,
            task -> {
              Thread thread = new Thread(task, "search");
              thread.setDaemon(true);
              return thread;
            });
    try {
      Map<Integer, CompletableFuture<T>> results = new TreeMap<>();
      // The longest go first, so that the run does not end on one of them alone.
      IntStream.range(0, searches.size())
          .boxed()
          .sorted(Comparator.comparingDouble(index -> -searches.get(index).guessedJobs()))
          .forEach(
              index ->
                  results.put(
                      index,
                      CompletableFuture.supplyAsync(() -> all.run(searches.get(index)), threads)));
      List<T> inOrder = new ArrayList<>();
      for (CompletableFuture<T> result : results.values()) {
        inOrder.add(result.get());
      }
      return inOrder;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CompletionException(e);
    } catch (ExecutionException e) {
      throw new CompletionException(e.getCause());
    } finally {
      threads.shutdownNow();
    }
  }

  private <T> T run(Search<T> search) {
    Counting counting = new Counting(search.guessedJobs());
    T result = search.body().apply(counting);
    advance(search.guessedJobs() - counting.credited);
    return result;
  }

  /** Runs the batches of one search, and counts them towards the progress of all. */
  private final class Counting implements Runner {
    private final double guessedJobs;
    private double credited;

    Counting(double guessedJobs) {
      this.guessedJobs = guessedJobs;
    }

    @Override
    public <T> List<T> run(List<Simulation<T>> batch) {
      List<T> results = runner.run(batch);
      double credit =
          Math.min(
              (double) batch.stream().mapToLong(Simulation::jobs).sum(),
              MOST_SHARE_UNFINISHED * guessedJobs - credited);
      credited += credit;
      advance(credit);
      return results;
    }
  }

  private synchronized void advance(double jobs) {
    done += jobs;
    if (guessedInAll > 0) {
      progress.advance("Simulating", done / guessedInAll);
    }
  }
}

package dev.headroom.benchmarks;

import dev.headroom.analysis.pool.PoolRow;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The measurement of a large table of jobs, with a 2 GB heap and start-up included. */
final class MeasureMatches {
  private static final long JOBS = 10_000_000;
  private static final int SMALL_POOLS = 49;

  private MeasureMatches() {}

  /** They must agree on every pool's concurrency, peaks and percentile. */
  static Match againstDuckDb(Product product) throws IOException {
    Path table = table(product, JOBS);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Contender duckDb =
        Contender.command(
            "DuckDB",
            JOBS,
            Contender.Clock.WALL,
            Stream.of(
                    java,
                    "-cp",
                    System.getProperty("java.class.path"),
                    DuckDbMeasure.class.getName(),
                    table,
                    product.work().resolve("duckdb"))
                .map(Contender::quoted)
                .collect(Collectors.joining(" ")),
            printed -> printed.lines().map(Double::valueOf).toList());
    return new Match(
        "measure, 10 million jobs",
        "headroom at most 1",
        1e-9,
        0,
        List.of(duckDb, ours("headroom", product, JOBS, MeasureMatches::walked)));
  }

  /** The longer log has the same arrival rate, so the busiest pool has the same concurrency. */
  static Match againstItself(Product product) throws IOException {
    Function<List<PoolRow>, List<Double>> busiest =
        pools -> List.of(pools.get(0).meanConcurrency());
    return new Match(
        "measure, 100 million jobs",
        "at most 1.2",
        0.02,
        0,
        List.of(
            ours("10 million jobs", product, JOBS, busiest),
            ours("100 million jobs", product, 10 * JOBS, busiest)));
  }

  static Match againstEarlier(Product earlier, Product product) throws IOException {
    return new Match(
        "measure, 10 million jobs",
        "at most 1.15",
        0,
        0,
        List.of(
            ours("the earlier build", earlier, JOBS, MeasureMatches::walked),
            ours("this build", product, JOBS, MeasureMatches::walked)));
  }

  private static List<Double> walked(List<PoolRow> pools) {
    return pools.stream()
        .flatMap(
            pool ->
                Stream.of(
                    (double) pool.jobs(),
                    pool.meanConcurrency(),
                    pool.meanGpus(),
                    (double) pool.peakConcurrency(),
                    pool.peakGpus(),
                    pool.p99Gpus()))
        .toList();
  }

  private static Contender ours(
      String name, Product product, long jobs, Function<List<PoolRow>, List<Double>> answer)
      throws IOException {
    return product.contender(
        name,
        jobs,
        "JAVA_OPTS=-Xmx2g",
        "measure " + Contender.quoted(table(product, jobs)),
        printed -> answer.apply(product.read(PoolRow.TABLE)));
  }

  /** Writes a seeded table, unless it is there. Half of its jobs are in the first pool. */
  private static Path table(Product product, long jobs) throws IOException {
    Path file = product.work().resolve("jobs-" + jobs + ".csv");
    if (Files.exists(file)) {
      return file;
    }
    Path draft = product.work().resolve("jobs.draft");
    SplittableRandom random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(draft)) {
      out.write("job_id,pool,gpus,submit_time,start_time,end_time\n");
      long submit = 1_600_000_000;
      for (long job = 0; job < jobs; job++) {
        submit += random.nextInt(7);
        long start = submit + random.nextInt(600);
        int pool = random.nextBoolean() ? 100 : 101 + random.nextInt(SMALL_POOLS);
        int gpus = 1 << Integer.numberOfTrailingZeros(random.nextInt() | 64);
        out.write(
            job
                + ",p"
                + pool
                + ","
                + gpus
                + ","
                + submit
                + ","
                + start
                + ","
                + (start + 1 + (long) (3_600 * random.nextExponential()))
                + "\n");
      }
    }
    return Files.move(draft, file);
  }
}

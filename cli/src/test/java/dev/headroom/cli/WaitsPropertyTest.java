package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.analysis.queue.Cause;
import dev.headroom.analysis.waits.JobWaitRow;
import dev.headroom.analysis.waits.LongWaitRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.spark.Cluster;
import dev.headroom.ingest.tables.OfPool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the waits stage against the plain version, on many random pools in one log. */
@Tag("walkthrough")
class WaitsPropertyTest {
  private static final long MAX_WAIT = 60;

  @TempDir Path temp;

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 7"})
  void everySecondHasThePlainVersionsCause(long seed, String partitions) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    List<PlainWaits> pools =
        IntStream.range(0, 80).mapToObj(pool -> new PlainWaits("vc" + pool, random)).toList();
    Cli run =
        Cli.run(
                Map.of(Cluster.PARTITIONS, partitions),
                temp.resolve("out"),
                Cli.words("waits --min-jobs 1 --max-wait 60s", save(pools)))
            .expect(0);
    Map<String, List<WaitRow>> rows = byPool(run.rows(WaitRow.TABLE));
    Map<String, List<LongWaitRow>> longest = byPool(run.rows(LongWaitRow.TABLE));
    Map<String, List<JobWaitRow>> jobs = byPool(run.rows(JobWaitRow.TABLE));
    for (PlainWaits pool : pools) {
      List<PlainWaits.Waited> waits = pool.waits();
      assertThat(jobs.getOrDefault(pool.pool, List.of()))
          .as(pool.pool)
          .extracting(
              JobWaitRow::jobId,
              row -> row.fullMs() / 1e3,
              row -> row.overtakenMs() / 1e3,
              row -> row.behindMs() / 1e3,
              row -> row.heldMs() / 1e3,
              JobWaitRow::heldUntilMs)
          .containsExactlyInAnyOrderElementsOf(
              waits.stream()
                  .filter(wait -> started(wait) && wait.total() > 0)
                  .map(
                      wait ->
                          tuple(
                              wait.job().id(),
                              wait.of(Cause.FULL),
                              wait.of(Cause.OVERTAKEN),
                              wait.of(Cause.BEHIND),
                              wait.of(Cause.HELD),
                              wait.heldUntil() == 0 ? null : 1_000 * wait.heldUntil()))
                  .toList());
      assertThat(longest.getOrDefault(pool.pool, List.of()))
          .as(pool.pool)
          .extracting(
              LongWaitRow::jobId,
              LongWaitRow::started,
              LongWaitRow::fullS,
              LongWaitRow::overtakenS,
              LongWaitRow::behindS,
              LongWaitRow::heldS)
          .containsExactlyElementsOf(
              waits.stream()
                  .filter(wait -> wait.total() > 0)
                  .sorted(Comparator.comparingLong(wait -> -wait.total()))
                  .limit(20)
                  .map(
                      wait ->
                          tuple(
                              wait.job().id(),
                              started(wait),
                              wait.of(Cause.FULL),
                              wait.of(Cause.OVERTAKEN),
                              wait.of(Cause.BEHIND),
                              wait.of(Cause.HELD)))
                  .toList());
      Map<String, List<Object>> found =
          rows.get(pool.pool).stream()
              .filter(row -> !row.group().equals("starved"))
              .collect(Collectors.toMap(WaitRow::group, WaitsPropertyTest::figures));
      assertThat(found).as(pool.pool).isEqualTo(groups(pool, waits));
    }
    // The pools have no nodes, so none is fragmented.
    for (Cause cause : EnumSet.complementOf(EnumSet.of(Cause.FRAGMENTED))) {
      assertThat(run.rows(WaitRow.TABLE))
          .as("the pools show %s", cause)
          .anyMatch(row -> row.mainCause() == cause);
    }
  }

  private Path save(List<PlainWaits> pools) throws IOException {
    Path folder = Files.createDirectory(temp.resolve("log"));
    Files.write(
        folder.resolve("cluster_log.csv"),
        Stream.concat(
                Stream.of("job_id,vc,account,submit_time,gpu_num,start_time,end_time,state"),
                pools.stream().flatMap(PlainWaits::rows))
            .toList());
    Function<Function<PlainWaits, Object>, String> cells =
        cell -> pools.stream().map(cell).map(String::valueOf).collect(Collectors.joining(","));
    Files.write(
        folder.resolve("cluster_gpu_number.csv"),
        List.of(
            "date," + cells.apply(pool -> pool.pool) + ",total",
            "2025-01-31," + cells.apply(pool -> pool.quotaBefore) + ",0",
            "2025-02-01," + cells.apply(pool -> pool.quotaAfter) + ",0"));
    return folder;
  }

  private static Map<String, List<Object>> groups(PlainWaits pool, List<PlainWaits.Waited> waits) {
    Map<String, List<PlainWaits.Waited>> groups = new HashMap<>();
    for (PlainWaits.Waited wait : waits) {
      double share = (double) wait.job().need() / pool.capacity();
      String band =
          share < 1.0 / 64
              ? "tiny"
              : share < 1.0 / 16 ? "small" : share < 1.0 / 4 ? "medium" : "large";
      for (String group :
          List.of(
              "all",
              band,
              wait.job().account(),
              wait.job().submit() < PlainWaits.MIDNIGHT ? "2025-01" : "2025-02")) {
        groups.computeIfAbsent(group, any -> new ArrayList<>()).add(wait);
      }
    }
    return groups.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, group -> figures(group.getValue())));
  }

  private static List<Object> figures(List<PlainWaits.Waited> group) {
    List<PlainWaits.Waited> ran = group.stream().filter(WaitsPropertyTest::started).toList();
    List<Double> sorted = ran.stream().map(wait -> (double) wait.total()).sorted().toList();
    List<Object> figures =
        new ArrayList<>(
            List.of((long) ran.size(), sorted.stream().mapToDouble(wait -> wait).sum()));
    Arrays.stream(Cause.values())
        .forEach(cause -> figures.add(ran.stream().mapToDouble(wait -> wait.of(cause)).sum()));
    IntStream.of(50, 90, 100)
        .forEach(
            percent ->
                figures.add(
                    ran.isEmpty()
                        ? null
                        : sorted.get((int) Math.ceil(percent * ran.size() / 100.0) - 1)));
    figures.add((long) group.size() - ran.size());
    figures.add(
        group.stream()
            .filter(wait -> !started(wait))
            .map(wait -> (double) wait.total())
            .max(Double::compare)
            .orElse(null));
    figures.add(group.stream().filter(wait -> wait.total() > MAX_WAIT).count());
    return figures;
  }

  private static List<Object> figures(WaitRow row) {
    return Arrays.asList(
        row.jobs(),
        row.waitS(),
        row.fullS(),
        row.overtakenS(),
        row.fragmentedS(),
        row.behindS(),
        row.heldS(),
        row.p50WaitS(),
        row.p90WaitS(),
        row.maxWaitS(),
        row.neverStartedJobs(),
        row.maxNeverStartedWaitS(),
        row.starvedJobs());
  }

  private static boolean started(PlainWaits.Waited wait) {
    return !wait.job().runs().isEmpty();
  }

  private static <R extends OfPool> Map<String, List<R>> byPool(List<R> rows) {
    return rows.stream().collect(Collectors.groupingBy(OfPool::pool));
  }
}

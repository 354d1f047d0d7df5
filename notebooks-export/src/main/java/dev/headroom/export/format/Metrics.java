package dev.headroom.export.format;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdicts, loads and waits as gauges, for Prometheus's textfile collector. */
final class Metrics {
  static final String FILE = "openmetrics/headroom.prom";

  /** A value, with the labels that it has beside the trace and the pool. */
  private record Sample(Map<String, String> labels, @Nullable Number value) {}

  private final List<PoolResult> pools;
  private final StringBuilder text = new StringBuilder();

  private Metrics(List<PoolResult> pools) {
    this.pools = pools;
  }

  static String of(Results results) {
    Metrics metrics = new Metrics(results.pools());
    metrics.ofPool("load_ratio", "The share of the capacity in use.", PoolRow::load);
    metrics.ofPool("capacity_gpus", "The capacity, stated or inferred.", PoolRow::capacityGpus);
    metrics.ofPool("largest_job_gpus", "The largest job that ran.", PoolRow::maxJobGpus);
    metrics.ofVerdict(
        "placed", "1 if the pool has a verdict, else 0.", row -> isPlaced(row) ? 1 : 0);
    metrics.ofVerdict(
        "verdict", "0 clear, 1 near, 2 past.", row -> isPlaced(row) ? row.verdictLevel() : null);
    metrics.ofVerdict(
        "urgency", "0 no, 1 when-busy, 2 now.", row -> isPlaced(row) ? row.urgencyLevel() : null);
    metrics.ofVerdict(
        "safe_job_gpus",
        "The largest safe job; 0 if none is.",
        row -> isPlaced(row) ? Objects.requireNonNullElse(row.safeGpus(), 0.0) : null);
    metrics.gauge(
        "critical_load_ratio",
        "The load at which the largest job reaches the boundary.",
        pool ->
            pool.placements().stream()
                .map(row -> new Sample(Map.of("policy", row.policy()), row.criticalLoad())));
    metrics.ofWaits("wait_median_seconds", "The median recorded wait.", WaitRow::p50WaitS);
    metrics.ofWaits(
        "wait_p90_seconds", "The 90th percentile of the recorded waits.", WaitRow::p90WaitS);
    metrics.ofWaits("wait_longest_seconds", "The longest recorded wait.", WaitRow::longestWaitS);
    metrics.ofWaits(
        "starved_jobs", "Jobs that waited longer than --max-wait.", WaitRow::starvedJobs);
    return metrics.text + "# EOF\n";
  }

  private void ofPool(String name, String help, Function<PoolRow, Number> value) {
    gauge(name, help, pool -> Stream.of(new Sample(Map.of(), value.apply(pool.row()))));
  }

  private void ofVerdict(String name, String help, Function<VerdictRow, @Nullable Number> value) {
    gauge(
        name,
        help,
        pool ->
            pool.verdicts().stream()
                .map(row -> new Sample(Map.of("policy", row.policy()), value.apply(row))));
  }

  private void ofWaits(String name, String help, Function<WaitRow, @Nullable Number> value) {
    gauge(
        name,
        help,
        pool ->
            pool.waits().by(WaitRow.By.BAND).stream()
                .map(row -> new Sample(Map.of("band", row.group()), value.apply(row))));
  }

  /** A sample without a value is left out. */
  private void gauge(String name, String help, Function<PoolResult, Stream<Sample>> samples) {
    String metric = "headroom_" + name;
    text.append("# HELP " + metric + " " + help + "\n# TYPE " + metric + " gauge\n");
    for (PoolResult pool : pools) {
      for (Sample sample : samples.apply(pool).toList()) {
        if (sample.value() != null) {
          StringJoiner labels =
              new StringJoiner(",", "{", "}")
                  .add(label("trace", pool.row().trace()))
                  .add(label("pool", pool.row().pool()));
          sample.labels().forEach((key, value) -> labels.add(label(key, value)));
          text.append(metric + labels + " " + sample.value() + "\n");
        }
      }
    }
  }

  private static String label(String name, String value) {
    return name
        + "=\""
        + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
        + "\"";
  }

  private static boolean isPlaced(VerdictRow row) {
    return row.verdict() != Verdict.NOT_PLACED;
  }
}

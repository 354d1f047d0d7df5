package dev.headroom.export.format;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import io.prometheus.metrics.expositionformats.OpenMetricsTextFormatWriter;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verdicts, loads and waits as gauges, for Prometheus's textfile collector. */
final class Metrics {
  static final String FILE = "openmetrics/headroom.prom";

  /** A value, with the labels that it has beside the trace and the pool. */
  private record Sample(Labels labels, @Nullable Number value) {}

  private final List<PoolResult> pools;
  private final MetricSnapshots.Builder gauges = MetricSnapshots.builder();

  private Metrics(List<PoolResult> pools) {
    this.pools = pools;
  }

  static void write(Results results, OutputStream out) throws IOException {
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
                .map(row -> new Sample(Labels.of("policy", row.policy()), row.criticalLoad())));
    metrics.ofWaits("wait_median_seconds", "The median recorded wait.", WaitRow::p50WaitS);
    metrics.ofWaits(
        "wait_p90_seconds", "The 90th percentile of the recorded waits.", WaitRow::p90WaitS);
    metrics.ofWaits("wait_longest_seconds", "The longest recorded wait.", WaitRow::longestWaitS);
    metrics.ofWaits(
        "starved_jobs", "Jobs that waited longer than --max-wait.", WaitRow::starvedJobs);
    OpenMetricsTextFormatWriter.create().write(out, metrics.gauges.build());
  }

  private void ofPool(String name, String help, Function<PoolRow, Number> value) {
    gauge(name, help, pool -> Stream.of(new Sample(Labels.EMPTY, value.apply(pool.row()))));
  }

  private void ofVerdict(String name, String help, Function<VerdictRow, @Nullable Number> value) {
    gauge(
        name,
        help,
        pool ->
            pool.verdicts().stream()
                .map(row -> new Sample(Labels.of("policy", row.policy()), value.apply(row))));
  }

  private void ofWaits(String name, String help, Function<WaitRow, @Nullable Number> value) {
    gauge(
        name,
        help,
        pool ->
            pool.waits().bands().stream()
                .map(row -> new Sample(Labels.of("band", row.group()), value.apply(row))));
  }

  /** A sample without a value is left out. */
  private void gauge(String name, String help, Function<PoolResult, Stream<Sample>> samples) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name("headroom_" + name).help(help);
    for (PoolResult pool : pools) {
      Labels ofPool = Labels.of("trace", pool.row().trace(), "pool", pool.row().pool());
      for (Sample sample : samples.apply(pool).toList()) {
        if (sample.value() != null) {
          gauge.dataPoint(
              GaugeDataPointSnapshot.builder()
                  .labels(ofPool.merge(sample.labels()))
                  .value(sample.value().doubleValue())
                  .build());
        }
      }
    }
    gauges.metricSnapshot(gauge.build());
  }

  private static boolean isPlaced(VerdictRow row) {
    return row.verdict() != Verdict.NOT_PLACED;
  }
}

package dev.headroom.bridge.place;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.boundary.BusyModel;
import dev.headroom.simulation.boundary.Frequency;
import dev.headroom.simulation.boundary.MatchedModel;
import dev.headroom.simulation.boundary.PoolModel;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import dev.headroom.simulation.workload.PoolScale;
import dev.headroom.simulation.workload.Scheduler;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.jspecify.annotations.Nullable;

/**
 * A pool at some capacity, and the job whose place is asked for.
 *
 * @param limits null where the pool has none that can serve as estimates, or no policy plans by
 *     them
 * @param preemptible whether it runs on GPUs that others take back, and so has no boundary of its
 *     own
 * @param capacity in thousandths of a GPU
 */
record PoolAtCapacity(
    PoolRow pool,
    List<SizeRow> sizes,
    @Nullable LimitSample limits,
    long capacity,
    Hardware hardware,
    boolean preemptible,
    PlaceOptions options) {
  PoolAtCapacity(
      PoolRow pool,
      List<SizeRow> sizes,
      @Nullable LimitSample limits,
      Hardware hardware,
      boolean preemptible,
      PlaceOptions options) {
    this(pool, sizes, limits, pool.capacityMilliGpus(), hardware, preemptible, options);
  }

  PoolAtCapacity withCapacity(long milliGpus) {
    return new PoolAtCapacity(pool, sizes, limits, milliGpus, hardware, preemptible, options);
  }

  double capacityGpus() {
    return (double) capacity / JobRow.MILLI;
  }

  /** The job of {@code --job-size}, in thousandths of a GPU. */
  Optional<Long> statedJob() {
    return pool.key().lookUpByAnyName(options.jobSizes());
  }

  double jobGpus() {
    return statedJob().map(size -> (double) size / JobRow.MILLI).orElse(pool.maxJobGpus());
  }

  double ratio() {
    return statedJob().isEmpty() && isAsMeasured()
        ? pool.maxJobRatio()
        : (double) Math.round(jobGpus() * JobRow.MILLI) / (double) capacity;
  }

  /**
   * The policy with its restart cost and its settings in this pool's mean durations. Only the busy
   * view has the pool's hardware, whose speeds are scaled so that they leave the load as it is.
   */
  Scheduler scheduler(PolicySpec policy, View view) {
    Hardware used = view == View.BUSY ? hardwareFor(policy) : Hardware.NONE;
    double meanMillis =
        1_000 * sizes.stream().mapToDouble(SizeRow::runS).sum() / (double) pool.jobs();
    double cost = (double) options.restartCostMillis() / meanMillis;
    if (cost > Scheduler.MOST_RESTART_COST) {
      throw new Unplaceable(NotPlacedReason.RESTART_COST_TOO_HIGH);
    }
    return new Scheduler(
        policy,
        cost,
        options.estimateError(),
        new PoolScale(
            meanMillis / 1_000,
            policy.countsGpus() || (view == View.BUSY && policy.runsOnNodes(used))
                ? capacityGpus()
                : null,
            limits != null && policy.has(PolicyType.Trait.PLANS_BY_LIMITS)
                ? limits.in(meanMillis)
                : null,
            used,
            0));
  }

  /** Nodes slow a simulation, so those that can change no schedule of {@code srpt} are left out. */
  private Hardware hardwareFor(PolicySpec policy) {
    Hardware scaled = hardware.withMeanSpeedOne();
    return policy.equals(PolicySpec.SRPT) && unit() == JobRow.MILLI && scaled.treatsAllGpusAlike()
        ? Hardware.NONE
        : scaled;
  }

  PoolModel model(View view) {
    if (preemptible) {
      throw new Unplaceable(NotPlacedReason.PREEMPTIBLE);
    }
    if (pool.jobs() < options.minJobs()) {
      throw new Unplaceable(NotPlacedReason.TOO_FEW_JOBS);
    }
    if (pool.meanConcurrency() == 0) {
      throw new Unplaceable(NotPlacedReason.NO_RUNNING_TIME);
    }
    PoolModel model = view == View.MATCHED ? matched() : busy();
    if (model.ratios().highest() < model.ratios().lowest()) {
      throw new Unplaceable(NotPlacedReason.NO_FEASIBLE_RATIO);
    }
    return model;
  }

  private PoolModel matched() {
    long large =
        isAsMeasured()
            ? pool.jobsOverHalf()
            : sizes.stream()
                .filter(size -> 2 * size.milliGpus() >= capacity)
                .mapToLong(SizeRow::jobs)
                .sum();
    if (large == pool.jobs()) {
      throw noBackground();
    }
    Double stated = options.frequency();
    return new MatchedModel(
        pool.meanConcurrency(),
        stated == null
            ? Frequency.measured((double) large / (double) pool.jobs())
            : Frequency.stated(stated));
  }

  /** Fractional sizes are simulated in their common unit, never rounded up. */
  private PoolModel busy() {
    long unit = unit();
    SortedMap<Long, Double> runningTime = new TreeMap<>();
    for (SizeRow size : sizes) {
      runningTime.put(size.milliGpus() / unit, size.runS());
    }
    double measured = pool.meanOwnGpus() / capacityGpus();
    double load =
        Objects.requireNonNullElse(
            options.load(),
            Math.min(BusyModel.HIGHEST_LOAD, Math.max(MatchedModel.PUBLISHED_LOAD, measured)));
    Double stated = options.frequency();
    return BusyModel.of(
            capacity / unit,
            runningTime,
            stated == null ? OptionalDouble.empty() : OptionalDouble.of(stated),
            load)
        .orElseThrow(PoolAtCapacity::noBackground);
  }

  /** The largest amount that a GPU, the capacity and every size are multiples of. */
  private long unit() {
    return LongStream.concat(
            LongStream.of(capacity, statedJob().orElse(0L)),
            sizes.stream().mapToLong(SizeRow::milliGpus))
        .reduce(JobRow.MILLI, ArithmeticUtils::gcd);
  }

  private boolean isAsMeasured() {
    return capacity == pool.capacityMilliGpus();
  }

  private static Unplaceable noBackground() {
    return new Unplaceable(NotPlacedReason.ALL_JOBS_LARGE);
  }
}

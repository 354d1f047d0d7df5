package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Arrivals;
import dev.headroom.simulation.engine.Jobs;
import java.util.Arrays;
import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.GuideTableDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** The jobs of a workload under one seed. A job's tag is the index of its class. */
final class SyntheticArrivals implements Arrivals {
  /** Ticks in the mean duration. */
  static final double TICKS = 1 << 24;

  /**
   * Entries of the guide table for each class: enough that its first guess is nearly always right.
   */
  private static final double GUIDE_ENTRIES = 64;

  private final long[] needs;
  private final int[] sizeClassOf;
  private final double meanGap;
  private final boolean exponentialDurations;
  private final double durationSigma;
  private final double estimateError;
  private final JobDraws draws;
  private final DiscreteSampler classes;
  private final ZigguratSampler.Exponential exponential;
  private final ZigguratSampler.NormalizedGaussian gaussian;
  private long clock;

  SyntheticArrivals(Workload workload, double estimateError, Seed seed) {
    this.estimateError = estimateError;
    long[] distinct = workload.needs();
    needs = distinct;
    sizeClassOf =
        workload.classes().stream()
            .mapToInt(c -> Arrays.binarySearch(distinct, c.need()))
            .toArray();
    meanGap = TICKS / workload.concurrency();
    exponentialDurations = workload.durations().shape() == Durations.Shape.EXPONENTIAL;
    durationSigma = workload.durations().sigma();
    draws = new JobDraws(seed);
    // Inverting the distribution keeps most jobs in their class when the weights change a little.
    classes =
        GuideTableDiscreteSampler.of(
            draws,
            workload.classes().stream().mapToDouble(JobClass::weight).toArray(),
            GUIDE_ENTRIES);
    exponential = ZigguratSampler.Exponential.of(draws);
    gaussian = ZigguratSampler.NormalizedGaussian.of(draws);
  }

  @Override
  public long[] needs() {
    return needs;
  }

  @Override
  public boolean exactEstimates() {
    return estimateError == 0;
  }

  @Override
  public long submitTime(int number) {
    draws.seek(number);
    clock += ticks(exponential.sample() * meanGap);
    return clock;
  }

  @Override
  public int add(int number, long submitTime, Jobs jobs) {
    int tag = classes.sample();
    double length =
        TICKS
            * (exponentialDurations
                ? exponential.sample()
                : StrictMath.exp(durationSigma * (gaussian.sample() - durationSigma / 2)));
    double estimate =
        estimateError == 0 ? length : length * StrictMath.exp(estimateError * gaussian.sample());
    return jobs.add(number, submitTime, sizeClassOf[tag], ticks(length), ticks(estimate), tag);
  }

  private static long ticks(double time) {
    return (long) (time + 0.5);
  }
}

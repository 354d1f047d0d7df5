package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Arrivals;
import dev.headroom.simulation.engine.Jobs;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.srpt.PlainSrpt;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.GuideTableDiscreteSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.jspecify.annotations.Nullable;

/** The jobs of a workload under one seed. A job's tag is the index of its class. */
final class SyntheticArrivals implements Arrivals {
  /** Ticks in the mean duration. */
  static final double TICKS = 1 << 24;

  /**
   * Entries of the guide table for each class: enough that its first guess is nearly always right.
   */
  private static final double GUIDE_ENTRIES = 64;

  /** Jobs are drawn this many at a time, in a loop that the simulation's branches do not stall. */
  private static final int BLOCK = 256;

  private final long[] needs;
  private final int[] sizeClassOf;
  private final double meanGap;
  private final boolean exponentialDurations;
  private final double durationSigma;
  private final double estimateError;
  private final @Nullable JobLimits limits;
  private final Units units;
  private final int models;
  private final long modelSeed;
  private final JobDraws draws;
  private final DiscreteSampler classes;
  private final ZigguratSampler.Exponential exponential;
  private final ZigguratSampler.NormalizedGaussian gaussian;
  private final long[] submitTimes = new long[BLOCK];
  private final int[] tags = new int[BLOCK];
  private final long[] durations = new long[BLOCK];
  private final long[] estimates = new long[BLOCK];
  private long clock;

  SyntheticArrivals(Workload workload, Scheduler scheduler, Seed seed) {
    estimateError = scheduler.estimateError();
    limits = scheduler.scale().limits();
    models = scheduler.scale().models();
    modelSeed = new SplittableRandom(seed.base()).nextLong() + ((long) seed.index() << 32);
    units = scheduler.scale().units(workload.gpus());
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
    return estimateError == 0 && limits == null;
  }

  @Override
  public Units units() {
    return units;
  }

  @Override
  public long submitTime(int number) {
    if (number % BLOCK == 0) {
      drawBlock(number);
    }
    return submitTimes[number % BLOCK];
  }

  @Override
  public int add(int number, long submitTime, Jobs jobs) {
    int index = number % BLOCK;
    return jobs.add(
        number,
        submitTime,
        sizeClassOf[tags[index]],
        durations[index],
        estimates[index],
        tags[index]);
  }

  /** Lets jobs arrive at a pool, until it has had so many. */
  void sendTo(PlainSrpt pool, int count) {
    while (pool.arrived() < count) {
      int index = pool.arrived() % BLOCK;
      if (index == 0) {
        drawBlock(pool.arrived());
      }
      for (int end = Math.min(BLOCK, index + count - pool.arrived()); index < end; index++) {
        pool.admit(submitTimes[index], sizeClassOf[tags[index]], durations[index], tags[index]);
      }
    }
  }

  /** From a stream of its own, so that models change nothing else about the jobs. */
  @Override
  public int model(Jobs jobs, int job) {
    return models == 0 ? -1 : new SplittableRandom(modelSeed + jobs.number(job)).nextInt(models);
  }

  private void drawBlock(int first) {
    for (int index = 0; index < BLOCK; index++) {
      draws.seek(first + index);
      clock += ticks(exponential.sample() * meanGap);
      submitTimes[index] = clock;
      tags[index] = classes.sample();
      double length =
          TICKS
              * (exponentialDurations
                  ? exponential.sample()
                  : StrictMath.exp(durationSigma * (gaussian.sample() - durationSigma / 2)));
      durations[index] = ticks(length);
      double estimate =
          limits == null ? length : TICKS * limits.limit(length / TICKS, draws.nextDouble());
      estimates[index] =
          ticks(
              estimateError == 0
                  ? estimate
                  : estimate * StrictMath.exp(estimateError * gaussian.sample()));
    }
  }

  private static long ticks(double time) {
    return (long) (time + 0.5);
  }
}

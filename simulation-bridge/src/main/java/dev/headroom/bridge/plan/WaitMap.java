package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.DelayCounts;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.Statistic;
import dev.headroom.data.table.Millis;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PoolKey;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How long one more job would wait, over a grid of sizes and lengths. All cells are tried at the
 * same times.
 */
final class WaitMap {
  private static final double[] SHARES = {0.0625, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.9, 1};

  /**
   * The grid has the pool's mean length, and the longest few of these that the log is long enough
   * for and that some job's time limit reaches.
   */
  private static final List<Duration> LENGTHS =
      List.of(
          Duration.ofSeconds(10),
          Duration.ofMinutes(1),
          Duration.ofMinutes(10),
          Duration.ofHours(1),
          Duration.ofHours(6),
          Duration.ofHours(24),
          Duration.ofHours(72));

  /** Below the first share, each size is so many times the one before. */
  private static final int STEP_OF_SMALL_SIZES = 4;

  static final int MOST_LENGTHS = 4;
  private static final int LOG_OVER_LONGEST_LENGTH = 8;
  private static final int TIMES_A_DRAW = 25;

  private record Cell(long milliGpus, long lengthMillis) implements Serializable {}

  private record Draw(Trial trial, List<Cell> cells, int number) implements Serializable {}

  private record Probe(Cell cell, long delay, boolean cutShort) implements Serializable {}

  private WaitMap() {}

  /** Takes how many lengths to try besides the pool's mean. */
  static List<WaitMapRow> of(
      PlanTasks tasks, LogFacts facts, List<Trial> trials, int otherLengths) {
    PlanInput input = tasks.input();
    List<Trial> mapped =
        trials.stream().filter(trial -> input.pools().isOneQueue(trial.scenario())).toList();
    int seeds = input.options().seeds();
    List<List<Probe>> probes =
        tasks.map(
            mapped.stream()
                .flatMap(
                    trial ->
                        IntStream.range(0, seeds)
                            .mapToObj(
                                draw -> new Draw(trial, cells(trial, facts, otherLengths), draw)))
                .toList(),
            WaitMap::probe);
    List<WaitMapRow> rows = new ArrayList<>();
    for (int index = 0; index < mapped.size(); index++) {
      Trial trial = mapped.get(index);
      Map<Cell, List<Probe>> byCell =
          probes.subList(index * seeds, (index + 1) * seeds).stream()
              .flatMap(List::stream)
              .collect(Collectors.groupingBy(Probe::cell));
      cells(trial, facts, otherLengths)
          .forEach(cell -> rows.add(row(input, trial, cell, requireNonNull(byCell.get(cell)))));
    }
    return rows;
  }

  private static List<Cell> cells(Trial trial, LogFacts facts, int otherLengths) {
    long longest =
        Math.min(
            facts.window().length() / LOG_OVER_LONGEST_LENGTH,
            facts.longestLimit().orElse(Long.MAX_VALUE));
    long[] lengths =
        LongStream.concat(
                LongStream.of(Math.max(1, Math.round(facts.meanDurationMillis() / 1_000)) * 1_000),
                LENGTHS.stream()
                    .filter(length -> length.toMillis() <= longest)
                    .sorted(Comparator.reverseOrder())
                    .limit(otherLengths)
                    .mapToLong(Duration::toMillis))
            .distinct()
            .sorted()
            .toArray();
    long[] sizes = sizes(trial.capacity(), facts.commonestSize());
    return Arrays.stream(lengths)
        .boxed()
        .flatMap(length -> Arrays.stream(sizes).mapToObj(size -> new Cell(size, length)))
        .toList();
  }

  /** From the pool's commonest size up to the whole pool. */
  static long[] sizes(long capacity, long commonest) {
    double gpus = (double) capacity / JobRow.MILLI;
    return LongStream.concat(
            LongStream.iterate(
                commonest,
                size -> size == commonest || (double) (2 * size) <= SHARES[0] * (double) capacity,
                size -> STEP_OF_SMALL_SIZES * size),
            Arrays.stream(SHARES)
                .mapToLong(share -> Math.min(capacity, JobRow.MILLI * Math.round(share * gpus)))
                .filter(size -> size > commonest))
        .distinct()
        .toArray();
  }

  private static List<Probe> probe(PlanInput input, Draw draw) {
    Trial trial = draw.trial();
    List<PoolRow> queue = input.pools().in(trial.scenario());
    JobSample log = input.sample(input.pools().reported());

    List<ReplayJob> probes = new ArrayList<>();
    for (Cell cell : draw.cells()) {
      SplittableRandom random = input.random(PlanInput.Purpose.PROBES, 0, draw.number());
      for (int time = 0; time < TIMES_A_DRAW; time++) {
        probes.add(
            ReplayJob.madeUp(
                "",
                cell.milliGpus(),
                log.drawTime(random),
                cell.lengthMillis(),
                cell.lengthMillis()));
      }
    }
    probes.sort(Comparator.comparingLong(ReplayJob::submit));
    List<Probes.End> ends =
        new Probes(
                input.jobs(queue, trial.scenario(), draw.number()),
                probes,
                input.setup(
                    queue,
                    trial.scenario(),
                    trial.basis().model(),
                    trial.capacity(),
                    input.repeat(draw.number())),
                input.policy(trial.scenario(), trial.basis().model()),
                input.options().maxSlowdown())
            .ends();
    long lastSubmit = input.sample(queue).window().last();
    return IntStream.range(0, ends.size())
        .mapToObj(
            index -> {
              ReplayJob job = probes.get(index);
              return new Probe(
                  new Cell(job.milliGpus(), job.duration()),
                  ends.get(index).delay(),
                  ends.get(index).givenUp() || job.submit() + ends.get(index).delay() > lastSubmit);
            })
        .toList();
  }

  private static WaitMapRow row(PlanInput input, Trial trial, Cell cell, List<Probe> probes) {
    PoolKey pool = input.pools().key();
    Peers peers = Peers.like(cell.milliGpus(), cell.lengthMillis(), input.pools().capacityToday());
    Map<Statistic, Double> delays =
        trial
            .basis()
            .anchor()
            .figures(Map.of(peers, DelayCounts.of(probes.stream().mapToLong(Probe::delay))));
    double length = Millis.toSeconds(cell.lengthMillis());
    return new WaitMapRow(
        pool.trace(),
        pool.pool(),
        trial.policy().toString(),
        trial.holds(),
        (double) cell.milliGpus() / JobRow.MILLI,
        length,
        probes.size(),
        requireNonNull(delays.get(Statistic.P50)),
        requireNonNull(delays.get(Statistic.P90)),
        1 + requireNonNull(delays.get(Statistic.MEAN)) / length,
        trial.scenario().label(),
        probes.stream().filter(Probe::cutShort).count());
  }
}

package dev.headroom.export.wording;

import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.data.user.Words;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** What shortest-first would gain on the mean, and what it would cost the largest jobs. */
public final class ReplaySentences {
  private static final List<String> SHORTEST_FIRST = List.of("srpt", "srpt-np");
  private static final List<String> BASELINES = List.of("easy", "fcfs");

  /** Under this mean delay a pool hardly queues, and a smaller capacity says more. */
  private static final double NOTICEABLE_DELAY_SECONDS = 60;

  private ReplaySentences() {}

  /**
   * The largest capacity at which jobs queue noticeably under some policy, or else the smallest.
   */
  public static OptionalDouble tellingCapacity(PoolResult pool) {
    List<Double> capacities = pool.replayCapacities();
    return capacities.stream()
        .filter(
            capacity ->
                capacity.equals(capacities.get(capacities.size() - 1))
                    || pool.replays().stream()
                        .anyMatch(
                            row ->
                                row.capacityGpus() == capacity
                                    && !row.policy().equals(ReplayRow.RECORDED)
                                    && row.sizeClass().equals(ReplayRow.ALL_SIZES)
                                    && row.meanDelayS() >= NOTICEABLE_DELAY_SECONDS))
        .mapToDouble(capacity -> capacity)
        .findFirst();
  }

  /** Empty unless a shortest-first policy and one to compare it with were replayed. */
  public static Optional<String> of(PoolResult pool) {
    double capacity = tellingCapacity(pool).orElse(0);
    List<ReplayRow> shortest = first(pool, SHORTEST_FIRST, capacity);
    List<ReplayRow> baseline = first(pool, BASELINES, capacity);
    if (shortest.isEmpty() || baseline.isEmpty()) {
      return Optional.empty();
    }
    String warning =
        FidelitySentences.warning(pool, List.of(baseline.get(0).policy(), shortest.get(0).policy()))
            .map(text -> " " + text)
            .orElse("");
    if (shortest.get(0).maxDelayS() == 0 && baseline.get(0).maxDelayS() == 0) {
      return Optional.of(
          "No job waits with "
              + shortest.get(0).policy()
              + " or "
              + baseline.get(0).policy()
              + " on "
              + capacity(pool, capacity)
              + "."
              + warning);
    }
    ReplayRow largest = largest(shortest);
    List<ReplayRow> recorded = pool.recorded();
    return Optional.of(
        "On "
            + capacity(pool, capacity)
            + ", "
            + largest.policy()
            + " in place of "
            + baseline.get(0).policy()
            + " takes the mean wait "
            + change(baseline.get(0).meanDelayS(), shortest.get(0).meanDelayS())
            + ", and the longest wait of its largest jobs ("
            + sizes(pool, largest)
            + ") "
            + change(largest(baseline).maxDelayS(), largest.maxDelayS())
            + ". "
            + (recorded.isEmpty()
                ? "The log records no waits."
                : "The log recorded "
                    + Words.duration(recorded.get(0).meanDelayS())
                    + " and "
                    + Words.duration(largest(recorded).maxDelayS())
                    + "."
                    + afterPreemption(pool))
            + warning);
  }

  /**
   * Why the recorded figure beside a replay is not the pool's mean wait; empty where the two read
   * alike.
   */
  public static String afterPreemption(PoolResult pool) {
    double firstStart = pool.waits().meanSeconds();
    return pool.recorded().isEmpty()
            || firstStart == 0
            || pool.recorded().get(0).meanDelayS() < 1.05 * firstStart
        ? ""
        : " That includes the time that jobs waited again after a run was cut short; until their"
            + " first start they waited "
            + Words.duration(firstStart)
            + ".";
  }

  /** The telling capacity, with the reason for it where it is not the real one. */
  private static String capacity(PoolResult pool, double capacity) {
    double real = pool.row().capacityGpus();
    return pool.amount(capacity)
        + (capacity == real
            ? ""
            : capacity < real && pool.replayCapacities().contains(real)
                ? " (on its real " + Words.amount(real) + ", hardly any job queues)"
                : " (by --capacity-scale; it has " + Words.amount(real) + ")");
  }

  /** The class of the largest jobs, among one replay's rows. */
  public static ReplayRow largest(List<ReplayRow> replay) {
    return replay.get(replay.size() - 1);
  }

  public static String sizes(PoolResult pool, ReplayRow sizeClass) {
    return range(sizeClass) + pool.amount(sizeClass.maxGpus()).replaceFirst("^\\S+", "");
  }

  /** As in "3 to 4". */
  public static String range(ReplayRow sizeClass) {
    return sizeClass.sizeClass().replace("..", " to ");
  }

  public static String change(double from, double to) {
    return "from " + Words.duration(from) + " to " + Words.duration(to);
  }

  private static List<ReplayRow> first(PoolResult pool, List<String> policies, double capacity) {
    return policies.stream()
        .map(policy -> pool.replay(policy, capacity))
        .filter(rows -> !rows.isEmpty())
        .findFirst()
        .orElse(List.of());
  }
}

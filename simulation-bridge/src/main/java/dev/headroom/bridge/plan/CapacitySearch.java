package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * Seeks the least number of steps of capacity at which a delay meets its target: over all draws
 * together, and at each end of its range. The three searches share what they try.
 *
 * <p>One more GPU can make a schedule worse by chance, so a bisection may stop above the least
 * capacity that meets the target. Some steps below the one that it finds are therefore tried too.
 */
final class CapacitySearch {
  private static final List<ToDoubleFunction<Tally.Spread>> SIDES =
      List.of(Tally.Spread::all, Tally.Spread::low, Tally.Spread::high);

  /**
   * The first step away from a capacity that is known, as a share of it. Each later one is wider.
   */
  private static final double FIRST_STRIDE = 0.15;

  /** Where the delay is this many times the target, no smaller capacity will meet it by chance. */
  private static final double PLAINLY_MISSED = 2;

  private static final int STEPS_BELOW_AT_ONCE = 2;

  private final double target;
  private final long fewest;
  private final long most;
  private final long guess;
  private final int stepsBelow;
  private final Tally.Spread withoutQueue;
  private final NavigableMap<Long, Tally.Spread> tried = new TreeMap<>();

  /**
   * Capacities are in steps, and delays in seconds.
   *
   * @param withoutQueue the delay in a pool that is never short of GPUs
   * @param stepsBelow how many steps below the answer must have missed the target
   */
  CapacitySearch(
      double target,
      Tally.Spread withoutQueue,
      long fewest,
      long guess,
      long most,
      int stepsBelow) {
    this.target = target;
    this.withoutQueue = withoutQueue;
    this.fewest = fewest;
    this.most = Math.max(fewest, most);
    this.guess = Math.max(fewest, Math.min(most, guess));
    this.stepsBelow = stepsBelow;
  }

  /** The capacities to try next; none once the answer is known. */
  List<Long> next() {
    List<Long> wanted =
        SIDES.stream().flatMap(side -> next(side).stream().boxed()).distinct().toList();
    return wanted.isEmpty() ? belowTheAnswer() : wanted;
  }

  void record(long steps, Tally.Spread delay) {
    tried.put(steps, delay);
  }

  NavigableMap<Long, Tally.Spread> tried() {
    return tried;
  }

  Tally.Spread withoutQueue() {
    return withoutQueue;
  }

  /** The least capacity tried at which this side of the delay meets the target. */
  OptionalLong least(ToDoubleFunction<Tally.Spread> side) {
    return tried.entrySet().stream()
        .filter(entry -> side.applyAsDouble(entry.getValue()) <= target)
        .mapToLong(Map.Entry::getKey)
        .findFirst();
  }

  private OptionalLong next(ToDoubleFunction<Tally.Spread> side) {
    if (side.applyAsDouble(withoutQueue) > target) {
      return OptionalLong.empty();
    }
    if (tried.isEmpty()) {
      return OptionalLong.of(guess);
    }
    OptionalLong least = least(side);
    if (least.isEmpty()) {
      long highest = tried.lastKey();
      return highest == most
          ? OptionalLong.empty()
          : OptionalLong.of(Math.min(most, highest + stride(highest)));
    }
    long meets = least.getAsLong();
    Long misses = tried.lowerKey(meets);
    if (misses == null) {
      return meets == fewest
          ? OptionalLong.empty()
          : OptionalLong.of(Math.max(fewest, meets - Math.min(stride(meets), (meets + 1) / 2)));
    }
    return meets - misses == 1
        ? OptionalLong.empty()
        : OptionalLong.of(between(misses, meets, side));
  }

  /**
   * Where the target lies if the delay falls geometrically, kept off the ends so that the bracket
   * always shrinks by a quarter.
   */
  private long between(long misses, long meets, ToDoubleFunction<Tally.Spread> side) {
    double above =
        StrictMath.log1p(side.applyAsDouble(requireNonNull(tried.get(misses))))
            - StrictMath.log1p(target);
    double below =
        StrictMath.log1p(target)
            - StrictMath.log1p(Math.max(0, side.applyAsDouble(requireNonNull(tried.get(meets)))));
    long offset =
        Math.round(
            Math.max(0.25, Math.min(0.75, above / (above + below))) * (double) (meets - misses));
    return Math.max(misses + 1, Math.min(meets - 1, misses + offset));
  }

  private long stride(long from) {
    return Math.max(1, Math.round(FIRST_STRIDE * (double) guess) + Math.abs(from - guess) / 2);
  }

  private List<Long> belowTheAnswer() {
    List<Long> wanted = new ArrayList<>();
    long answer = least(Tally.Spread::all).orElse(fewest);
    for (long steps = answer - 1;
        steps >= Math.max(fewest, answer - stepsBelow) && wanted.size() < STEPS_BELOW_AT_ONCE;
        steps--) {
      Tally.Spread delay = tried.get(steps);
      if (delay == null) {
        wanted.add(steps);
      } else if (delay.all() > PLAINLY_MISSED * target) {
        break;
      }
    }
    return wanted;
  }
}

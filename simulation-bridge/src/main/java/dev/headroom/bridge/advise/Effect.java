package dev.headroom.bridge.advise;

import dev.headroom.bridge.plan.Anchor;
import dev.headroom.bridge.plan.Repeat;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.data.table.Millis;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * What a change does to the mean wait of some jobs. Times are in seconds, at the level that the log
 * recorded.
 *
 * @param chance the most that a trivial change gains: one of today's repeats, in which each job's
 *     length is moved by up to 1%
 * @param least the smallest difference that is worth a word
 */
record Effect(long jobs, double before, double after, double chance, double least) {

  /** A gain that is worth a change is at least this share of the wait. */
  private static final double WORTHWHILE = 0.1;

  /** Large jobs have to wait for others to end, so more of their waiting is no fault. */
  private static final double TIMES_FOR_LARGE_JOBS = 6;

  static Effect of(
      List<Repeat> today, List<Repeat> changed, JobGroup group, Predicate<Repeat.Sum> wanted) {
    Predicate<Repeat.Sum> those = wanted.and(sum -> group.includes(sum.band()));
    Repeat first = today.get(0);
    long jobs = total(first, those, Repeat.Sum::jobs);
    double recorded =
        Millis.toSeconds(total(first, those, Repeat.Sum::recordedWait))
            / (double) Math.max(1, total(first, those, Repeat.Sum::recordedJobs));
    double cushion =
        Anchor.cushionSeconds(
            (double) total(first, sum -> true, Repeat.Sum::length)
                / (double) total(first, sum -> true, Repeat.Sum::jobs));
    ToDoubleFunction<Repeat> mean =
        repeat ->
            Millis.toSeconds(total(repeat, those, Repeat.Sum::delay)) / (double) Math.max(1, jobs);
    double replayed = today.stream().mapToDouble(mean).average().orElseThrow();
    DoubleUnaryOperator anchored = delay -> Anchor.move(recorded, replayed, delay, cushion);
    return new Effect(
        jobs,
        recorded,
        anchored.applyAsDouble(changed.stream().mapToDouble(mean).average().orElseThrow()),
        recorded - anchored.applyAsDouble(today.stream().mapToDouble(mean).min().orElseThrow()),
        cushion * (group == JobGroup.LARGE ? TIMES_FOR_LARGE_JOBS : 1));
  }

  double gain() {
    return before - after;
  }

  /** Whether these jobs wait so long today that any change could be worth making. */
  boolean hasRoomForGain() {
    return before > least;
  }

  boolean isWorthwhile() {
    return gain() >= Math.max(least, WORTHWHILE * before);
  }

  boolean isClearGain() {
    return isWorthwhile() && gain() > chance;
  }

  /** Whether they wait longer by over this share, and by more than chance or a trifle. */
  boolean isClearLoss(double share) {
    return -gain() > Math.max(share * before, Math.max(least, chance));
  }

  private static long total(
      Repeat repeat, Predicate<Repeat.Sum> those, ToLongFunction<Repeat.Sum> figure) {
    return repeat.sums().stream().filter(those).mapToLong(figure).sum();
  }
}

package dev.headroom.bridge.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

class CapacitySearchTest {
  private static final Tally.Spread NONE = new Tally.Spread(0, 0, 0);

  private static CapacitySearch finish(CapacitySearch search, LongFunction<Tally.Spread> delay) {
    for (List<Long> next = search.next(); !next.isEmpty(); next = search.next()) {
      for (long steps : next) {
        assertThat(search.tried()).doesNotContainKey(steps);
        search.record(steps, delay.apply(steps));
      }
    }
    return search;
  }

  @Test
  void itFindsWhatAScanFindsInFewTries() {
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 500; round++) {
      double scale = Math.exp(12 * random.nextDouble());
      double power = 1 + 6 * random.nextDouble();
      long fewest = 1 + random.nextInt(50);
      LongFunction<Tally.Spread> delay =
          steps -> {
            double all = Math.floor(1_000 * Math.pow(scale / (double) steps, power));
            return new Tally.Spread(all, all / 2, all * 3);
          };
      CapacitySearch search =
          finish(
              new CapacitySearch(1_000, NONE, fewest, 1 + random.nextInt(500), 10_000_000, 2),
              delay);
      for (ToDoubleFunction<Tally.Spread> side :
          List.<ToDoubleFunction<Tally.Spread>>of(
              Tally.Spread::all, Tally.Spread::low, Tally.Spread::high)) {
        long least = search.least(side).orElseThrow();
        assertThat(side.applyAsDouble(delay.apply(least))).isLessThanOrEqualTo(1_000);
        assertThat(least == fewest || side.applyAsDouble(delay.apply(least - 1)) > 1_000).isTrue();
      }
      assertThat(search.tried()).hasSizeLessThan(90);
    }
  }

  @Test
  void aSmallerCapacityThatMeetsTheTargetByChanceIsFound() {
    CapacitySearch search =
        finish(
            new CapacitySearch(100, NONE, 1, 50, 1_000, 8),
            steps -> {
              double all = steps >= 40 || steps == 35 ? 90 : 110;
              return new Tally.Spread(all, all, all);
            });
    assertThat(search.least(Tally.Spread::all)).hasValue(35);
  }

  @Test
  void nothingIsTriedWhereNoQueueAtAllWouldMissTheTarget() {
    assertThat(new CapacitySearch(100, new Tally.Spread(200, 150, 250), 1, 50, 1_000, 2).next())
        .isEmpty();
  }

  @Test
  void aDelayThatNeverFallsEndsTheSearchAtItsLimit() {
    CapacitySearch search =
        finish(
            new CapacitySearch(100, NONE, 1, 50, 1_000, 2),
            steps -> new Tally.Spread(200, 200, 200));
    assertThat(search.least(Tally.Spread::all)).isEmpty();
    assertThat(search.tried().lastKey()).isEqualTo(1_000);
  }
}

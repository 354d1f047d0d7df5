package dev.headroom.bridge.explain;

import dev.headroom.data.table.Millis;
import java.util.function.IntToLongFunction;

/** What a loss is measured in. Less is better. */
public enum Metric {
  LARGE_DELAY("the longest delay of the largest jobs"),
  MEAN_DELAY("the mean delay"),
  MAKESPAN("the time from the first submission to the last end");

  private final String words;

  Metric(String words) {
    this.words = words;
  }

  public String words() {
    return words;
  }

  /** In seconds; 0 for the delay of large jobs where there are none. */
  double of(FullSchedule record, long largeFrom) {
    return switch (this) {
      case LARGE_DELAY ->
          Millis.toSeconds(record.numbers(largeFrom).mapToLong(record::delay).max().orElse(0));
      case MEAN_DELAY -> record.meanDelaySeconds();
      case MAKESPAN -> Millis.toSeconds(record.makespan());
    };
  }

  /** The job that bears most of the loss; the first of them in a tie. */
  int worstHit(FullSchedule lost, FullSchedule won, long largeFrom) {
    IntToLongFunction harm =
        switch (this) {
          case LARGE_DELAY -> lost::delay;
          case MEAN_DELAY -> number -> lost.delay(number) - won.delay(number);
          case MAKESPAN -> lost::end;
        };
    return lost.numbers(this == LARGE_DELAY ? largeFrom : 0)
        .reduce((worst, next) -> harm.applyAsLong(next) > harm.applyAsLong(worst) ? next : worst)
        .orElseThrow();
  }
}

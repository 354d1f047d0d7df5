package dev.headroom.analysis.walk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.ingest.tables.SpanRow;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventsTest {
  private static final int SECONDS = 60;

  /** Takes allocations as start, end and amount, and walks them in ranges that end at the cuts. */
  private static Profile walk(List<int[]> allocations, int... cuts) {
    SpanRow span = new SpanRow("t", "gpu", 0, SECONDS, null, null);
    SortedMap<Long, Events> ranges = new TreeMap<>();
    for (int[] held : allocations) {
      for (int side = 0; side < 2; side++) {
        int time = held[side];
        ranges
            .computeIfAbsent(
                Arrays.stream(cuts).filter(cut -> cut <= time).count(), range -> new Events())
            .add(time, side == 0 ? held[2] : -held[2]);
      }
    }
    return RangeWalk.join(
        span,
        4,
        ranges.values().stream().map(events -> events.walk(new Profile(span, 4))).toList());
  }

  @Test
  void aHandOverAtOneInstantIsNoPeak() {
    Profile profile = walk(List.of(new int[] {10, 20, 8}, new int[] {0, 10, 8}));
    assertThat(profile.milliGpus().peak()).isEqualTo(8);
    assertThat(profile.jobs().peak()).isEqualTo(1);
    assertThat(profile.jobs().busyMillis()).isEqualTo(20);
  }

  @Test
  void howeverTheTimeIsCutTheWalkEqualsACountAtEachInstant() {
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 200; round++) {
      List<int[]> allocations =
          random
              .ints(1 + random.nextInt(20), 0, SECONDS)
              .mapToObj(
                  start ->
                      new int[] {
                        start, random.nextInt(start + 1, SECONDS + 1), random.nextInt(1, 9)
                      })
              .toList();
      long[] levels =
          IntStream.range(0, SECONDS)
              .mapToLong(
                  time ->
                      allocations.stream()
                          .filter(held -> held[0] <= time && time < held[1])
                          .mapToLong(held -> held[2])
                          .sum())
              .sorted()
              .toArray();
      Levels gpus =
          walk(allocations, random.ints(random.nextInt(4), 0, SECONDS).toArray()).milliGpus();
      assertThat(gpus.peak()).isEqualTo(levels[SECONDS - 1]);
      assertThat(gpus.percentile(50)).isEqualTo(levels[SECONDS / 2 - 1]);
      assertThat(gpus.area().over(1)).isEqualTo((double) Arrays.stream(levels).sum());
      assertThat(gpus.busyMillis())
          .isEqualTo(Arrays.stream(levels).filter(level -> level > 0).count());
    }
  }
}

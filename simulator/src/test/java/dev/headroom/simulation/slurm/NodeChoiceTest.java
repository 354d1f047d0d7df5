package dev.headroom.simulation.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NodeChoiceTest {
  private static long[] coarse(long now, double ticksPerSecond, long... ends) {
    CoarseEnds coarse = new CoarseEnds(rank -> ends[rank], ends.length, now, ticksPerSecond);
    return Arrays.stream(ends).map(coarse::of).toArray();
  }

  private static int[] choose(long[] room, long least, int count, long... weights) {
    BitSet nodes = new BitSet();
    IntStream.range(0, room.length).filter(node -> room[node] >= least).forEach(nodes::set);
    return ConsecutiveNodes.choose(
        nodes, count, node -> room[node], Arrays.copyOf(weights, room.length));
  }

  @Test
  void endsMoveToTheLastOfStepsThatDouble() {
    // The steps count from 30, and reach to 60, 90, 150 and, past an empty one, 510.
    assertThat(coarse(0, 1, 10, 60, 61, 85, 100, 140, 500))
        .containsExactly(60, 60, 85, 85, 140, 140, 500);
  }

  @Test
  void theStepsFollowTheHalfMinutesOfTheClock() {
    assertThat(coarse(19_000, 1_000, 10_000, 50_000, 61_000))
        .containsExactly(10_000, 61_000, 61_000);
  }

  @Test
  void aJobTakesTheRunOfNeighboursWithLeastRoomThatHoldsIt() {
    long[] room = {8, 8, 8, 0, 8, 4, 0, 8, 8};
    assertThat(choose(room, 2, 1)).containsExactly(5);
    assertThat(choose(room, 8, 1)).containsExactly(4);
    assertThat(choose(room, 8, 2)).containsExactly(7, 8);
    assertThat(choose(room, 8, 4)).containsExactly(0, 1, 2, 4);
  }

  @Test
  void nodesOfALowerWeightGoFirst() {
    assertThat(choose(new long[] {2, 2, 8, 8}, 1, 1, 5, 5, 1, 1)).containsExactly(2);
    assertThat(choose(new long[] {2, 2, 8, 8}, 1, 3, 5, 5, 1, 1)).containsExactly(0, 2, 3);
  }
}

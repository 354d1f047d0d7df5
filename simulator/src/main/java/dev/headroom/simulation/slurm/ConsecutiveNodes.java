package dev.headroom.simulation.slurm;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToLongFunction;

/**
 * Chooses nodes as Slurm's select/cons_tres does without a topology. It groups the nodes that have
 * room into runs of neighbours of one weight. Among the runs of the lowest weight it takes the one
 * with least room that is long enough, or else the one with most, and then goes on with the rest.
 */
final class ConsecutiveNodes {
  private ConsecutiveNodes() {}

  /** So many of some nodes, in ascending order. It uses up those that it takes. */
  static int[] choose(BitSet nodes, int count, IntToLongFunction room, long[] weights) {
    int[] chosen = new int[count];
    for (int found = 0; found < count; ) {
      int wanted = count - found;
      int bestFirst = -1;
      int bestEnd = -1;
      long bestRoom = 0;
      for (int first = nodes.nextSetBit(0); first >= 0; ) {
        int end = first;
        long sum = 0;
        for (; nodes.get(end) && weights[end] == weights[first]; end++) {
          sum += room.applyAsLong(end);
        }
        boolean suffices = end - first >= wanted;
        boolean isBetter;
        if (bestFirst < 0 || weights[first] != weights[bestFirst]) {
          isBetter = bestFirst < 0 || weights[first] < weights[bestFirst];
        } else if (suffices != (bestEnd - bestFirst >= wanted)) {
          isBetter = suffices;
        } else {
          isBetter = suffices ? sum < bestRoom : sum > bestRoom;
        }
        if (isBetter) {
          bestFirst = first;
          bestEnd = end;
          bestRoom = sum;
        }
        first = nodes.nextSetBit(end);
      }
      if (wanted == 1) {
        chosen[found++] = fullest(bestFirst, bestEnd, room);
      }
      for (int node = bestFirst; node < bestEnd && found < count; node++) {
        chosen[found++] = node;
      }
      nodes.clear(bestFirst, bestEnd);
    }
    Arrays.sort(chosen);
    return chosen;
  }

  private static int fullest(int first, int end, IntToLongFunction room) {
    int fullest = first;
    for (int node = first + 1; node < end; node++) {
      fullest = room.applyAsLong(node) < room.applyAsLong(fullest) ? node : fullest;
    }
    return fullest;
  }
}

package dev.headroom.simulation.policy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Chooses nodes as Slurm's select/cons_tres does without a topology. It groups the nodes that have
 * room into runs of neighbours, and takes the shortest run that is long enough, or else the longest
 * and then goes on with the rest. Slurm compares runs and nodes by their free CPUs, which a log
 * does not give, so their length and their free GPUs stand in for those.
 */
final class ConsecutiveNodes {
  private record Run(int first, int length, long room) {}

  private static final Comparator<Run> BY_SIZE =
      Comparator.comparingInt(Run::length).thenComparingLong(Run::room);

  private ConsecutiveNodes() {}

  /** So many nodes that each have room for a share, by their numbers; none if there are too few. */
  static List<Integer> choose(long[] room, long share, int count) {
    List<Run> runs = runs(room, share);
    List<Integer> chosen = new ArrayList<>();
    while (chosen.size() < count) {
      if (runs.isEmpty()) {
        return List.of();
      }
      int wanted = count - chosen.size();
      Run run =
          runs.stream()
              .filter(other -> other.length() >= wanted)
              .min(BY_SIZE)
              .orElseGet(() -> Collections.max(runs, BY_SIZE));
      runs.remove(run);
      List<Integer> nodes =
          IntStream.range(run.first(), run.first() + run.length()).boxed().toList();
      if (wanted == 1) {
        chosen.add(Collections.min(nodes, Comparator.comparingLong(node -> room[node])));
      } else {
        chosen.addAll(nodes.subList(0, Math.min(wanted, nodes.size())));
      }
    }
    return chosen;
  }

  private static List<Run> runs(long[] room, long share) {
    List<Run> runs = new ArrayList<>();
    for (int node = 0; node < room.length; node++) {
      int first = node;
      long sum = 0;
      for (; node < room.length && room[node] >= share; node++) {
        sum += room[node];
      }
      if (node > first) {
        runs.add(new Run(first, node - first, sum));
      }
    }
    return runs;
  }
}

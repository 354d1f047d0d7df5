package dev.headroom.simulation.slurm;

import dev.headroom.simulation.engine.Preemptor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The jobs that one job preempts, and the nodes that it gets. As in Slurm's select/cons_tres, jobs
 * are taken away in their order until it fits. Only those on its nodes are preempted, and of those
 * none that it can do without.
 */
record Victims(int[] nodes, SortedSet<Integer> jobs) {
  static final Comparator<NodeStates.Part> ORDER =
      Comparator.comparingLong(NodeStates.Part::order).thenComparingInt(NodeStates.Part::node);

  private record Candidate(int node, List<NodeStates.Part> victims) {
    long lastOrder() {
      return victims.isEmpty() ? Long.MIN_VALUE : victims.get(victims.size() - 1).order();
    }
  }

  /** Takes nodes that can be cleared for the job, and enough of them. */
  static Victims of(Room room, BitSet takeable) {
    List<Candidate> chosen =
        takeable.stream()
            .mapToObj(node -> new Candidate(node, room.victimsOn(node)))
            .sorted(Comparator.comparingLong(Candidate::lastOrder))
            .limit(room.shape.nodes())
            .toList();
    SortedSet<Integer> jobs = new TreeSet<>();
    for (Candidate candidate : chosen) {
      List<NodeStates.Part> needed = new ArrayList<>(candidate.victims);
      Preemptor.spare(needed, part -> room.hasRoomWithout(candidate.node, needed));
      needed.forEach(part -> jobs.add(part.job()));
    }
    return new Victims(chosen.stream().mapToInt(Candidate::node).sorted().toArray(), jobs);
  }
}

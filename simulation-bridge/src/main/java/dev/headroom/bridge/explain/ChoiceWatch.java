package dev.headroom.bridge.explain;

import dev.headroom.bridge.replay.JobTable;
import dev.headroom.data.table.Millis;
import dev.headroom.simulation.engine.Candidate;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Nodes;
import dev.headroom.simulation.nodes.NodeAllocation;
import dev.headroom.simulation.nodes.NodeLayout;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Notes the choices of GPUs that one job was part of. */
final class ChoiceWatch {
  private static final int MOST_CHOICES = 200;

  private final JobTable jobs;
  private final int followed;
  private final Deque<List<CandidateRow>> choices = new ArrayDeque<>();
  private long count;

  ChoiceWatch(JobTable jobs, int followed) {
    this.jobs = jobs;
    this.followed = followed;
  }

  List<CandidateRow> rows() {
    return choices.stream().flatMap(List::stream).toList();
  }

  /** Takes a policy's own candidates, of which it chooses the first. */
  void considered(Engine engine, List<Candidate> candidates) {
    note(engine, candidates, true);
  }

  /** For a start by a placement rule, the alternatives are the kinds of GPU that are still free. */
  void started(Engine engine, int job) {
    if (engine.jobs().number(job) == followed) {
      Nodes nodes = engine.nodes().orElseThrow();
      NodeAllocation chosen = nodes.allocation(job);
      note(
          engine,
          Stream.concat(
                  Stream.of(chosen),
                  nodes.choicesByKind(job).stream()
                      .map(gpus -> nodes.foresee(job, gpus, chosen.work())))
              .map(allocation -> new Candidate(job, allocation, 0))
              .toList(),
          false);
    }
  }

  private void note(Engine engine, List<Candidate> candidates, boolean scored) {
    if (candidates.stream()
        .noneMatch(candidate -> engine.jobs().number(candidate.job()) == followed)) {
      return;
    }
    count++;
    choices.add(
        IntStream.range(0, candidates.size())
            .mapToObj(index -> row(engine, candidates.get(index), scored, index == 0))
            .toList());
    if (choices.size() > MOST_CHOICES) {
      choices.remove();
    }
  }

  private CandidateRow row(Engine engine, Candidate candidate, boolean scored, boolean chosen) {
    Optional<NodeAllocation> allocation = Optional.ofNullable(candidate.allocation());
    NodeLayout layout = engine.nodes().orElseThrow().pool().layout();
    return new CandidateRow(
        count,
        Millis.toSeconds(engine.now()),
        allocation.isEmpty() ? null : jobs.id(engine.jobs().number(candidate.job())),
        allocation
            .map(
                own ->
                    Arrays.stream(own.gpus())
                        .map(layout::nodeOf)
                        .distinct()
                        .mapToObj(node -> layout.nodes().get(node).name())
                        .collect(Collectors.joining(",")))
            .orElse(null),
        allocation.map(NodeAllocation::speed).orElse(null),
        allocation.map(NodeAllocation::warm).orElse(null),
        allocation.map(own -> Millis.toSeconds(own.length())).orElse(null),
        scored ? candidate.score() : null,
        chosen);
  }
}

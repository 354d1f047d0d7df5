package dev.headroom.bridge.explain;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.nodes.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reruns the losing policy with one decision forced, for each that may have decided a job's fate.
 */
record Interventions(
    Question question, FullSchedule lost, FullSchedule won, int followed, long largeFrom) {
  /** The most nodes that are tried in place of the one that the job got. */
  private static final int MOST_NODES = 4;

  /**
   * A decision to force.
   *
   * @param node null to leave that to the placement rule
   */
  private record Decision(long time, @Nullable String node) {}

  /** The best first. */
  List<InterventionRow> rows(LossRow loss, DecisionWatch watch) {
    Map<Decision, String> decisions =
        question.forcedAtMs() != null
            ? Map.of(
                new Decision(question.forcedAtMs(), question.forcedNode()), "given with --force")
            : loss.lost() || question.job() != null ? likeliest(watch) : Map.of();
    List<InterventionRow> rows = new ArrayList<>();
    decisions.forEach(
        (decision, reason) -> {
          FullSchedule forced =
              ForcedRun.of(
                  lost.replay(), question.policy(), followed, decision.time(), decision.node());
          double metric = question.metric().of(forced, largeFrom);
          rows.add(
              new InterventionRow(
                  Millis.toSeconds(decision.time()),
                  reason,
                  Millis.toSeconds(forced.delay(followed)),
                  metric,
                  loss.policyS() - metric,
                  metric - loss.baselineS(),
                  forced.meanDelaySeconds(),
                  forced.job(question.metric().worstHit(forced, won, largeFrom)).id(),
                  decision.node()));
        });
    rows.sort(
        Comparator.comparingDouble(InterventionRow::metricS)
            .thenComparingDouble(InterventionRow::jobDelayS));
    return rows;
  }

  /** Each with the reason to think that it mattered. */
  private Map<Decision, String> likeliest(DecisionWatch watch) {
    List<DecisionRow> decisions = watch.decisions();
    Map<Decision, String> moments = new LinkedHashMap<>();
    BiConsumer<Optional<DecisionRow>, String> add =
        (decision, reason) ->
            decision.ifPresent(
                row ->
                    moments.putIfAbsent(new Decision(Millis.ofSeconds(row.timeS()), null), reason));
    double baselineStart = Millis.toSeconds(won.firstStart(followed));
    add.accept(
        decisions.stream().filter(DecisionRow::fits).findFirst(),
        "the first time that it would have fitted");
    add.accept(
        decisions.stream().filter(row -> row.startedLaterArrivals() > 0).findFirst(),
        "the first time that a later arrival overtook it");
    add.accept(decisions.stream().findFirst(), "the first time that it was passed over");
    add.accept(
        decisions.stream().filter(row -> row.timeS() >= baselineStart).findFirst(),
        "the first time after the baseline had started it");
    add.accept(
        decisions.stream().max(Comparator.comparingDouble(DecisionRow::freeGpus)),
        "the time when the most was free");
    if (moments.isEmpty()
        && (lost.nodes().isEmpty()
            ? lost.delay(followed) > 0
            : lost.firstStart(followed) > lost.job(followed).submit())) {
      moments.put(new Decision(lost.job(followed).submit(), null), "its arrival");
    }
    otherNodes(watch.candidates())
        .forEach(
            row ->
                moments.put(
                    new Decision(Millis.ofSeconds(row.timeS()), row.nodes()),
                    "a "
                        + (Objects.equals(row.warm(), true) ? "warm" : "cold")
                        + " node of speed "
                        + Words.amount(requireNonNull(row.speed()))
                        + " that was free when it started"));
    return moments;
  }

  /**
   * The single nodes that the job could have had when it first started, in place of what it got.
   */
  private Stream<CandidateRow> otherNodes(List<CandidateRow> candidates) {
    List<CandidateRow> own =
        candidates.stream().filter(row -> lost.job(followed).id().equals(row.jobId())).toList();
    List<String> names = lost.nodes().stream().map(Node::name).toList();
    return own.stream()
        .filter(CandidateRow::chosen)
        .limit(1)
        .flatMap(
            taken ->
                own.stream()
                    .filter(
                        row ->
                            row.choice() == taken.choice()
                                && !Objects.equals(row.nodes(), taken.nodes())
                                && names.contains(row.nodes())))
        .limit(MOST_NODES);
  }
}

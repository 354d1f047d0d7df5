package dev.headroom.bridge.explain;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.replay.PoolHardware;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.bridge.replay.SortedJobs;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains one loss, in a Spark task that holds the pool's jobs. */
public final class ExplainStage {
  public static final String NAME = "explain";

  /** A task's answer, or its refusal of the question, which would otherwise be tried again. */
  private record Answer(@Nullable Explanation explanation, String refusal)
      implements Serializable {}

  private static final int IN_WINDOW = 0;
  private static final int OUTSIDE_WINDOW = 1;

  private ExplainStage() {}

  /** The replay's row for all of the pool's jobs under a policy, if it has one. */
  public static Optional<ReplayRow> replayed(
      List<ReplayRow> replay, Question question, PolicySpec policy) {
    return replay.stream()
        .filter(
            row ->
                row.key().equals(question.pool())
                    && row.policy().equals(policy.toString())
                    && row.sizeClass().equals(ReplayRow.ALL_SIZES)
                    && Math.round(row.capacityGpus() * JobRow.MILLI)
                        == question.capacityMilliGpus())
        .findFirst();
  }

  /**
   * Writes the explanation's tables.
   *
   * @param wholeLog the parts of the jobs table as it is without a window; none if there was no
   *     window
   */
  public static Explanation run(
      Cluster cluster, Tables replayed, List<Location> wholeLog, Question question, Workspace work)
      throws IOException {
    List<ReplayRow> replay = replayed.read(ReplayRow.TABLE);
    ReplayRow ofPolicy =
        replayed(replay, question, question.policy())
            .orElseThrow(
                () ->
                    new UserError(
                        "No job of "
                            + question.pool()
                            + " fits its account's cap. Raise --max-gpus."));
    ReplayRow ofBaseline = replayed(replay, question, question.baseline()).orElseThrow();
    List<SortedJobs.Source> sources =
        Stream.concat(
                replayed.parts(JobRow.TABLE).stream().map(part -> inWindow(part, question)),
                wholeLog.stream().map(part -> outsideWindow(part, question)))
            .toList();
    // Jobs that are made under fresh seeds have no owners.
    boolean synthetic =
        !question.goesByOwner()
            && replayed.read(TraceRow.TABLE).stream().anyMatch(TraceRow::synthetic);
    SortedJobs jobs =
        SortedJobs.of(
            cluster,
            sources,
            List.of(ofPolicy.jobs(), ofPolicy.jobs()),
            PoolHardware.read(replayed),
            work);
    Answer answer =
        cluster.inOneTask(
            jobs, sorted -> answer(sorted, question, synthetic, ofPolicy, ofBaseline));
    if (answer.explanation() == null) {
      throw new UserError(answer.refusal());
    }
    answer.explanation().write(work);
    return answer.explanation();
  }

  private static SortedJobs.Source inWindow(Location part, Question question) {
    return new SortedJobs.Source(
        part, (pool, job) -> pool.equals(question.pool()) ? IN_WINDOW : SortedJobs.NO_GROUP);
  }

  /** A job that reaches into the window was used in it. */
  private static SortedJobs.Source outsideWindow(Location part, Question question) {
    return new SortedJobs.Source(
        part,
        (pool, job) ->
            pool.equals(question.pool())
                    && (job.recordedEnd() < question.fromMs() || job.submit() >= question.toMs())
                ? OUTSIDE_WINDOW
                : SortedJobs.NO_GROUP);
  }

  private static Answer answer(
      SortedJobs jobs,
      Question question,
      boolean synthetic,
      ReplayRow ofPolicy,
      ReplayRow ofBaseline)
      throws IOException {
    try {
      LossAnalysis analysis = new LossAnalysis(question, jobs.read(IN_WINDOW));
      analysis.reconcile(ofPolicy, ofBaseline);
      return new Answer(analysis.explain(jobs.read(OUTSIDE_WINDOW), synthetic), "");
    } catch (UserError e) {
      return new Answer(null, requireNonNull(e.getMessage()));
    }
  }
}

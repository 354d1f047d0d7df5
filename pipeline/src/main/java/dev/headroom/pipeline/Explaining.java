package dev.headroom.pipeline;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.bridge.explain.ExplainOptions;
import dev.headroom.bridge.explain.ExplainStage;
import dev.headroom.bridge.explain.Explanation;
import dev.headroom.bridge.explain.Question;
import dev.headroom.bridge.replay.PoolHardware;
import dev.headroom.bridge.replay.ReplayOptions;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.bridge.replay.ReplayStage;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.export.explain.LossDocument;
import dev.headroom.export.explain.LossSentences;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.pipeline.options.OptionsJson;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Runs the explain stage, after the replay that it rests on. */
public final class Explaining {
  private Explaining() {}

  public static LossSentences run(Pipeline pipeline, ExplainOptions options) throws IOException {
    return run(pipeline, options, /* mayReplaceReplay= */ true);
  }

  /** Where the question needs another replay than the folder's, that one is made aside. */
  static void besideStoredReplay(Pipeline pipeline, ExplainOptions options) throws IOException {
    run(pipeline, options, !pipeline.stages().has(ReplayStage.NAME));
  }

  private static LossSentences run(
      Pipeline pipeline, ExplainOptions options, boolean mayReplaceReplay) throws IOException {
    pipeline.measure(new PoolNames(Flags.POOL, Stream.ofNullable(options.pool()).toList()));
    Stages stages = pipeline.stages();
    OutputFolder folder = stages.folder();
    Ingestion ingestion = pipeline.ingestion();
    PoolRow pool = PoolRow.only(folder.read(PoolRow.TABLE), options.pool(), "explain with --pool");
    ReplayOptions replay = options.replay(pool);
    List<SizeRow> sizes =
        folder.read(SizeRow.TABLE).stream().filter(size -> size.key().equals(pool.key())).toList();
    pipeline.findWaits();
    SitePools site = pipeline.sitePools();
    Question question =
        options.question(
            pool.key(),
            TraceRow.named(folder, pool.trace()),
            replay.capacities(pool, sizes).get(0),
            ingestion.options().assembling(),
            PoolHardware.read(folder),
            requireNonNull(
                SiteModel.read(stages.environment().cluster(), folder, site).get(pool.trace())));
    if (sizes.stream().allMatch(size -> size.milliGpus() > question.capacityMilliGpus())) {
      throw new UserError(
          "No job of " + pool.key() + " fits its capacity. State a larger one with --capacity.");
    }
    if (mayReplaceReplay && !isReplayed(stages, question, options)) {
      pipeline.replay(replay);
    }
    boolean isStored = isReplayed(stages, question, options);
    JsonNode stored = OptionsJson.of(options);
    stages.run(
        stages.after(
            ExplainStage.NAME, List.of(ReplayStage.NAME), stored, ingestion.canReadAroundWindow()),
        "Explaining",
        stages.onCluster(
            work -> {
              Workspace ownReplay = work.aside();
              if (!isStored) {
                ReplayStage.run(stages.environment().cluster(), folder, site, replay, ownReplay);
              }
              Tables replayed = ownReplay.over(folder);
              Workspace whole = work.aside();
              if (ingestion.canReadAroundWindow()) {
                ingestion.readWhole(whole);
              }
              Explanation explanation =
                  ExplainStage.run(
                      stages.environment().cluster(),
                      replayed,
                      whole.parts(JobRow.TABLE),
                      question,
                      work);
              work.writeText(
                  LossDocument.FILE,
                  LossDocument.html(LossSentences.read(replayed, options, explanation), stored));
            }));
    return LossSentences.read(folder, options, Explanation.read(folder));
  }

  /**
   * Whether the stored replay has both runs, under the same conditions. It then stays, and so does
   * its report.
   */
  private static boolean isReplayed(Stages stages, Question question, ExplainOptions options)
      throws IOException {
    if (!stages.isSound(ReplayStage.NAME)) {
      return false;
    }
    List<ReplayRow> rows = stages.folder().read(ReplayRow.TABLE);
    return stages
            .stored(ReplayStage.NAME, ReplayOptions.class)
            .filter(options::agreesWith)
            .isPresent()
        && Stream.of(question.policy(), question.baseline())
            .allMatch(policy -> ExplainStage.replayed(rows, question, policy).isPresent());
  }
}

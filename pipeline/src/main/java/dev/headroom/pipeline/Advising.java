package dev.headroom.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.analysis.MeasureStage;
import dev.headroom.bridge.advise.AdviceTables;
import dev.headroom.bridge.advise.AdviseOptions;
import dev.headroom.bridge.advise.AdviseStage;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.user.Flags;
import dev.headroom.export.advise.AdviceDocument;
import dev.headroom.pipeline.options.OptionsJson;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Runs the advise stage. */
public final class Advising {

  private Advising() {}

  public static AdviceDocument run(Pipeline pipeline, AdviseOptions options) throws IOException {
    return WhatIf.ask(pipeline, AdviseStage.NAME, () -> onThisRun(pipeline, options));
  }

  static AdviceDocument onThisRun(Pipeline pipeline, AdviseOptions options) throws IOException {
    Stages stages = pipeline.stages();
    OutputFolder folder = stages.folder();
    pipeline.measure(new PoolNames(Flags.POOL, Stream.ofNullable(options.pool()).toList()));
    pipeline.findWaits();
    JsonNode stored = OptionsJson.of(options);
    AdviseStage stage =
        new AdviseStage(
            stages.environment().cluster(),
            folder,
            pipeline.sitePools(),
            pipeline.siteReader(),
            options,
            stages.environment().progress());
    stages.run(
        stages.after(AdviseStage.NAME, List.of(MeasureStage.NAME), stored, pipeline.site()),
        "Searching for changes that are worth making",
        stages.onCluster(
            work ->
                work.writeText(
                    AdviceDocument.FILE,
                    new AdviceDocument(stage.run(work), folder).html(stored))));
    return new AdviceDocument(AdviceTables.read(folder), folder);
  }
}

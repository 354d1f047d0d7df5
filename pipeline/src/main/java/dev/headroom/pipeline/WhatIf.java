package dev.headroom.pipeline;

import dev.headroom.analysis.MeasureStage;
import dev.headroom.analysis.waits.WaitsStage;
import dev.headroom.bridge.advise.AdviseStage;
import dev.headroom.bridge.plan.PlanStage;
import dev.headroom.export.datapackage.DataPackage;
import dev.headroom.ingest.spark.IngestStage;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/**
 * A plan or advice, which never changes the stored run: whatever it has to measure anew, it does
 * not keep.
 */
@FunctionalInterface
interface WhatIf<T> {

  T answer() throws IOException;

  static <T> T ask(Pipeline pipeline, String stage, WhatIf<T> question) throws IOException {
    boolean besideStoredRun = pipeline.hasSameLogs() && hasRun(pipeline.stages());
    T answer = question.answer();
    if (besideStoredRun) {
      pipeline.keepOnly(stage);
    }
    return answer;
  }

  /**
   * A folder that holds such answers, and only what they needed, has no run of its own to protect.
   */
  private static boolean hasRun(Stages stages) {
    Set<String> others = new HashSet<>(stages.folder().manifest().stages().keySet());
    boolean hasAnswers = others.removeAll(Set.of(PlanStage.NAME, AdviseStage.NAME));
    others.removeAll(
        Set.of(IngestStage.NAME, MeasureStage.NAME, WaitsStage.NAME, DataPackage.STAGE));
    return stages.has(MeasureStage.NAME) && !(hasAnswers && others.isEmpty());
  }
}

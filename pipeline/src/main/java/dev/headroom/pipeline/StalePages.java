package dev.headroom.pipeline;

import dev.headroom.bridge.advise.AdviseOptions;
import dev.headroom.bridge.advise.AdviseStage;
import dev.headroom.bridge.explain.ExplainOptions;
import dev.headroom.bridge.explain.ExplainStage;
import dev.headroom.bridge.plan.PlanOptions;
import dev.headroom.bridge.plan.PlanStage;
import dev.headroom.data.user.UserError;
import dev.headroom.export.ExportStage;
import dev.headroom.export.advise.AdviceDocument;
import dev.headroom.export.explain.LossDocument;
import dev.headroom.export.plan.PlanDocument;
import dev.headroom.export.run.Report;
import dev.headroom.simulation.own.PolicyFault;
import java.io.IOException;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Writes anew the pages whose tables a command has replaced, by asking their questions again. */
final class StalePages {
  /** The work of writing one page. */
  @FunctionalInterface
  private interface Writing {
    void run() throws IOException;
  }

  private StalePages() {}

  /** A plan, advice or an explanation of other logs is not asked again. */
  static void writeAnew(Pipeline pipeline) throws IOException {
    Stages stages = pipeline.stages();
    if (stages.isStale(ExportStage.NAME)) {
      write(stages, Report.FILE, pipeline::exportAgain);
    }
    if (pipeline.hasSameLogs() && stages.isStale(PlanStage.NAME)) {
      PlanOptions options = stages.lastUsed(PlanStage.NAME, PlanOptions.class).orElseThrow();
      write(stages, PlanDocument.FILE, () -> Planning.onThisRun(pipeline, options));
    }
    if (pipeline.hasSameLogs() && stages.isStale(AdviseStage.NAME)) {
      AdviseOptions options = stages.lastUsed(AdviseStage.NAME, AdviseOptions.class).orElseThrow();
      write(stages, AdviceDocument.FILE, () -> Advising.onThisRun(pipeline, options));
    }
    if (pipeline.hasSameLogs() && stages.isStale(ExplainStage.NAME)) {
      ExplainOptions options =
          stages.lastUsed(ExplainStage.NAME, ExplainOptions.class).orElseThrow();
      write(stages, LossDocument.FILE, () -> Explaining.besideStoredReplay(pipeline, options));
    }
  }

  /** A question that no longer fits the run costs its page, and not the command. */
  private static void write(Stages stages, String page, Writing writing) throws IOException {
    stages.environment().progress().step(page + " is out of date, and is written anew");
    try {
      writing.run();
    } catch (Exception e) {
      // Spark wraps what a task throws, in an exception that it does not declare.
      Optional<Throwable> refusal =
          ExceptionUtils.getThrowableList(e).stream()
              .filter(cause -> cause instanceof UserError || cause instanceof PolicyFault)
              .findFirst();
      if (refusal.isEmpty()) {
        throw e;
      }
      stages
          .environment()
          .progress()
          .warn(page + " cannot be written anew. " + refusal.get().getMessage());
    }
  }
}

package dev.headroom.cli.command;

import dev.headroom.bridge.explain.ExplainOptions;
import dev.headroom.cli.option.ExplainFlags;
import dev.headroom.cli.option.PolicyChoice;
import dev.headroom.export.explain.LossDocument;
import dev.headroom.pipeline.Explaining;
import dev.headroom.pipeline.Pipeline;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Says why one policy lost to another in a pool. */
@Command(
    name = "explain",
    description = "Explains why a policy did worse than another on a pool's own jobs.")
final class ExplainCommand extends LogCommand {
  @Mixin ExplainFlags flags = new ExplainFlags();

  @Override
  int run(Pipeline pipeline) throws IOException {
    PolicyChoice choice = flags.files.read(pipeline);
    String pool = flags.pool();
    boolean isBesideTheSite =
        choice.wasFound()
            && !given().has("--policy")
            && pool != null
            && pipeline.isBesideTheSite(pool);
    ExplainOptions options =
        flags.options(
            reading(pipeline.stages()),
            choice,
            given().has("--policy") || isBesideTheSite,
            pipeline.hasNodes());
    root.session().print(LossDocument.of(Explaining.run(pipeline, options)));
    return Headroom.DONE;
  }
}

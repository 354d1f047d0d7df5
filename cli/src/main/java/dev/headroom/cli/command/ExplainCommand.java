package dev.headroom.cli.command;

import dev.headroom.bridge.explain.ExplainOptions;
import dev.headroom.cli.option.ExplainFlags;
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
    ExplainOptions options =
        flags.options(
            reading(pipeline.stages()), flags.files.read(pipeline), given(), pipeline.hasNodes());
    root.session().print(LossDocument.of(Explaining.run(pipeline, options)));
    return Headroom.DONE;
  }
}

package dev.headroom.cli.command;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.plan.PlanOptions;
import dev.headroom.cli.option.PlanFlags;
import dev.headroom.export.plan.PlanDocument;
import dev.headroom.pipeline.Pipeline;
import dev.headroom.pipeline.Planning;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Says what a change to a pool would do to its jobs' waits. */
@Command(
    name = "plan",
    description = "Says what new jobs, more demand, other GPUs or another scheduler would do.")
final class PlanCommand extends LogCommand {
  @Mixin PlanFlags flags = new PlanFlags();

  @Override
  int run(Pipeline pipeline) throws IOException {
    PlanOptions options = flags.options(flags.files.read(pipeline), given());
    if (given().has("--policy")) {
      pipeline.rememberScheduler(requireNonNull(options.policy()));
    }
    root.session().print(PlanDocument.of(Planning.run(pipeline, options)));
    return Headroom.DONE;
  }
}

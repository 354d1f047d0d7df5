package dev.headroom.cli.command;

import static java.util.Objects.requireNonNull;

import dev.headroom.bridge.advise.AdviseOptions;
import dev.headroom.cli.option.AdviseFlags;
import dev.headroom.pipeline.Advising;
import dev.headroom.pipeline.Pipeline;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Searches for the changes that would cut the waits. */
@Command(
    name = "advise",
    description =
        "Finds the changes that are worth making, with their price and the lines that make them.")
final class AdviseCommand extends LogCommand {

  @Mixin AdviseFlags flags = new AdviseFlags();

  @Override
  int run(Pipeline pipeline) throws IOException {
    AdviseOptions options = flags.options(flags.files.read(pipeline));
    if (given().has("--policy")) {
      pipeline.rememberScheduler(requireNonNull(options.policy()));
    }
    root.session().print(Advising.run(pipeline, options).summary(out));
    return Headroom.DONE;
  }
}

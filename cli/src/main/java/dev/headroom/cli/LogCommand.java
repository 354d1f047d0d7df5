package dev.headroom.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that works on logs, in an output folder. */
abstract class LogCommand extends FolderCommand {

  @Parameters(
      paramLabel = "INPUT",
      description =
          "Files, folders, archives or catalogue names. With none: the run in --out, or else the"
              + " built-in sample.")
  List<String> inputs = new ArrayList<>();

  @Mixin MeasureFlags measureFlags = new MeasureFlags();
  @Mixin IngestFlags ingestFlags = new IngestFlags();

  /** Does the command's work, and gives its exit status. */
  abstract int run(Pipeline pipeline) throws IOException;

  @Override
  final int run(Stages stages) throws IOException {
    return run(new Pipeline(stages, spec, inputs));
  }
}

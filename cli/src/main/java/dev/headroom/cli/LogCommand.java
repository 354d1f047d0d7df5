package dev.headroom.cli;

import dev.headroom.data.io.Location;
import dev.headroom.data.store.OutputFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command that works on logs, in an output folder. */
@SuppressWarnings("NullAway.Init") // picocli fills in the parent and the spec.
abstract class LogCommand implements Callable<Integer> {
  @ParentCommand Headroom root;
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "INPUT",
      description =
          "Files, folders, archives or catalogue names. With none: the run in --out, or else the"
              + " built-in sample.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      defaultValue = "headroom-out",
      description = "The output folder. Default: headroom-out.")
  String out = "";

  @Mixin MeasureFlags measureFlags = new MeasureFlags();
  @Mixin IngestFlags ingestFlags = new IngestFlags();

  /** Does the command's work, and gives its exit status. */
  abstract int run(Pipeline pipeline) throws IOException;

  @Override
  public final Integer call() throws IOException {
    try (OutputFolder folder = OutputFolder.open(Location.of(out))) {
      int status = run(new Pipeline(root.session(), folder, spec, inputs));
      Optional<Path> sparkLog = root.session().sparkLog().get();
      if (sparkLog.isPresent()) {
        folder.keepLog(sparkLog.get());
      }
      return status;
    }
  }
}

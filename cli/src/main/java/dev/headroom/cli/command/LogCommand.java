package dev.headroom.cli.command;

import dev.headroom.cli.option.GivenOptions;
import dev.headroom.cli.option.HardwareFlags;
import dev.headroom.cli.option.IngestFlags;
import dev.headroom.cli.option.MeasureFlags;
import dev.headroom.export.run.Summary;
import dev.headroom.export.wording.Results;
import dev.headroom.pipeline.LogRequest;
import dev.headroom.pipeline.Pipeline;
import dev.headroom.pipeline.Requested;
import dev.headroom.pipeline.Stages;
import dev.headroom.pipeline.options.ReadingOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
    Pipeline pipeline =
        new Pipeline(
            stages,
            new LogRequest(
                inputs,
                new Requested<>(reading(stages), given().anyOf(new IngestFlags())),
                measureFlags.stated(),
                measureFlags.forgotten()));
    HardwareFlags.requireNodes(given(), pipeline.hasNodes());
    int status = run(pipeline);
    pipeline.finish();
    return status;
  }

  final ReadingOptions reading(Stages stages) {
    return ingestFlags.over(stages.usualReading(inputs), given());
  }

  final GivenOptions given() {
    return new GivenOptions(spec);
  }

  /** Prints what the folder's tables show. */
  final Results summarise(Pipeline pipeline, Summary.Section... sections) throws IOException {
    Results results = pipeline.stages().results();
    root.session().print(Summary.of(results, Set.of(sections)));
    return results;
  }
}

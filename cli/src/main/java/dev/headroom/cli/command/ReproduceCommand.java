package dev.headroom.cli.command;

import dev.headroom.bridge.study.grade.GradeRow;
import dev.headroom.bridge.study.published.PublishedTraces;
import dev.headroom.bridge.study.spec.SpecFile;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.user.UserError;
import dev.headroom.export.study.StudySummary;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SitePart;
import dev.headroom.pipeline.LogRequest;
import dev.headroom.pipeline.Pipeline;
import dev.headroom.pipeline.Requested;
import dev.headroom.pipeline.Stages;
import dev.headroom.pipeline.Studies;
import dev.headroom.pipeline.options.ReadingOptions;
import dev.headroom.simulation.own.PolicyCatalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Reruns the published studies. */
@Command(
    name = "reproduce",
    description =
        "Reruns the published studies, and grades ours against theirs. With the whole Philly log or"
            + " PAI's sample as INPUT, it checks their figures too.")
final class ReproduceCommand extends FolderCommand {
  @Parameters(
      paramLabel = "INPUT",
      description = "The logs, or their catalogue names: philly, pai-sample.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = "--study",
      paramLabel = "NAME",
      split = ",",
      description = "Runs only these of the bundled specs. Default: all.")
  List<String> studies = new ArrayList<>();

  @Override
  int run(Stages stages) throws IOException {
    for (String study : studies) {
      if (!SpecFile.PUBLISHED.contains(study)) {
        throw UserError.invalid(
            "--study", study, "one of " + String.join(", ", SpecFile.PUBLISHED));
      }
    }
    boolean withLogs = !inputs.isEmpty();
    OutputFolder folder = stages.folder();
    if (withLogs) {
      new Pipeline(
              stages,
              new LogRequest(
                  inputs,
                  new Requested<>(ReadingOptions.DEFAULTS, false),
                  Site.UNKNOWN,
                  Set.of(SitePart.values())))
          .measure();
      if (PublishedTraces.grade(folder).equals(PublishedTraces.notRun())) {
        root.session()
            .progress()
            .warn(
                "No input is the whole Philly log or pai_job_no_estimate_100K.csv, so no published"
                    + " figure applies to it.");
      }
    }
    Studies.run(
        stages,
        SpecFile.PUBLISHED.stream()
            .filter(name -> studies.isEmpty() || studies.contains(name))
            .map(SpecFile::bundled)
            .toList(),
        PolicyCatalog.BUILT_IN);
    List<GradeRow> grades = Studies.gradePublished(stages, withLogs);
    root.session().print(StudySummary.published(grades));
    return StudyCommands.status(grades);
  }
}

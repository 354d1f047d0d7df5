package dev.headroom.cli.command;

import dev.headroom.bridge.study.grade.CheckedSpec;
import dev.headroom.bridge.study.grade.GradeRow;
import dev.headroom.bridge.study.spec.SpecFile;
import dev.headroom.bridge.study.spec.Study;
import dev.headroom.cli.option.PolicyChoice;
import dev.headroom.cli.option.PolicyFileFlags;
import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.export.study.StudySummary;
import dev.headroom.pipeline.Stages;
import dev.headroom.pipeline.Studies;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** The commands that take a spec. */
final class StudyCommands {

  private static final String SPEC_HELP = "A YAML file, or the name of a bundled spec.";

  private StudyCommands() {}

  static int status(List<GradeRow> grades) {
    return grades.stream().anyMatch(GradeRow::fails) ? Headroom.CHECK_FAILED : Headroom.DONE;
  }

  @Command(
      name = "sweep",
      description = "Runs the study that a spec describes, and grades its expectations.")
  static final class Sweep extends FolderCommand {
    @Parameters(paramLabel = "SPEC", description = SPEC_HELP)
    String file = "";

    @Mixin PolicyFileFlags files = new PolicyFileFlags();

    @Override
    int run(Stages stages) throws IOException {
      PolicyChoice choice = files.read(root.session().progress());
      SpecFile found = SpecFile.find(file);
      choice.requireUsed(CheckedSpec.of(found, choice.catalog()).study().policies());
      Study study = Studies.run(stages, List.of(found), choice.catalog()).get(0).study();
      root.session().print(StudySummary.sweep(study.title(), stages.folder()));
      return status(stages.folder().read(GradeRow.EXPECTATIONS));
    }
  }

  @Command(
      name = "seal",
      description =
          "Records a spec's SHA-256 before any result exists. A later sweep refuses a change.")
  @SuppressWarnings("NullAway.Init") // picocli fills in the parent.
  static final class Seal implements Callable<Integer> {
    @ParentCommand Headroom root;

    @Parameters(paramLabel = "SPEC", description = "A YAML file.")
    String file = "";

    @Option(
        names = "--out",
        paramLabel = "DIR",
        defaultValue = "headroom-out",
        description = "The folder that must hold no result of it. Default: headroom-out.")
    String out = "";

    @Mixin PolicyFileFlags files = new PolicyFileFlags();

    @Override
    public Integer call() throws IOException {
      SpecFile spec = SpecFile.find(file);
      Optional<String> sealedAt = spec.sealedAt();
      Study study = CheckedSpec.of(spec, files.read(root.session().progress()).catalog()).study();
      if (sealedAt.isPresent()) {
        root.session()
            .print(
                Words.printable(study.name())
                    + " is unchanged since it was sealed at "
                    + sealedAt.get()
                    + ".\n");
        return Headroom.DONE;
      }
      if (Studies.hasResults(Location.of(out), spec)) {
        throw new UserError(
            out
                + " already holds results of "
                + file
                + ", so its expectations are no predictions. Seal a new spec, with fresh seeds,"
                + " before its first sweep.");
      }
      Location seal = spec.seal(Instant.now());
      root.session()
          .print(
              "Sealed with SHA-256 "
                  + spec.sha256()
                  + ".\nCommit or publish "
                  + Words.printable(seal.toString())
                  + " before you sweep.\n");
      return Headroom.DONE;
    }
  }
}

package dev.headroom.cli.command;

import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.FolderOption;
import dev.headroom.pipeline.Stages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FSError;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command that writes to an output folder. */
@SuppressWarnings("NullAway.Init") // picocli fills in the parent and the spec.
abstract class FolderCommand implements Callable<Integer> {
  @ParentCommand Headroom root;
  @Spec CommandSpec spec;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      defaultValue = FolderOption.USUAL,
      description = "The output folder. Default: headroom-out.")
  String out = "";

  /** Does the command's work, and gives its exit status. */
  abstract int run(Stages stages) throws IOException;

  /** Whether the command's own summary does. */
  boolean saysWhereTheFilesAre() {
    return false;
  }

  @Override
  public final Integer call() throws IOException {
    int status;
    try {
      status = runInFolder();
    } catch (IOException | RuntimeException | OutOfMemoryError | FSError | LinkageError fault) {
      status = Faults.report(root.session(), fault);
    }
    if (Cluster.driverRunsInside()) {
      Outcome.write(Location.of(out), status);
    }
    return status;
  }

  private int runInFolder() throws IOException {
    Session session = root.session();
    session.cluster().prepare();
    try (OutputFolder folder = OutputFolder.open(Location.of(out), session.cluster())) {
      if (Cluster.driverRunsInside()) {
        Outcome.write(folder.location(), null);
      }
      Stages stages = new Stages(session.forStages(), folder);

      int status;
      try {
        status = run(stages);
      } finally {
        // A signal to stop interrupts this thread, which must still release the folder.
        Thread.interrupted();
      }
      stages.finish();
      Optional<Path> sparkLog = session.sparkLog().get();
      if (sparkLog.isPresent()) {
        folder.keepLog(sparkLog.get());
      }
      if (saysWhereTheFilesAre()) {
        return status;
      }
      List<String> pages =
          folder.manifest().files().stream().filter(file -> file.endsWith(".html")).toList();
      session
          .progress()
          .step(
              "The tables are in "
                  + out
                  + (pages.isEmpty() ? "" : ", with " + Words.all(pages))
                  + ".");
      return status;
    }
  }
}

package dev.headroom.cli.command;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Gives a script the exit status that cluster mode keeps from it. */
@Command(
    name = "outcome",
    description = "Exits with the status of a command that ran in cluster mode.")
@SuppressWarnings("NullAway.Init") // picocli fills in the parent.
final class OutcomeCommand implements Callable<Integer> {
  @ParentCommand Headroom root;

  @Parameters(paramLabel = "DIR", description = "That command's output folder.")
  String folder = "";

  @Option(
      names = "--name",
      required = true,
      paramLabel = "NAME",
      description =
          "The --name that spark-submit was given, so that an older run is not taken for it.")
  String name = "";

  @Override
  public Integer call() throws IOException {
    root.session().cluster().prepare();
    Outcome outcome =
        Outcome.read(Location.of(folder))
            .filter(found -> found.name().equals(name))
            .orElseThrow(
                () ->
                    new UserError(
                        folder
                            + " has no outcome of "
                            + Words.quote(name)
                            + ". That run did not start, had a wrong command line, or was followed"
                            + " by another."));
    root.session()
        .print(
            Words.quote(name)
                + " "
                + inWords(outcome.status())
                + " ("
                + Words.printable(outcome.time())
                + ").\n");
    return outcome.status() == null ? Headroom.OUR_FAULT : outcome.status();
  }

  private static String inWords(@Nullable Integer status) {
    if (status == null) {
      return "has not ended: it is still running, or was killed";
    }
    return switch (status) {
      case Headroom.DONE -> "succeeded";
      case Headroom.CHECK_FAILED -> "ran to its end, and its check failed";
      case Headroom.WRONG_INPUT -> "was refused, and the driver's log says why";
      case Headroom.STOPPED -> "was stopped";
      default -> "failed, and the driver's log says why";
    };
  }
}

package dev.headroom.cli.command;

import static java.util.Objects.requireNonNull;

import dev.headroom.cli.option.Converters;
import dev.headroom.data.store.Build;
import dev.headroom.data.user.Words;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FSError;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ScopeType;

/** The root command. */
@Command(
    name = "headroom",
    description =
        "Says why a GPU cluster's jobs waited, whether its largest jobs could starve, and what to"
            + " change.",
    mixinStandardHelpOptions = true,
    versionProvider = Headroom.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100)
public final class Headroom {
  private static final List<Class<?>> COMMANDS =
      List.of(
          StageCommands.Run.class,
          StageCommands.Ingest.class,
          StageCommands.Measure.class,
          StageCommands.Waits.class,
          StageCommands.Place.class,
          StageCommands.Replay.class,
          PlanCommand.class,
          AdviseCommand.class,
          StageCommands.Export.class,
          CompareCommand.class,
          OutcomeCommand.class,
          BoundaryCommand.class,
          SimulateCommand.class,
          ExplainCommand.class,
          StudyCommands.Sweep.class,
          StudyCommands.Seal.class,
          ReproduceCommand.class,
          DataCommands.class);

  static final int DONE = 0;
  public static final int OUR_FAULT = 1;
  static final int WRONG_INPUT = 2;
  static final int CHECK_FAILED = 3;

  /** As a shell reports a command that Ctrl-C has ended. */
  static final int STOPPED = 130;

  public static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Headroom " + Build.version()};
    }
  }

  private final Session session;

  private Headroom(Session session) {
    this.session = session;
  }

  Session session() {
    return session;
  }

  public static CommandLine commandLine(Session session) {
    return commandLine(session, name -> true);
  }

  /** Reading the options of a command takes time, so those that are not wanted are only listed. */
  private static CommandLine commandLine(Session session, Predicate<String> isWanted) {
    CommandLine root = new CommandLine(new Headroom(session));
    for (Class<?> type : COMMANDS) {
      Command command = requireNonNull(type.getAnnotation(Command.class));
      if (isWanted.test(command.name())) {
        root.addSubcommand(type);
      } else {
        CommandSpec listed = CommandSpec.create();
        listed.usageMessage().description(command.description());
        root.addSubcommand(command.name(), listed);
      }
    }
    HelpPage.install(root);
    return Converters.register(root);
  }

  public static int execute(Session session, String... args) {
    CommandLine commandLine = commandLine(session, Arrays.asList(args)::contains);
    commandLine.setOut(session.out()).setErr(session.err());
    commandLine.setParameterExceptionHandler(
        (fault, arguments) -> {
          session.err().println("Error: " + Words.printable(String.valueOf(fault.getMessage())));
          CommandLine.UnmatchedArgumentException.printSuggestions(fault, session.err());
          session
              .err()
              .println(
                  "See '" + fault.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
          return WRONG_INPUT;
        });
    commandLine.setExecutionExceptionHandler(
        (fault, command, parsed) -> Faults.report(session, fault));
    try {
      return commandLine.execute(args.length == 0 ? new String[] {"--help"} : args);
    } catch (OutOfMemoryError | FSError | LinkageError e) {
      // picocli hands on only exceptions. A signal that comes while Spark loads leaves a class that
      // cannot be set up.
      return Faults.report(session, e);
    }
  }
}

package dev.headroom.cli.command;

import dev.headroom.bridge.compare.Comparison;
import dev.headroom.cli.option.GateFlags;
import dev.headroom.data.user.UserError;
import dev.headroom.export.compare.ComparisonSummary;
import dev.headroom.pipeline.Stages;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Sets two output folders side by side. It writes to neither. */
@Command(
    name = "compare",
    description = "Says which verdicts and waits changed from one output folder to another.")
@SuppressWarnings("NullAway.Init") // picocli fills in the parent.
final class CompareCommand implements Callable<Integer> {

  @ParentCommand Headroom root;

  @Parameters(index = "0", paramLabel = "OLD", description = "The earlier output folder.")
  String before = "";

  @Parameters(index = "1", paramLabel = "NEW", description = "The later one.")
  String after = "";

  @Option(
      names = "--fail-on",
      paramLabel = "worse",
      description = "Exits with status 3 if a verdict or an urgency got worse.")
  GateFlags.@Nullable Change check;

  @Override
  public Integer call() throws IOException {
    root.session().cluster().prepare();
    Comparison comparison = new Comparison(Stages.snapshot(before), Stages.snapshot(after));
    root.session().print(ComparisonSummary.of(comparison));
    if (check == null) {
      return Headroom.DONE;
    }
    if (comparison.anyWorse()) {
      return Headroom.CHECK_FAILED;
    }
    if (!comparison.hasVerdictsToCompare()) {
      throw new UserError(
          "--fail-on worse has nothing to check, since no pool has a verdict under the same policy"
              + " in both folders. Run both with the same --policy.");
    }
    return Headroom.DONE;
  }
}

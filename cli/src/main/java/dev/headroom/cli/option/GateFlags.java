package dev.headroom.cli.option;

import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Lets a script stop on a verdict, or on a starved job. */
@Heading("Waits and verdicts")
public final class GateFlags {

  /** What can be asked for. */
  public enum Level {
    NEAR,
    PAST,
    STARVED
  }

  /** What can be asked for where two folders are compared. */
  public enum Change {
    WORSE
  }

  @Option(
      names = "--fail-on",
      paramLabel = "near|past|starved",
      split = ",",
      description =
          "Exits with status 3 if some pool has this verdict or a worse one, or if its log shows a"
              + " starved job. Takes a verdict, starved, or both.")
  List<Level> levels = new ArrayList<>();

  /** For a command that places no pool. */
  public void refuseVerdicts() {
    if (verdict().isPresent()) {
      throw UserError.invalid(
          "--fail-on",
          Words.label(verdict().get()),
          "waits gives no verdict; use starved here, or the command place");
    }
  }

  public boolean fails(Results results) {
    boolean atRisk = verdict().isPresent() && isAtRisk(results, verdict().get());
    return atRisk || (levels.contains(Level.STARVED) && isStarved(results));
  }

  /** Of several, the last counts. */
  private Optional<Level> verdict() {
    return levels.stream()
        .filter(level -> level != Level.STARVED)
        .reduce((earlier, later) -> later);
  }

  private static boolean isAtRisk(Results results, Level level) {
    if (results.pools().stream().allMatch(pool -> pool.worstVerdict() == Verdict.NOT_PLACED)) {
      throw new UserError(
          "--fail-on has nothing to check, since no pool was assessed. The summary gives each"
              + " pool's reason; where it is too few jobs, lower --min-jobs or give a longer log.");
    }
    return results.pools().stream()
        .map(PoolResult::worstVerdict)
        .anyMatch(verdict -> level == Level.NEAR ? verdict.isAtRisk() : verdict == Verdict.PAST);
  }

  private static boolean isStarved(Results results) {
    List<WaitRow> pools =
        results.pools().stream().flatMap(pool -> pool.waits().all().stream()).toList();
    if (pools.isEmpty()) {
      throw new UserError(
          "--fail-on starved has nothing to check, since no pool has recorded waits. That takes"
              + " submit and start times, in a pool that --min-jobs does not leave out.");
    }
    return pools.stream().anyMatch(pool -> pool.starvedJobs() > 0);
  }
}

package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options of the plan stage.
 *
 * @param pool whose jobs the answer is about; null for the only pool, or for all that are merged
 * @param policy the cluster's scheduler today; null to take the one that fits the log best
 * @param changes lists of alternatives; a scenario takes one change from each
 * @param seeds how many times whatever is left to chance is drawn
 */
public record PlanOptions(
    @Nullable String pool,
    @Nullable PolicySpec policy,
    List<List<Change>> changes,
    Estimates estimates,
    long restartCostMillis,
    AccountCaps caps,
    HardwareRules hardware,
    @Nullable Target target,
    boolean map,
    double maxSlowdown,
    boolean backtest,
    int seeds,
    long seed)
    implements Serializable {
  public static final int MOST_SCENARIOS = 200;

  public PlanOptions {
    if (changes.stream().mapToDouble(List::size).reduce(1, (product, size) -> product * size)
        > MOST_SCENARIOS) {
      throw new UserError(
          "The lists of changes combine into more than "
              + MOST_SCENARIOS
              + " scenarios. Shorten them; --target finds a capacity without a list.");
    }
  }

  /** Today first, and then each combination of changes. */
  public List<Scenario> scenarios() {
    return Stream.concat(Stream.of(Scenario.TODAY), Scenario.combine(changes).stream())
        .distinct()
        .toList();
  }

  /** Every change of one kind, in whatever scenario. */
  public <C extends Change> List<C> all(Class<C> kind) {
    return new Scenario(
            changes.stream()
                .flatMap(List::stream)
                .flatMap(change -> change.parts().stream())
                .toList())
        .all(kind);
  }

  /** The pools that are joined, into one or into a cohort; none if there is no such change. */
  public List<String> merged() {
    return Stream.concat(
            all(Change.Merge.class).stream().map(Change.Merge::pools),
            all(Change.Cohort.class).stream().map(Change.Cohort::pools))
        .flatMap(List::stream)
        .toList();
  }

  public boolean changesSite() {
    return new Scenario(all(Change.class)).changesSite();
  }

  /** The same question, with another scheduler for today and other changes. */
  public PlanOptions with(@Nullable PolicySpec otherPolicy, List<List<Change>> otherChanges) {
    return new PlanOptions(
        pool,
        otherPolicy,
        otherChanges,
        estimates,
        restartCostMillis,
        caps,
        hardware,
        target,
        map,
        maxSlowdown,
        backtest,
        seeds,
        seed);
  }

  /** What the command takes where nothing else is stated. */
  public static PlanOptions usual(@Nullable String pool, @Nullable PolicySpec policy) {
    return new PlanOptions(
        pool,
        policy,
        List.of(),
        Estimates.LIMIT,
        0,
        AccountCaps.NONE,
        HardwareRules.USUAL,
        null,
        false,
        10,
        false,
        8,
        1);
  }

  public boolean hasCohort() {
    return !all(Change.Cohort.class).isEmpty();
  }

  /** The option that joins them. */
  public String mergeOption() {
    return hasCohort() ? Flags.COHORT : Flags.MERGE;
  }

  /** Whether nothing that is asked is about one pool. */
  boolean suitsWholeSite() {
    return pool == null
        && target == null
        && !map
        && !backtest
        && !addsJobs()
        && merged().isEmpty()
        && all(Change.Capacity.class).isEmpty();
  }

  public boolean addsJobs() {
    return scenarios().stream().anyMatch(Scenario::addsJobs);
  }
}

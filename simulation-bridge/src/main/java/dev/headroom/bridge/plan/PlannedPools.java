package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.tables.PoolKey;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The pools that a plan is about.
 *
 * @param members one pool, or those that are merged
 * @param reported those of them whose jobs the answer is about
 */
public record PlannedPools(List<PoolRow> members, List<PoolRow> reported) implements Serializable {
  /** Takes all pools of the run. */
  public static PlannedPools of(List<PoolRow> pools, PlanOptions options) {
    List<PoolRow> merged =
        options.merged().stream()
            .map(name -> PoolRow.only(pools, name, "merge with --merge"))
            .distinct()
            .toList();
    List<PoolRow> reported =
        options.pool() == null && !merged.isEmpty()
            ? merged
            : List.of(PoolRow.only(pools, options.pool(), "plan with --pool"));
    List<PoolRow> members =
        Stream.concat(reported.stream(), merged.stream())
            .distinct()
            .sorted(Comparator.comparing(PoolRow::key))
            .toList();
    if (!merged.isEmpty() && members.size() < 2) {
      throw UserError.invalid(
          Flags.MERGE,
          String.join(",", options.merged()),
          "two or more different pools, as in A,B");
    }
    return new PlannedPools(members, reported);
  }

  /** What the tables call them. */
  public PoolKey key() {
    return new PoolKey(joined(PoolRow::trace), joined(PoolRow::pool));
  }

  /** The capacity that the bands of new jobs go by, in thousandths of a GPU. */
  long capacityToday() {
    return capacity(Scenario.TODAY);
  }

  /** The pools whose jobs take part in a scenario. */
  List<PoolRow> in(Scenario scenario) {
    return scenario.site().merged() ? members : reported;
  }

  /** Whether a scenario's jobs share one queue. Pools that are to be merged do not today. */
  boolean isOneQueue(Scenario scenario) {
    return scenario.site().merged() || reported.size() == 1;
  }

  /** In thousandths of a GPU. */
  long capacity(Scenario scenario) {
    return Objects.requireNonNullElse(
        scenario.site().milliGpus(),
        in(scenario).stream().mapToLong(PoolRow::capacityMilliGpus).sum());
  }

  private String joined(Function<PoolRow, String> name) {
    return reported.stream().map(name).distinct().collect(Collectors.joining("+"));
  }
}

package dev.headroom.bridge.plan;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The pools that a plan is about.
 *
 * @param members one pool, those that are merged, or all of a site
 * @param reported those of them whose jobs the answer is about
 * @param linked all that run together on a Slurm site's nodes, or in Kueue's queues; none where
 *     each queue is replayed apart
 * @param guests those that own no nodes, since their jobs can all be preempted
 * @param isWholeSite whether there is an answer for each member, and one for all of them
 * @param capacities of the pools that have listed nodes, after some changes to the site
 */
public record PlannedPools(
    List<PoolRow> members,
    List<PoolRow> reported,
    List<PoolRow> linked,
    Set<String> guests,
    boolean isWholeSite,
    Map<List<SiteChange>, Map<PoolKey, Long>> capacities)
    implements Serializable {
  /** What the tables call all pools of a site together. */
  public static final String WHOLE_SITE = "*";

  /**
   * Takes whether the site itself is changed, which leaves out the traces that it does not tell of.
   */
  static PlannedPools of(
      Tables measured, ChangedSites sites, PlanOptions options, boolean changesSite)
      throws IOException {
    SitePools today = sites.pools(measured, List.of());
    List<PoolRow> pools =
        measured.read(PoolRow.TABLE).stream()
            .filter(pool -> !changesSite || options.pool() != null || today.isAbout(pool.trace()))
            .toList();
    List<PoolRow> merged =
        options.merged().stream()
            .map(name -> PoolRow.only(pools, name, "join with " + options.mergeOption()))
            .distinct()
            .toList();
    boolean isWholeSite =
        options.suitsWholeSite()
            && pools.size() > 1
            && pools.stream().map(PoolRow::trace).distinct().count() == 1
            && (changesSite || !linked(measured, today, pools, options).isEmpty());
    List<PoolRow> reported =
        isWholeSite
            ? pools
            : options.pool() == null && !merged.isEmpty()
                ? merged
                : List.of(PoolRow.only(pools, options.pool(), "plan with --pool"));
    List<PoolRow> members =
        Stream.concat(reported.stream(), merged.stream())
            .distinct()
            .sorted(Comparator.comparing(PoolRow::key))
            .toList();
    if (!merged.isEmpty() && members.size() < 2) {
      throw UserError.invalid(
          options.mergeOption(),
          String.join(",", options.merged()),
          "two or more different pools, as in A,B");
    }
    List<PoolRow> linked = linked(measured, today, reported, options);
    // A pool that the site's files give no nodes cannot run beside the others.
    List<PoolRow> answered = isWholeSite && !linked.isEmpty() ? linked : members;
    return new PlannedPools(
        answered,
        isWholeSite ? answered : reported,
        linked,
        SiteModel.stated(measured, TraceRow.named(measured, reported.get(0).trace()), today)
            .guests(),
        isWholeSite,
        sites.capacities(measured));
  }

  /** Another scheduler, or other cards, are held against today's on each pool by itself. */
  private static List<PoolRow> linked(
      Tables measured, SitePools site, List<PoolRow> reported, PlanOptions options)
      throws IOException {
    PolicySpec today = options.policy();
    if (today == null || !options.merged().isEmpty() || !options.all(Change.Card.class).isEmpty()) {
      return List.of();
    }
    String trace = reported.get(0).trace();
    SiteModel model = SiteModel.stated(measured, TraceRow.named(measured, trace), site);
    Predicate<PoolRow> links =
        pool ->
            pool.trace().equals(trace)
                && options.scenarios().stream()
                    .allMatch(
                        scenario ->
                            model.links(pool.pool(), scenario.policy(today), options.hardware()));
    return reported.stream().anyMatch(links)
        ? measured.read(PoolRow.TABLE).stream().filter(links).toList()
        : List.of();
  }

  PlannedPools with(Map<List<SiteChange>, Map<PoolKey, Long>> otherCapacities) {
    return new PlannedPools(members, reported, linked, guests, isWholeSite, otherCapacities);
  }

  /** What the tables call them. */
  public PoolKey key() {
    return new PoolKey(joined(PoolRow::trace), isWholeSite ? WHOLE_SITE : joined(PoolRow::pool));
  }

  /** For a whole site, the same plan about each of its pools; otherwise none. */
  public List<PlannedPools> parts() {
    return isWholeSite
        ? members.stream()
            .map(
                pool ->
                    new PlannedPools(
                        List.of(pool), List.of(pool), linked, guests, false, capacities))
            .toList()
        : List.of();
  }

  /** Those whose jobs are read. */
  List<PoolRow> all() {
    return linked.isEmpty() ? members : linked;
  }

  /** The capacity that the bands of new jobs go by, in thousandths of a GPU. */
  long capacityToday() {
    return capacity(Scenario.TODAY);
  }

  /** The pools that a scenario's changes to jobs and capacity are about. */
  List<PoolRow> in(Scenario scenario) {
    return scenario.site().merged() ? members : reported;
  }

  /** Whether a scenario's jobs run in one replay. Pools that are to be merged do not today. */
  boolean isOneQueue(Scenario scenario) {
    return scenario.site().merged() || reported.size() == 1 || !linked.isEmpty();
  }

  /** In thousandths of a GPU. */
  long capacity(Scenario scenario) {
    return Objects.requireNonNullElse(
        scenario.site().milliGpus(),
        in(scenario).stream()
            .filter(pool -> !isWholeSite || !guests.contains(pool.pool()))
            .mapToLong(pool -> capacity(pool, scenario))
            .sum());
  }

  /** That of one pool's own nodes. */
  long capacity(PoolRow pool, Scenario scenario) {
    return capacities
        .getOrDefault(scenario.siteChanges(), Map.of())
        .getOrDefault(pool.key(), pool.capacityMilliGpus());
  }

  private String joined(Function<PoolRow, String> name) {
    return reported.stream().map(name).distinct().collect(Collectors.joining("+"));
  }
}

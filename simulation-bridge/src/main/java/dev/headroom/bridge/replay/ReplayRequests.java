package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Timing;
import dev.headroom.simulation.policy.Policies;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;

/** Lists the replays that a stage's options ask for. */
record ReplayRequests(
    List<PoolRow> pools,
    Map<PoolKey, List<SizeRow>> sizes,
    Map<String, SiteModel> sites,
    SitePools stated,
    ReplayOptions options) {
  /** Those of single pools in the order of the tables, and then those of linked pools. */
  List<ReplayTask.Request> all() {
    List<ReplayTask.Request> requests = new ArrayList<>();
    for (int group = 0; group < pools.size(); group++) {
      if (isShown(pools.get(group))) {
        addApart(group, requests);
      }
    }
    for (String trace : pools.stream().map(PoolRow::trace).distinct().toList()) {
      policies().forEach(policy -> addLinked(trace, policy, requests));
    }
    return requests;
  }

  private void addApart(int group, List<ReplayTask.Request> requests) {
    PoolRow pool = pools.get(group);
    List<PolicySpec> policies =
        policies().stream()
            .filter(policy -> !links(pool, policy))
            .filter(
                policy ->
                    !options.addsOwnPolicy()
                        || !stated.isForOtherTraces(policy.name(), pool.trace()))
            .toList();
    LongFunction<List<ReplayTask.Member>> at =
        capacity -> List.of(new ReplayTask.Member(group, pool, capacity, true));
    requests.add(
        new ReplayTask.Request(
            at.apply(pool.capacityMilliGpus()), null, options.holds(), true, false));
    List<Long> capacities = options.capacities(pool, requireNonNull(sizes.get(pool.key())));
    for (long capacity : capacities) {
      policies.forEach(
          policy ->
              requests.add(
                  new ReplayTask.Request(
                      at.apply(capacity), policy, options.holds(), true, false)));
    }
    for (Holds holds :
        pool.timing() == Timing.OBSERVED
            ? unseen(capacities.contains(pool.capacityMilliGpus()))
            : List.<Holds>of()) {
      policies.forEach(
          policy ->
              requests.add(
                  new ReplayTask.Request(
                      at.apply(pool.capacityMilliGpus()), policy, holds, false, false)));
    }
  }

  /**
   * The pools that own nodes are scaled together. A preemptible one has no size of its own, and is
   * shown only at today's.
   */
  private void addLinked(String trace, PolicySpec policy, List<ReplayTask.Request> requests) {
    List<PoolRow> linked =
        pools.stream().filter(pool -> pool.trace().equals(trace) && links(pool, policy)).toList();
    if (linked.stream().noneMatch(this::isShown)) {
      return;
    }
    Set<List<Object>> seen = new HashSet<>();
    for (double scale :
        options.capacityScales().stream()
            .distinct()
            .sorted(Comparator.comparingDouble(scale -> Math.abs(scale - 1)))
            .toList()) {
      List<ReplayTask.Member> members = new ArrayList<>();
      for (PoolRow pool : linked) {
        boolean isGuest = site(pool).guests().contains(pool.pool());
        long capacity =
            isGuest
                ? pool.capacityMilliGpus()
                : options.capacity(pool, requireNonNull(sizes.get(pool.key())), scale);
        members.add(
            new ReplayTask.Member(
                pools.indexOf(pool),
                pool,
                capacity,
                isShown(pool)
                    && (!isGuest || scale == 1)
                    && seen.add(List.of(pool.key(), capacity))));
      }
      if (members.stream().anyMatch(ReplayTask.Member::isShown)) {
        requests.add(new ReplayTask.Request(members, policy, options.holds(), true, true));
      }
    }
    for (Holds holds : unseen(options.capacityScales().contains(1.0))) {
      requests.add(
          new ReplayTask.Request(
              linked.stream()
                  .map(
                      pool ->
                          new ReplayTask.Member(
                              pools.indexOf(pool), pool, pool.capacityMilliGpus(), isShown(pool)))
                  .toList(),
              policy,
              holds,
              false,
              true));
    }
  }

  /**
   * The comparison with the log is at the real capacity and both ways, so it may need replays that
   * nobody asked to see.
   */
  private List<Holds> unseen(boolean showsRealCapacity) {
    return Arrays.stream(Holds.values())
        .filter(holds -> holds != options.holds() || !showsRealCapacity)
        .toList();
  }

  private List<PolicySpec> policies() {
    return options.policies().stream()
        .distinct()
        .sorted(Comparator.comparing(PolicySpec::toString, Policies.ORDER))
        .toList();
  }

  private boolean isShown(PoolRow pool) {
    return pool.jobs() >= options.minJobs();
  }

  private boolean links(PoolRow pool, PolicySpec policy) {
    return site(pool).links(pool.pool(), policy, options.hardware());
  }

  private SiteModel site(PoolRow pool) {
    return requireNonNull(sites.get(pool.trace()));
  }
}

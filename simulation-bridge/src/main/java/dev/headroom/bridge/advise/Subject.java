package dev.headroom.bridge.advise;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.plan.PlannedPools;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.Flags;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one search is about: all pools of a site, or a pool by itself.
 *
 * @param name what {@code plan --pool} needs to find a pool by itself; null where it needs none
 * @param gaining the pool of a site whose jobs are to gain; null for all
 * @param isSite whether files state the settings that can be changed
 */
record Subject(
    List<PoolRow> pools,
    @Nullable String name,
    @Nullable String gaining,
    @Nullable PolicySpec policy,
    boolean isSite) {

  static List<Subject> all(Tables measured, SitePools site, AdviseOptions options)
      throws IOException {
    List<PoolRow> pools = measured.read(PoolRow.TABLE);
    PoolRow asked =
        options.pool() == null
            ? null
            : PoolRow.only(pools, options.pool(), "advise on with --pool");
    List<PoolRow> ofSite = pools.stream().filter(pool -> site.isAbout(pool.trace())).toList();
    PolicySpec policy = options.policy();
    boolean isSite =
        policy != null
            && site.site().ownPolicy().filter(policy.name()::equals).isPresent()
            && ofSite.stream().map(PoolRow::trace).distinct().count() == 1;
    List<Subject> subjects = new ArrayList<>();
    if (isSite) {
      subjects.add(
          new Subject(
              ofSite,
              ofSite.size() == 1 ? name(ofSite.get(0), pools) : null,
              asked == null ? null : asked.pool(),
              policy,
              true));
    }
    pools.stream()
        .filter(pool -> !isSite || !ofSite.contains(pool))
        .forEach(
            pool ->
                subjects.add(
                    new Subject(
                        List.of(pool),
                        name(pool, pools),
                        null,
                        policy == null || site.isForOtherTraces(policy.name(), pool.trace())
                            ? null
                            : policy,
                        false)));
    return subjects.stream()
        .filter(subject -> asked == null || subject.pools.contains(asked))
        .toList();
  }

  private static @Nullable String name(PoolRow pool, List<PoolRow> all) {
    return all.size() == 1 ? null : pool.nameAmong(all);
  }

  PoolKey key() {
    return new PoolKey(
        pools.get(0).trace(),
        gaining != null
            ? gaining
            : pools.size() > 1 ? PlannedPools.WHOLE_SITE : pools.get(0).pool());
  }

  /** A step as the options that give its figures in a plan. */
  String options(Step step) {
    return (name == null ? "" : Step.option(Flags.POOL, name) + " ") + step.options();
  }
}

package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.PoolHardware;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.ingest.slurm.SlurmScheduling;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The site of each scenario, by the changes that it makes to today's. */
public record ChangedSites(Map<List<SiteChange>, Site> all) {
  /**
   * A site as a task needs it.
   *
   * @param models by the trace
   * @param slurm the settings of the policy slurm; null where they are today's
   */
  record Sent(
      Map<String, SiteModel> models, PoolHardware hardware, @Nullable Map<String, String> slurm)
      implements Serializable {}

  /**
   * Needs no log, so that a change is refused before anything runs. Files go first, and settings
   * are made on them.
   */
  public static ChangedSites of(Site today, SiteReader reader, PlanOptions options)
      throws IOException {
    Map<List<SiteChange>, Site> all = new LinkedHashMap<>();
    for (Scenario scenario : options.scenarios()) {
      Site site = today;
      for (SiteChange change :
          all.containsKey(scenario.siteChanges())
              ? List.<SiteChange>of()
              : scenario.siteChanges()) {
        try {
          site = change.applyTo(site, reader);
        } catch (UserError e) {
          throw new UserError(
              change.option() + " " + Words.printable(change.value()) + ": " + e.getMessage(), e);
        }
      }
      all.putIfAbsent(scenario.siteChanges(), site);
    }
    return new ChangedSites(all);
  }

  Site today() {
    return requireNonNull(all.get(List.<SiteChange>of()));
  }

  SitePools pools(Tables measured, List<SiteChange> changes) throws IOException {
    return new SitePools(
        requireNonNull(all.get(changes)),
        measured.read(PoolRow.TABLE).stream().map(PoolRow::key).toList(),
        measured.read(PartitionRow.TABLE));
  }

  /**
   * For each site, the capacity of each pool that has listed nodes, or a quota that has changed.
   */
  Map<List<SiteChange>, Map<PoolKey, Long>> capacities(Tables measured) throws IOException {
    SitePools today = pools(measured, List.of());
    Map<List<SiteChange>, Map<PoolKey, Long>> capacities = new HashMap<>();
    for (List<SiteChange> changes : all.keySet()) {
      SitePools changed = pools(measured, changes);
      Map<PoolKey, Long> own = new HashMap<>();
      for (PoolKey pool : today.pools()) {
        if (!today.nodes(pool).isEmpty() && changed.nodes(pool).isEmpty()) {
          throw new UserError(
              "After the change, the pool "
                  + Words.quote(pool.pool())
                  + " has no nodes, and its jobs could never start.");
        }
        QuotaHolder before = today.site().rules().queues().queues().get(pool.pool());
        QuotaHolder after = changed.site().rules().queues().queues().get(pool.pool());
        if (before != null
            && after != null
            && before.nominal() != after.nominal()
            && after.nominal() > 0) {
          own.put(pool, after.nominal());
        } else if (!changed.nodes(pool).isEmpty()) {
          own.put(
              pool, changed.nodes(pool).stream().mapToLong(ListedNode::gpus).sum() * JobRow.MILLI);
        }
      }
      capacities.put(changes, own);
    }
    return capacities;
  }

  /** Refuses a change that the plan's way of replaying would not see. */
  void requireSeen(PlanOptions options, boolean isLinked) {
    for (Scenario scenario : options.scenarios()) {
      Site site = requireNonNull(all.get(scenario.siteChanges()));
      boolean isSlurm =
          scenario
              .policy(Objects.requireNonNullElse(options.policy(), PolicySpec.EASY))
              .has(PolicyType.Trait.RUNS_A_SITE);
      if (!isSlurm && !Objects.equals(site.scheduler().slurm(), today().scheduler().slurm())) {
        throw new UserError(
            "Slurm's settings change nothing unless the scheduler is slurm. Leave out --policy and"
                + " --try.");
      }
      if (!scenario.all(RequestTrim.class).isEmpty()
          && (!isLinked || site.rules().queues().hasAny())) {
        throw new UserError(
            "CPUs and memory count only where a Slurm site is replayed on its nodes, so --trim"
                + " takes its nodes and its slurm.conf beside the log.");
      }
      if (!isLinked && !site.rules().queues().equals(today().rules().queues())) {
        throw new UserError(
            "Kueue's queues count only where they are replayed together. That takes the policy"
                + " kueue, and no --try, --merge, --card or --pool-by.");
      }
      if (!isLinked && !site.rules().partitions().equals(today().rules().partitions())) {
        throw new UserError(
            "Partitions and preemption count only where the whole site is replayed. That takes its"
                + " nodes and its slurm.conf beside the log, and no --try, --merge, --card or"
                + " --spill-cost.");
      }
    }
  }

  /** Needs the tables of the waits stage. */
  Map<List<SiteChange>, Sent> toSend(Cluster cluster, Tables measured) throws IOException {
    SitePools today = pools(measured, List.of());
    Map<String, SiteModel> models = SiteModel.read(cluster, measured, today);
    Map<List<SiteChange>, Sent> sent = new HashMap<>();
    for (List<SiteChange> changes : all.keySet()) {
      SitePools pools = pools(measured, changes);
      Map<String, SiteModel> own = new HashMap<>();
      for (TraceRow trace : measured.read(TraceRow.TABLE)) {
        own.put(
            trace.trace(),
            requireNonNull(models.get(trace.trace())).changedTo(measured, trace, today, pools));
      }
      List<NodeRow> nodes =
          measured.read(PoolRow.TABLE).stream()
              .flatMap(
                  pool -> pools.rows(pool.key(), (long) Math.ceil(pool.capacityGpus())).stream())
              .toList();
      SlurmScheduling slurm = pools.site().scheduler().slurm();
      sent.put(
          changes,
          new Sent(
              own,
              pools.site().nodes().equals(today.site().nodes())
                  ? PoolHardware.read(measured)
                  : new PoolHardware(nodes),
              slurm == null || slurm.equals(today().scheduler().slurm())
                  ? null
                  : slurm.settings()));
    }
    return sent;
  }
}

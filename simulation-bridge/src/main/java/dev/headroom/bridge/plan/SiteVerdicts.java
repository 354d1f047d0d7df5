package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.place.PlaceOptions;
import dev.headroom.bridge.place.Verdict;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.SortedJobs;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The verdicts under a site's own scheduler. They come from the log's real arrivals: from the
 * recorded waits, and from one more job of each size that is put into the replay.
 *
 * @param pools those that get one
 * @param starving those of them in which a large job starved
 */
public record SiteVerdicts(
    List<PoolRow> pools,
    List<PoolKey> starving,
    Site site,
    PolicySpec policy,
    PlaceOptions options) {
  private static final int DRAWS = 2;

  /** Each pool replays the whole site. Past this, the verdicts rest on the recorded waits alone. */
  private static final long MOST_JOBS_IN_ALL_REPLAYS = 10_000_000;

  /**
   * None where the site's nodes or settings are not known, or the boundary is searched under its
   * scheduler. Needs the waits.
   */
  public static SiteVerdicts of(
      Tables tables, SitePools site, PolicySpec policy, PlaceOptions options) throws IOException {
    List<PoolRow> pools = new ArrayList<>();
    if ((site.site().scheduler().slurm() != null || site.site().rules().queues().hasAny())
        && options.policies().stream().noneMatch(placed -> placed.name().equals(policy.name()))) {
      for (PoolRow pool : tables.read(PoolRow.TABLE)) {
        SiteModel model = SiteModel.stated(tables, TraceRow.named(tables, pool.trace()), site);
        if (pool.jobs() >= options.minJobs()
            && model.links(pool.pool(), policy, options.hardware())
            && !model.guests().contains(pool.pool())) {
          pools.add(pool);
        }
      }
    }
    return new SiteVerdicts(
        pools,
        tables.read(WaitRow.TABLE).stream()
            .filter(
                row ->
                    row.by() == WaitRow.By.BAND
                        && row.group().equals(Band.LARGE.label())
                        && row.starvedJobs() > 0)
            .map(WaitRow::key)
            .toList(),
        site.site(),
        policy,
        options);
  }

  public List<VerdictRow> rows(Cluster cluster, Tables tables, Workspace work) throws IOException {
    ChangedSites today = new ChangedSites(Map.of(List.of(), site));
    Map<List<PoolRow>, SortedJobs> sorted = new HashMap<>();
    List<VerdictRow> rows = new ArrayList<>();
    for (PoolRow pool : pools) {
      if (pools.size() * pools.stream().mapToLong(PoolRow::jobs).sum() > MOST_JOBS_IN_ALL_REPLAYS) {
        rows.add(row(pool, List.of()));
        continue;
      }
      PlanOptions asked =
          new PlanOptions(
              pool.key().toString(),
              policy,
              List.of(),
              Estimates.LIMIT,
              0,
              AccountCaps.NONE,
              options.hardware(),
              null,
              true,
              options.maxSlowdown(),
              false,
              DRAWS,
              options.seed());
      PlannedPools planned = PlannedPools.of(tables, today, asked, false);
      if (!sorted.containsKey(planned.all())) {
        sorted.put(planned.all(), SortedJobs.withPending(cluster, tables, planned.all(), work));
      }
      PlanTasks tasks =
          new PlanTasks(
              cluster,
              new PlanInput(
                  planned,
                  asked,
                  requireNonNull(sorted.get(planned.all())),
                  today.toSend(cluster, tables),
                  Map.of()));
      LogFacts facts = LogFacts.of(tasks);
      Calibration calibration = Calibration.of(tasks, facts).get(0);
      rows.add(
          row(
              pool,
              calibration.checks().supportsForecast()
                  ? WaitMap.of(
                      tasks,
                      facts,
                      List.of(
                          new Trial(
                              Scenario.TODAY, calibration.bases().get(0), planned.capacityToday())),
                      0)
                  : List.of()));
    }
    return rows;
  }

  /**
   * Takes the tries of one length by rising size; none where the replay is too far from the log to
   * be asked.
   */
  private VerdictRow row(PoolRow pool, List<WaitMapRow> tries) {
    Optional<WaitMapRow> safe =
        tries.stream()
            .takeWhile(cell -> cell.isSafe(options.maxSlowdown()))
            .reduce((smaller, larger) -> larger);
    // The largest job may lie between two sizes that were tried.
    boolean holdsLargest =
        tries.stream()
            .filter(cell -> cell.gpus() <= pool.maxJobGpus())
            .allMatch(cell -> cell.isSafe(options.maxSlowdown()));
    Verdict verdict =
        starving.contains(pool.key()) ? Verdict.PAST : holdsLargest ? Verdict.CLEAR : Verdict.NEAR;
    return new VerdictRow(
        pool.trace(),
        pool.pool(),
        policy.toString(),
        verdict,
        safe.map(WaitMapRow::gpus).orElse(null),
        verdict == Verdict.PAST
            ? VerdictRow.Urgency.NOW
            : verdict == Verdict.NEAR ? VerdictRow.Urgency.WHEN_BUSY : VerdictRow.Urgency.NO,
        safe.map(WaitMapRow::lengthS).orElse(null));
  }
}

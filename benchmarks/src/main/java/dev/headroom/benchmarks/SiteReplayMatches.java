package dev.headroom.benchmarks;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.JobTable;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteFiles;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.pipeline.PolicyFiles;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/**
 * Replays of whole Slurm sites under their own settings, by the CPU time of one thread of this
 * process.
 */
final class SiteReplayMatches {
  private SiteReplayMatches() {}

  /** Takes the folder of a site to time too, if there is one. */
  static List<Match> all(Product product, @Nullable Path site) throws Exception {
    Contender small =
        contender(product, "100 nodes, 100 users", SiteFolder.in(product.work(), 100, 100, 4));
    List<Match> matches = new ArrayList<>();
    if (site != null) {
      matches.add(
          new Match(
              "a replay of " + site.getFileName(),
              "at most 5 s",
              0,
              0,
              List.of(contender(product, "the whole site", site))));
    }
    matches.add(
        new Match(
            "a year's replay of a made-up site",
            "at most 3, and 60 s",
            0,
            0,
            List.of(
                small,
                contender(
                    product,
                    "100 nodes, 1,000 users",
                    SiteFolder.in(product.work(), 100, 1_000, 4)),
                contender(
                    product,
                    "1,000 nodes, 1,000 users",
                    SiteFolder.in(product.work(), 1_000, 1_000, 4)))));
    return matches;
  }

  /** Its answer is the share of the jobs that ran for their whole length. */
  private static Contender contender(Product product, String name, Path folder) throws Exception {
    product
        .contender("waits", 1, "", "waits " + Contender.quoted(folder), printed -> List.of())
        .run()
        .call();
    Site site =
        new SiteReader(Resource.GPU, warning -> {})
            .read(
                Site.UNKNOWN, Site.UNKNOWN, SiteFiles.among(List.of(folder.toString())), Set.of());
    PolicySpec policy =
        new PolicyFiles(List.of()).read(site.scheduler()).parse(PolicySpec.SLURM.name());
    SiteModel model;
    try (OutputFolder tables = OutputFolder.open(Location.of(product.out()))) {
      SitePools pools =
          new SitePools(
              site,
              tables.read(PoolRow.TABLE).stream().map(PoolRow::key).toList(),
              tables.read(PartitionRow.TABLE));
      // Only jobs without GPUs are read by Spark, and these logs have none.
      Cluster none =
          new Cluster(
              () -> {
                throw new IllegalStateException("The log has jobs without GPUs");
              },
              SparkConf::new);
      model = SiteModel.read(none, tables, pools).values().iterator().next();
    }
    JobTable jobs =
        JobTable.of(
            product.read(JobRow.TABLE).stream()
                .filter(job -> job.outcome() == JobRow.Outcome.RAN)
                .map(job -> ReplayJob.of(job).withoutLostRuns())
                .sorted(ReplayJob.ARRIVAL_ORDER)
                .toList());
    ReplayedSite nodes = ReplayedSite.onNodes(model, model.linked(), Map.of(), true);
    return Contender.inProcess(
        name,
        jobs.size(),
        () -> {
          Replay replay =
              new Replay(
                  jobs,
                  new Replay.Setup(
                          nodes.capacity(),
                          nodes.hardware(HardwareRules.USUAL),
                          AccountCaps.NONE,
                          Estimates.LIMIT,
                          0)
                      .at(nodes));
          Schedule schedule = replay.run(policy);
          return List.of(
              (double)
                      jobs.indexes()
                          .filter(
                              job ->
                                  schedule.end(job) - schedule.firstStart(job) >= replay.work(job))
                          .count()
                  / jobs.size());
        });
  }
}

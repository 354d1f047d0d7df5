package dev.headroom.benchmarks;

import dev.headroom.bridge.advise.AdvisedChangeRow;
import dev.headroom.bridge.advise.Check;
import dev.headroom.bridge.advise.Goal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * A fault that is put into a made-up site, with the goal that it harms and the advice that mends
 * it.
 */
enum PlantedFault {
  TIGHT_LIMIT(Goal.ALL, "MaxTRESPerUser"),
  SHORT_WINDOW(Goal.LARGE, "bf_window"),
  QUOTA_IN_THE_WRONG_QUEUE(Goal.ALL, "busy.gpu.nominalQuota"),
  TOO_FEW_NODES(Goal.ALL, "--add-nodes"),
  NONE_UNDER_SLURM(Goal.ALL, ""),
  NONE_UNDER_KUEUE(Goal.ALL, "");

  private static final int JOBS = 3_000;
  private static final int USERS = 20;
  private static final long HOUR = 3_600;

  private final Goal goal;
  private final String remedy;

  PlantedFault(Goal goal, String remedy) {
    this.goal = goal;
    this.remedy = remedy;
  }

  boolean isFault() {
    return !remedy.isEmpty();
  }

  /**
   * Only too few nodes are mended by buying. A cohort brings the idle quota to the queue that needs
   * it, too.
   */
  boolean isMendedBy(AdvisedChangeRow advice) {
    return advice.goal() == goal
        && advice.rank() == 1
        && advice.check() != Check.NOT_CONFIRMED
        && (advice.addedGpus() > 0) == (this == TOO_FEW_NODES)
        && (advice.change().contains(remedy)
            || (this == QUOTA_IN_THE_WRONG_QUEUE && advice.change().contains("busy.cohortName")));
  }

  Goal goal() {
    return goal;
  }

  /** Writes a site's files into an empty folder. */
  void write(Path folder, long seed) throws IOException {
    switch (this) {
      case TIGHT_LIMIT -> slurm(folder, seed, 16, 0.4, 16, 72);
      case SHORT_WINDOW -> slurm(folder, seed, 8, 0.7, 0, 1);
      case TOO_FEW_NODES -> slurm(folder, seed, 8, 0.8, 0, 72);
      case NONE_UNDER_SLURM -> slurm(folder, seed, 16, 0.25, 0, 72);
      case QUOTA_IN_THE_WRONG_QUEUE ->
          kueue(folder, Map.of("busy", site(seed, 8, 0.75), "calm", site(-seed, 16, 0.15)));
      case NONE_UNDER_KUEUE ->
          kueue(folder, Map.of("busy", site(seed, 16, 0.25), "calm", site(-seed, 16, 0.2)));
    }
  }

  private static MadeUpSite site(long seed, int nodes, double load) {
    // Both queues then have jobs for about as long.
    return new MadeUpSite(
        seed, nodes, USERS, (int) (JOBS * nodes * load / 8), load, true, Map.of(), List.of());
  }

  /** None strands GPUs, which would be a second fault. */
  private static List<MadeUpSite.Job> jobs(MadeUpSite site) {
    List<MadeUpSite.Job> jobs = site.submissions();
    for (MadeUpSite.Job job : jobs) {
      job.cpus = 1;
      job.gigabytes = 1;
      job.onHalf = false;
    }
    return jobs;
  }

  /** Takes 0 for no limit. */
  private void slurm(
      Path folder, long seed, int nodes, double load, int gpusAUser, long windowHours)
      throws IOException {
    List<MadeUpSite.Job> jobs =
        jobs(new MadeUpSite(seed, nodes, USERS, JOBS, load, true, Map.of(), List.of()));
    if (this == SHORT_WINDOW) {
      steadyWithLargeJobs(jobs, new SplittableRandom(seed));
    }
    SiteFolder.writeLog(
        folder.resolve("sacct.txt"),
        new ReservingScheduler(
                nodes,
                MadeUpSite.NODE_GPUS,
                gpusAUser == 0 ? Integer.MAX_VALUE : gpusAUser,
                windowHours * HOUR)
            .run(jobs),
        1);
    Files.write(
        folder.resolve("slurm.conf"),
        List.of(
            "ClusterName=made-up",
            "AccountingStorageEnforce=limits",
            "AccountingStorageType=accounting_storage/slurmdbd",
            "PriorityType=priority/multifactor",
            "PriorityWeightAge=1000",
            "SchedulerParameters=bf_window=" + 60 * windowHours,
            SiteFolder.layout(nodes)));
    Files.write(
        folder.resolve("qos.txt"),
        List.of("Name|MaxTRESPU", "normal|" + (gpusAUser == 0 ? "" : "gres/gpu=" + gpusAUser)));
  }

  /**
   * A short window is a fault where jobs have to wait for half of the nodes, and the pool does not
   * empty by itself between bursts.
   */
  private static void steadyWithLargeJobs(List<MadeUpSite.Job> jobs, SplittableRandom random) {
    long end = jobs.get(jobs.size() - 1).submit;
    for (MadeUpSite.Job job : jobs) {
      job.submit = random.nextLong(end);
      if (job.nodeCount() > 1) {
        job.gpus *= 2;
        job.duration = 1 + job.duration / 2;
      }
    }
    jobs.sort(Comparator.comparingLong(job -> job.submit));
  }

  private static void kueue(Path folder, Map<String, MadeUpSite> queues) throws IOException {
    List<String> objects = new ArrayList<>();
    List<String> workloads = new ArrayList<>();
    new TreeMap<>(queues)
        .forEach(
            (queue, site) -> {
              objects.add(
                  String.format(
                      Locale.ROOT,
                      """
                      {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "ClusterQueue", "metadata": {"name": "%s"}, "spec": {"resourceGroups":
                       [{"flavors": [{"name": "gpu", "resources": [{"name": "nvidia.com/gpu", "nominalQuota": %d}]}]}]}}\
                      """,
                      queue,
                      site.nodes() * MadeUpSite.NODE_GPUS));
              new ReservingScheduler(1, site.nodes() * MadeUpSite.NODE_GPUS, Integer.MAX_VALUE, -1)
                  .run(jobs(site))
                  .forEach(
                      job ->
                          workloads.add(
                              String.format(
                                  Locale.ROOT,
                                  """
                                  {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "Workload", "metadata": {"name": "job-%d", "namespace": "%s", "creationTimestamp": "%sZ"},
                                   "spec": {"queueName": "main", "podSets": [{"name": "main", "count": 1, "template": {"spec": {"containers": [{"resources": {"limits": {"nvidia.com/gpu": %d}}}]}}}]},
                                   "status": {"admission": {"clusterQueue": "%2$s", "podSetAssignments": [{"name": "main", "flavors": {"nvidia.com/gpu": "gpu"}}]}, "conditions": [
                                   {"type": "QuotaReserved", "status": "True", "lastTransitionTime": "%5$sZ"}, {"type": "Admitted", "status": "True", "lastTransitionTime": "%5$sZ"},
                                   {"type": "Finished", "status": "True", "lastTransitionTime": "%6$sZ"}]}}\
                                  """,
                                  workloads.size(),
                                  queue,
                                  SiteFolder.time(job.submit),
                                  job.gpus,
                                  SiteFolder.time(job.start),
                                  SiteFolder.time(job.start + job.duration))));
            });
    Files.write(folder.resolve("queues.json"), objects);
    Files.write(folder.resolve("workloads.json"), workloads);
  }
}

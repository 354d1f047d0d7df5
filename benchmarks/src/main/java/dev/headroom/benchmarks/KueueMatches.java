package dev.headroom.benchmarks;

import dev.headroom.bridge.replay.AccountCaps;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.JobTable;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.QueueFiles;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A made-up Kueue site of 100 queues in ten cohorts under one root, with a watch of a million
 * Workloads.
 */
final class KueueMatches {

  private static final int QUEUES = 100;
  private static final int WORKLOADS = 1_000_000;
  private static final int GPUS_OF_A_FLAVOR = 32;
  private static final double LOAD = 0.85;
  private static final double MEAN_SECONDS = 7_200;
  private static final int[] SIZES = {1, 1, 1, 1, 2, 2, 4, 4, 8, 16};

  private KueueMatches() {}

  private static String queue(int number) {
    return String.format(
        Locale.ROOT,
        """
        {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "ClusterQueue", "metadata": {"name": "q%d"}, "spec": {"cohortName": "c%d", "queueingStrategy": "%s",
         "preemption": {"withinClusterQueue": "LowerPriority", "reclaimWithinCohort": "Any"}, "resourceGroups": [{"flavors": [
         {"name": "h100", "resources": [{"name": "nvidia.com/gpu", "nominalQuota": %4$d, "lendingLimit": 16}]},
         {"name": "a100", "resources": [{"name": "nvidia.com/gpu", "nominalQuota": %4$d, "borrowingLimit": 64}]}]}]}}
        {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "Cohort", "metadata": {"name": "c%2$d"}, "spec": {"parentName": "all"}}
        """,
        number,
        number / 10,
        number % 5 == 0 ? "StrictFIFO" : "BestEffortFIFO",
        GPUS_OF_A_FLAVOR);
  }

  /** It lacks its closing brace, so that a status can follow. */
  private static String workload(int job, int queue, Instant created, int priority, int gpus) {
    return String.format(
        Locale.ROOT,
        """
        {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "Workload", "metadata": {"name": "job-%d", "namespace": "team-%d", "creationTimestamp": "%s"},
         "spec": {"active": true, "queueName": "main", "priority": %d, "podSets": [{"name": "main", "count": 1, "template": {"spec": {"restartPolicy": "Never",
         "containers": [{"name": "train", "image": "train:1", "resources": {"limits": {"cpu": "8", "memory": "64Gi", "nvidia.com/gpu": "%d"}}}]}}}]}\
        """,
        job,
        queue,
        created,
        priority,
        gpus);
  }

  static List<Match> all(Product product) throws Exception {
    Path folder = write(product.work().resolve("kueue"));
    Contender reading =
        product.contender(
            "measure",
            WORKLOADS,
            "JAVA_OPTS=-Xmx1g",
            "measure " + Contender.quoted(folder),
            printed -> List.of());
    reading.run().call();
    return List.of(
        new Match(
            "a watch of "
                + Words.count(Files.size(folder.resolve("workloads.json")) >> 20)
                + " MiB in a 1 GB heap",
            "that it fits",
            0,
            0,
            List.of(reading)),
        new Match(
            "a million Workloads in 100 queues",
            "at most 30 s",
            0,
            0,
            List.of(replaying(product, folder))));
  }

  /** Its answer is the number of evictions. */
  private static Contender replaying(Product product, Path folder) throws IOException {
    KueueQueues queues = QueueFiles.read(List.of(folder.resolve("queues.json").toString()));
    JobTable jobs =
        JobTable.of(
            product.read(JobRow.TABLE).stream()
                .map(ReplayJob::of)
                .sorted(ReplayJob.ARRIVAL_ORDER)
                .toList());
    ReplayedSite site =
        ReplayedSite.inQueues(
            SiteModel.NONE, queues, Map.of(), List.copyOf(queues.queues().keySet()), true);
    return Contender.inProcess(
        "kueue",
        jobs.size(),
        () -> {
          Schedule schedule =
              new Replay(
                      jobs,
                      new Replay.Setup(
                              site.capacity(), Hardware.NONE, AccountCaps.NONE, Estimates.EXACT, 0)
                          .at(site))
                  .run(PolicySpec.KUEUE);
          return List.of((double) jobs.indexes().mapToLong(schedule::preemptions).sum());
        });
  }

  /**
   * Each queue is busiest on its own day of the week. The log has every job admitted at once, since
   * a replay does not go by that.
   */
  private static Path write(Path folder) throws IOException {
    Files.writeString(
        Files.createDirectories(folder).resolve("queues.json"),
        IntStream.range(0, QUEUES).mapToObj(KueueMatches::queue).collect(Collectors.joining()));
    SplittableRandom random = new SplittableRandom(1);
    double gap =
        MEAN_SECONDS
            * Arrays.stream(SIZES).average().orElseThrow()
            / (LOAD * QUEUES * 2 * GPUS_OF_A_FLAVOR);
    double now = Instant.parse("2025-01-01T00:00:00Z").getEpochSecond();
    try (Writer out = Files.newBufferedWriter(folder.resolve("workloads.json"))) {
      for (int job = 0; job < WORKLOADS; job++, now += gap * random.nextExponential()) {
        int queue = random.nextInt(QUEUES);
        while (random.nextDouble(2) > 1 + 0.8 * Math.sin(now / 604_800 * 2 * Math.PI + queue)) {
          queue = random.nextInt(QUEUES);
        }
        Instant start = Instant.ofEpochSecond((long) now);
        String pending =
            workload(
                job, queue, start, 10 * random.nextInt(3), SIZES[random.nextInt(SIZES.length)]);
        String admitted =
            pending
                + ", \"status\": {\"admission\": {\"clusterQueue\": \"q"
                + queue
                + "\", \"podSetAssignments\": [{\"name\": \"main\", \"flavors\":"
                + " {\"nvidia.com/gpu\": \"a100\"}}]}, \"conditions\": ["
                + condition("QuotaReserved", start)
                + ", "
                + condition("Admitted", start);
        out.write(
            pending
                + "}\n"
                + admitted
                + "]}}\n"
                + admitted
                + ", "
                + condition(
                    "Finished",
                    start.plusSeconds(1 + (long) (MEAN_SECONDS * random.nextExponential())))
                + "]}}\n");
      }
    }
    return folder;
  }

  private static String condition(String type, Instant time) {
    return "{\"type\": \""
        + type
        + "\", \"status\": \"True\", \"lastTransitionTime\": \""
        + time
        + "\"}";
  }
}

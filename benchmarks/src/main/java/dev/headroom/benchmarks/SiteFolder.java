package dev.headroom.benchmarks;

import dev.headroom.analysis.limits.InferredLimitRow;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a made-up site as Slurm prints it: two partitions that share nodes, a limit on users, and
 * a day of maintenance.
 */
final class SiteFolder {
  private static final LocalDateTime START = LocalDateTime.of(2025, 1, 1, 0, 0);
  private static final int GPUS_A_USER = 32;
  private static final MadeUpSite.Outage MAINTENANCE =
      new MadeUpSite.Outage(20 * 86_400, 21 * 86_400);

  private SiteFolder() {}

  /**
   * A site with so many nodes, as many users and a thousand times as many jobs, unless it is there.
   */
  static Path in(Path work, int nodes) throws IOException {
    return in(work, nodes, nodes, 1);
  }

  /**
   * The same with other users, and with jobs that are so many times as long. At 4, they take about
   * a year.
   */
  static Path in(Path work, int nodes, int users, int slowness) throws IOException {
    Path folder = work.resolve("site-" + nodes + "-" + users + "-" + slowness);
    if (Files.exists(folder)) {
      return folder;
    }
    Path draft = Files.createTempDirectory(work, "site");
    MadeUpSite.UserLimit limit = new MadeUpSite.UserLimit(InferredLimitRow.Kind.GPUS, GPUS_A_USER);
    writeLog(
        draft.resolve("sacct.txt"),
        new MadeUpSite(
                1,
                nodes,
                users,
                1_000 * nodes,
                0.75,
                true,
                IntStream.range(0, users)
                    .boxed()
                    .collect(Collectors.toMap(user -> user, user -> limit)),
                List.of(MAINTENANCE))
            .run(),
        slowness);
    String all = "n[0-" + (nodes - 1) + "]";
    Files.write(
        draft.resolve("slurm.conf"),
        List.of(
            "ClusterName=made-up",
            "AccountingStorageEnforce=limits",
            "AccountingStorageType=accounting_storage/slurmdbd",
            "PriorityType=priority/multifactor",
            "PriorityWeightAge=1000",
            "PriorityWeightFairshare=10000",
            "PriorityWeightJobSize=1000",
            layout(nodes)));
    Files.write(
        draft.resolve("qos.txt"), List.of("Name|MaxTRESPU", "normal|gres/gpu=" + GPUS_A_USER));
    Files.write(
        draft.resolve("reservations.txt"),
        List.of(
            "Name|TimeStart|TimeEnd|NodeName",
            String.join(
                "|",
                "maintenance",
                time(slowness * MAINTENANCE.from()),
                time(slowness * MAINTENANCE.to()),
                all)));
    return Files.move(draft, folder);
  }

  /** The lines of slurm.conf for the nodes and the partitions. */
  static String layout(int nodes) {
    return String.join(
        "\n",
        "NodeName=n[0-"
            + (nodes - 1)
            + "] CPUs="
            + MadeUpSite.NODE_CPUS
            + " RealMemory="
            + 1_024 * MadeUpSite.NODE_GIGABYTES
            + " Gres=gpu:"
            + MadeUpSite.NODE_GPUS,
        "PartitionName=all Nodes=ALL",
        "PartitionName=half Nodes=n[0-" + (nodes / 2 - 1) + "]");
  }

  static void writeLog(Path file, List<MadeUpSite.Job> jobs, int slowness) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(
          "JobID|Partition|Account|QOS|User|Submit|Eligible|Start|End|ElapsedRaw|TimelimitRaw|State|ReqTRES|AllocTRES|NodeList\n");
      int id = 1_000_000;
      for (MadeUpSite.Job job : jobs) {
        String tres =
            "cpu="
                + job.cpus * job.nodeCount()
                + ",gres/gpu="
                + job.gpus
                + ",mem="
                + 1_024 * job.gigabytes * job.nodeCount()
                + "M,node="
                + job.nodeCount();
        out.write(
            String.join(
                "|",
                String.valueOf(id++),
                job.onHalf ? "half" : "all",
                "a" + job.user % 50,
                "normal",
                "u" + job.user,
                time(slowness * job.submit),
                time(slowness * job.submit),
                time(slowness * job.start),
                time(slowness * (job.start + job.duration)),
                String.valueOf(slowness * job.duration),
                String.valueOf(slowness * job.limit / 60),
                "COMPLETED",
                tres,
                tres,
                Arrays.stream(job.nodes)
                    .mapToObj(node -> "n" + node)
                    .collect(Collectors.joining(",", "", "\n"))));
      }
    }
  }

  static String time(long seconds) {
    return START.plusSeconds(seconds).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
  }
}

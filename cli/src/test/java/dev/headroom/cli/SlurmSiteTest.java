package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.analysis.causes.IdleRow;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.bridge.place.NotPlacedReason;
import dev.headroom.bridge.place.VerdictRow;
import dev.headroom.bridge.place.View;
import dev.headroom.bridge.plan.PlanAccountRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ScheduleRow;
import dev.headroom.data.io.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder as Slurm prints it, with no options. Two nodes of 4 GPUs serve three partitions. */
class SlurmSiteTest {
  @TempDir Path temp;

  private Path site;
  private Path out;

  private static String time(int hour) {
    return LocalDateTime.of(2025, 1, 1, 0, 0)
        .plusHours(hour)
        .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME);
  }

  private static String job(
      int id,
      String partition,
      String user,
      String tres,
      String node,
      int submit,
      int start,
      int end) {
    return String.join(
        "|",
        "north",
        String.valueOf(id),
        partition,
        "lab",
        "normal",
        user,
        time(submit),
        time(start),
        time(end),
        "240",
        id == 7 ? "PREEMPTED" : "COMPLETED",
        tres,
        node);
  }

  @BeforeEach
  void writeSite() throws IOException {
    site = Files.createDirectory(temp.resolve("site"));
    out = temp.resolve("out");
    Files.write(
        site.resolve("a"),
        List.of(
            "Cluster|JobID|Partition|Account|QOS|User|Submit|Start|End|TimelimitRaw|State|AllocTRES|NodeList",
            job(1, "gpu", "ann", "cpu=1,gres/gpu=4", "g1", 0, 0, 4),
            job(2, "long", "ann", "cpu=1,gres/gpu=1", "g1", 0, 4, 5),
            job(3, "cpu", "cy", "cpu=8", "g1", 6, 6, 8),
            job(4, "long", "<b>bo", "cpu=1,gres/gpu=1", "g1", 6, 8, 9),
            job(5, "gpu", "cy", "cpu=1,gres/gpu=2", "g2", 9, 14, 16),
            job(7, "spare", "di", "cpu=1,gres/gpu=4", "g2", 0, 0, 3)));
    Files.writeString(
        site.resolve("b"),
        """
        ClusterName=north
        AccountingStorageEnforce=limits
        PreemptType=preempt/partition_prio
        NodeName=g[1-2] CPUs=8 Gres=gpu:4
        PartitionName=DEFAULT PriorityTier=2
        PartitionName=gpu Nodes=ALL
        PartitionName=long Nodes=g1
        PartitionName=cpu Nodes=ALL
        PartitionName=spare Nodes=ALL PriorityTier=1 PreemptMode=CANCEL
        """);
    Files.writeString(site.resolve("c"), "Name|MaxTRESPU\nnormal|gres/gpu=4\n");
    Files.writeString(
        site.resolve("d"),
        "Name|TRES|TimeStart|TimeEnd\nupgrade|cpu=16|" + time(12) + "|" + time(14) + "\n");
  }

  private static List<String> causes(Cli run) throws IOException {
    return run.rows(WaitCauseRow.TABLE).stream()
        .filter(row -> row.group().equals(Band.ALL))
        .map(row -> row.cause() + " " + row.subject() + " " + row.waitS() / 3_600)
        .toList();
  }

  @Test
  void theFolderGivesItsPoolsCausesAndIdleGpus() throws IOException {
    Cli run = Cli.ok(out, "run", site);
    assertThat(run.err()).doesNotContain("Warning");
    assertThat(causes(run))
        .containsExactly(
            "DOWNTIME reservation upgrade on 2025-01-01 5.0",
            "LIMIT QOS normal: 4 GPUs for each user 4.0",
            "STRANDED CPUs 2.0");
    assertThat(run.rows(IdleRow.TABLE))
        .filteredOn(row -> row.pool().equals("gpu+long") && row.gpuHours() > 0)
        .extracting(row -> row.state() + " " + row.gpuHours())
        .containsExactly(
            "USED 22.0",
            "PREEMPTIBLE 12.0",
            "DOWN 16.0",
            "STRANDED 2.0",
            "DOWNTIME 6.0",
            "LIMIT 1.0",
            "NO_DEMAND 69.0");
    assertThat(run.placement("spare", View.BUSY).reason()).isEqualTo(NotPlacedReason.PREEMPTIBLE);
    assertThat(run.prose())
        .contains(
            "Read with the site's nodes, QOS limits, reservations, partitions and settings. Its"
                + " account limits would help most",
            "Why jobs waited in gpu+long",
            "36% at the limit of 4 GPUs for each user (QOS normal)");
    assertThat(run.file("report.html"))
        .contains("What the GPUs of gpu+long were doing")
        .doesNotContain("<b>bo");
  }

  @Test
  void theSitesSchedulerReplaysAllPoolsAndAnswersAChangeToALimit() throws IOException {
    Cli plan = Cli.ok(out, "plan --seeds 1 --set qos.normal.MaxTRESPerUser=gres/gpu=8", site);

    assertThat(plan.rows(PlanRow.TABLE))
        .filteredOn(
            row ->
                row.band() == JobGroup.ALL
                    && row.holds() == Holds.KEEP
                    && row.scenario().equals("today"))
        .extracting(PlanRow::pool, PlanRow::policy, PlanRow::jobs, row -> row.meanDelayS() / 3_600)
        .containsExactly(
            tuple("*", "slurm", 5L, 11.0 / 5),
            tuple("gpu+long", "slurm", 4L, 11.0 / 4),
            tuple("spare", "slurm", 1L, 0.0));
    assertThat(plan.rows(PlanAccountRow.TABLE))
        .extracting(PlanAccountRow::pool, PlanAccountRow::account)
        .containsExactly(tuple("*", "lab"), tuple("gpu+long", "lab"), tuple("spare", "lab"));
    Map<String, String> before = Cli.digests(out);
    assertThat(
            Cli.run(out, Cli.words("plan --set qos.normal.MaxTRESPerUser=gres/gpu=2"))
                .expect(2)
                .err())
        .contains("2 jobs of the log would pass this limit alone");
    assertThat(Cli.run(out, Cli.words("plan --set partition.lng.PriorityTier=3")).expect(2).err())
        .contains("--set partition.lng.PriorityTier=3: There is no partition 'lng'");
    assertThat(Cli.digests(out)).isEqualTo(before);
  }

  @Tag("walkthrough")
  @Test
  void theReplayHasTheLimitTheReservationAndThePreemptionUnlessHoldsAreDropped()
      throws IOException {
    String replay = "replay --min-jobs 1 --capacity-scale 1 --policy slurm";
    assertThat(starts(Cli.ok(out, replay, site)))
        .containsEntry("2", 4.0)
        .containsEntry("4", 8.0)
        .containsEntry("5", 14.0);
    assertThat(starts(Cli.ok(out, replay + " --holds drop"))).containsEntry("5", 9.0);
    assertThat(Cli.ok(out, "plan --seeds 1 --pool long --add-nodes 1xgpu --target mean=3h").prose())
        .contains("With 1 more gpu node");
    assertThat(Cli.ok(out, "explain --pool gpu --min-jobs 1").prose())
        .contains("In pool gpu+long, slurm");
    assertThat(Cli.ok(out, "place --min-jobs 1 --seeds 2").rows(VerdictRow.TABLE))
        .filteredOn(row -> row.policy().equals("slurm"))
        .extracting(VerdictRow::pool)
        .containsExactly("gpu+long");
  }

  /** By the job, in hours. */
  private static Map<String, Double> starts(Cli replay) throws IOException {
    List<ScheduleRow> rows = replay.rows(ScheduleRow.TABLE);
    return rows.stream()
        .collect(
            Collectors.toMap(
                ScheduleRow::jobId, row -> (row.startS() - rows.get(0).submitS()) / 3_600));
  }

  @Tag("walkthrough")
  @Test
  void theSiteIsRememberedReadAgainAndTakenBack() throws IOException {
    Cli.ok(out, "waits", site);
    assertThat(causes(Cli.ok(out, "waits --forget downtime"))).contains("UNEXPLAINED null 5.0");
    Files.writeString(site.resolve("c"), "Name|MaxTRESPU\nnormal|gres/gpu=3\n");
    Cli passed = Cli.ok(out, "waits");
    assertThat(passed.err()).contains("Reusing ingest");
    assertThat(passed.prose())
        .contains("the log shows these passed: QOS normal: 3 GPUs for each user");
    assertThat(causes(passed))
        .noneMatch(cause -> cause.startsWith("LIMIT") || cause.startsWith("DOWNTIME"));

    Map<String, String> before = Cli.digests(out);
    Files.writeString(site.resolve("c"), "Name|MaxTRESPU\nnormal|gres/gpu\n");
    assertThat(Cli.run(out, "waits", site).expect(2).err()).contains("site/c, line 2");
    assertThat(Cli.digests(out)).isEqualTo(before);

    Files.delete(site.resolve("c"));
    assertThat(causes(Cli.ok(out, "waits", site))).anyMatch(cause -> cause.startsWith("DOWNTIME"));
    Location.of(site).deleteTree();
    assertThat(causes(Cli.ok(out, "waits --max-wait 1h"))).contains("STRANDED CPUs 2.0");
    assertThat(Cli.ok(out, "plan --pool long --growth 1.2 --seeds 1").prose()).contains("gpu+long");
  }

  @Tag("walkthrough")
  @Test
  void poolingByPartitionKeepsTheOldPoolsAndStillSeesTheSharedNodes() throws IOException {
    Cli run = Cli.ok(out, "waits --pool-by partition", site);
    assertThat(run.rows(PoolRow.TABLE))
        .extracting(PoolRow::pool)
        .containsExactly("gpu", "long", "spare");
    assertThat(causes(run)).contains("STRANDED CPUs 2.0");
  }

  @Test
  void aFolderWithoutALogIsRefused() throws IOException {
    Files.delete(site.resolve("a"));
    assertThat(Cli.run(out, "run", site).expect(2).err()).contains("holds no log of its jobs");
  }
}

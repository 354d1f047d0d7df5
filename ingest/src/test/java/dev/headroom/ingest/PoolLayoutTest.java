package dev.headroom.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.headroom.ingest.record.PoolBy;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteFiles;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.ingest.site.SiteWarnings;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.OtherRunRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.PreemptionRow;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolLayoutTest {
  private static final String NODES = "NodeName=n[1-3] Gres=gpu:4\nNodeName=c1\n";

  @TempDir Path temp;

  /**
   * Each run is PARTITION:NODE, then a QOS if it is not the usual one, and ! if it was preempted.
   */
  private Ingested ingest(String runs, String conf, PoolBy poolBy) throws IOException {
    StringBuilder log =
        new StringBuilder("JobID|Partition|QOS|Start|End|State|AllocTRES|NodeList\n");
    for (String run : runs.split(" ")) {
      String[] parts = (run.replace("!", "") + ":normal").split(":");
      log.append(
          String.join(
              "|",
              String.valueOf(log.length()),
              parts[0],
              parts[2],
              "2025-01-01T00:00:00",
              "2025-01-01T02:00:00",
              run.endsWith("!") ? "PREEMPTED" : "COMPLETED",
              parts[0].equals("cpu") ? "cpu=2,mem=1G" : "gres/gpu=1",
              parts[1] + "\n"));
    }
    Path folder = Files.createDirectory(temp.resolve("site"));
    if (conf != null) {
      Files.writeString(
          folder.resolve("slurm.conf"),
          "ClusterName=c\n" + NODES + conf.replace("P=", "\nPartitionName=").replace("; ", "\n"));
      Files.writeString(
          folder.resolve("qos.txt"),
          "Name|Preempt|PreemptMode\nnormal|low|cluster\nlow||requeue\n");
    }
    Site site =
        new SiteReader(Resource.GPU, warning -> {})
            .read(
                Site.UNKNOWN, Site.UNKNOWN, SiteFiles.among(List.of(folder.toString())), Set.of());
    return Ingested.with()
        .set(options -> options.site = site)
        .set(options -> options.poolBy = poolBy)
        .read(Ingested.save(temp, "sacct.txt", log.toString()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          b:n1 a:n1 c:n2        |                                                   | a+b c
          a:n1 b:n1 b:n2 c:n2   |                                                   | a+b+c
          a:n1 cpu:n1           |                                                   | a
          a:n1 s:n1! s:n2 b:n2  |                                                   | a b s*
          a:n1! b:n1 a:n1:low   |                                                   | a+b
          a:n1 b:n2             | P=a Nodes=n[1-2] P=b Nodes=n2 P=idle Nodes=ALL    | a+b
          a:n1 b:n2             | P=a Nodes=n1,c1 P=b Nodes=n2,c1                   | a b
          a:n1 s:n1             | PreemptType=preempt/partition_prio; PreemptMode=CANCEL P=a Nodes=n1 PriorityTier=2 P=s Nodes=n1 | a s*
          a:n1 s:n1             | PreemptType=preempt/partition_prio; PreemptMode=SUSPEND P=a Nodes=n1 PriorityTier=2 P=s Nodes=n1 | a+s
          a:n1 s:n1!            | P=a Nodes=n1 PriorityTier=2 P=s Nodes=n1          | a+s
          a:n1 s:n1:low         | PreemptType=preempt/qos P=a Nodes=n1 P=s Nodes=n1 | a s*
          a:n1 s:n1:low s:n1    | PreemptType=preempt/qos P=a Nodes=n1 P=s Nodes=n1 | a+s
          """)
  void partitionsThatShareGpusAreOnePoolUnlessOneIsPreemptible(
      String runs, String conf, String pools) throws IOException {
    assertThat(
            ingest(runs, conf, null).partitions().stream()
                .map(row -> row.pool() + (row.preemptible() ? "*" : ""))
                .distinct())
        .containsExactly(pools.split(" "));
  }

  @Test
  void poolingByPartitionKeepsThemApartAndSaysWhatThatHides() throws IOException {
    Ingested ingested = ingest("a:n1 b:n1", null, PoolBy.PARTITION);
    assertThat(ingested.jobs()).extracting(JobRow::pool).containsExactly("a", "b");
    assertThat(ingested.warnings())
        .anyMatch(warning -> warning.startsWith("a: It shares nodes with b"));
  }

  @ParameterizedTest
  @CsvSource({"a=8, 8000", "a+b=6, 6000", "b=4,"})
  void onlyAPartitionWithAllOfThePoolsNodesStatesItsCapacity(String typed, Long expected)
      throws IOException {
    PoolKey pool = new PoolKey("sacct", "a+b");
    SitePools site =
        new SitePools(
            new Site(Site.Capacities.of(List.of(typed)), Site.Nodes.NONE, Site.Scheduler.UNKNOWN),
            List.of(pool),
            ingest("a:n1 a:n2 b:n1", null, null).partitions());
    assertThat(pool.lookUp(site.capacities())).isEqualTo(Optional.ofNullable(expected));
    assertThat(new SiteWarnings(site).all()).hasSize(expected == null ? 1 : 0);
  }

  @Test
  void runsWithoutGpusAreKeptAndThoseThatWereCutShortAreCounted() throws IOException {
    Ingested ingested = ingest("a:n1 cpu:n1 s:n1! s:n1!", null, null);
    assertThat(ingested.otherRuns())
        .extracting(OtherRunRow::nodeList, OtherRunRow::cpus, OtherRunRow::memoryMb)
        .containsExactly(tuple("n1", 2L, 1_024L));
    assertThat(ingested.traces().get(0).preemptions())
        .containsExactly(new PreemptionRow("sacct", "s", "preempted", 2, 4));
  }
}

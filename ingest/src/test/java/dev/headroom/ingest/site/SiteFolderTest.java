package dev.headroom.ingest.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Downtime;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.Partition;
import dev.headroom.ingest.rules.Window;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that lie beside a log, under names that say nothing. */
class SiteFolderTest {
  private static final String CONF =
      """
      ClusterName=north
      AccountingStorageEnforce=limits
      PreemptType=preempt/partition_prio
      PreemptMode=REQUEUE
      NodeName=g[1-2] CPUs=8 RealMemory=1000 MemSpecLimit=100 Gres=gpu:4
      NodeName=c1 CPUs=16
      PartitionName=gpu Nodes=g[1-2] PriorityTier=2
      """;

  @TempDir Path temp;

  private final List<String> warnings = new ArrayList<>();

  private Site read(Site stated, Site stored, Set<SitePart> forgotten, String... texts)
      throws IOException {
    for (String text : texts) {
      Files.writeString(temp.resolve("file" + Integer.toHexString(text.hashCode())), text);
    }
    return new SiteReader(Resource.GPU, warnings::add)
        .read(stated, stored, SiteFiles.among(List.of(temp.toString())), forgotten);
  }

  private Site read(String... texts) throws IOException {
    return read(Site.UNKNOWN, Site.UNKNOWN, Set.of(), texts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          Name|Priority|MaxTRESPU                                  > [QOS]
          Name;MaxTRESPerUser                                      > [QOS]
          Cluster|Account|User|Partition|Share|GrpTRES|            > [ASSOCIATIONS]
          Cluster|NodeName|TimeStart|TimeEnd|State|Reason|User     > [EVENTS]
          Cluster|Name|TRES|TimeStart|TimeEnd|UnusedWall           > [RESERVATIONS]
          NodeName=g1 CPUAlloc=0 CPUTot=8 Gres=gpu:4               > [NODES]
          PartitionName=gpu Nodes=g1 TotalCPUs=8                   > [PARTITIONS]
          PartitionName=gpu Nodes=g1                               > [SLURM_CONF]
          Configuration data as of 2025-01-01T00:00:00             > [SETTINGS]
          NODELIST PARTITION GRES CPUS                             > [NODE_SUMMARY]
          NodeName=g1 Name=gpu File=/dev/nvidia0                   > []
          Account|User|RawShares|GrpTRESMins                       > []
          JobID|Account|User|Start|End|AllocTRES                   > []
          name,user,gpus,time_start,time_end                       > []
          name,gpus,start_time,end_time,preempt                    > []
          """)
  void aFileIsToldByItsContent(String line, String kinds) throws IOException {
    Files.writeString(temp.resolve("file"), line + "\n");
    assertThat(
            SiteFiles.among(List.of(temp.toString())).all().stream().map(SiteFile::kind).toList())
        .hasToString(kinds);
  }

  @Test
  void everyPartIsReadAndScontrolWinsOverTheConfiguration() throws IOException {
    Site site =
        read(
            CONF,
            "PartitionName=gpu\n"
                + "   AllocNodes=ALL QoS=small\n"
                + "   Nodes=g1\n"
                + "   PriorityJobFactor=1 PriorityTier=7\n"
                + "   OverTimeLimit=NONE PreemptMode=OFF\n"
                + "   State=UP TotalCPUs=8\n",
            "Name|GrpTRESMins|MaxTRESPU|MaxJobsPA|GrpTRESRunMins\n"
                + "small|cpu=9|gres/gpu:a100=2,mem=1.50T,billing=4|3|gres/gpu=600\n",
            "Cluster|Account|User|GrpJobs\nnorth|bio|ann|5\nsouth|bio|ann|6\n",
            "NodeName|TimeStart|TimeEnd|State|Reason\n"
                + "|1970-01-01T00:00:01|Unknown||registered\n"
                + "g1|1970-01-01T00:00:02|Unknown|DRAIN*|a \"fan|b\n"
                + "g2|1970-01-01T00:00:03|Unknown|IDLE~|asleep\n",
            "Name|TRES|TimeStart|TimeEnd\n"
                + "r|cpu=32|1970-01-01T00:00:04|1970-01-01T00:00:05\n"
                + "l|license/x=1|1970-01-01T00:00:04|1970-01-01T00:00:05\n",
            "Collector=headroom-collect\n"
                + "Zone=UTC\n"
                + "To=1970-01-03T00:00:00\n"
                + "Days=1\n"
                + "Note=\"sacctmgr gave no x.txt.\"\n");
    assertThat(site.nodes().listed())
        .containsExactly(
            new ListedNode("g1", List.of("gpu"), 4, "", null, 8, 900, 1),
            new ListedNode("g2", List.of(), 4, "", null, 8, 900, 1));
    assertThat(site.rules().partitions().all())
        .containsExactly(
            new Partition("gpu", List.of("g1"), 7, "OFF", "small", 1, Partition.Billing.BY_CPUS));
    assertThat(site.rules().limits().qos().get(0).limits())
        .extracting(Limit::describe)
        .containsExactly(
            "2 a100 GPUs for each user",
            "1,536 GB of memory for each user",
            "3 running jobs for each account",
            "10 GPU hours booked");
    assertThat(site.rules().limitsOf("sacct").associations())
        .extracting(Association::cluster)
        .containsExactly("north");
    assertThat(site.rules().downtime())
        .containsExactly(
            new Downtime("", "", List.of("g1"), 0, 2_000, Long.MAX_VALUE),
            new Downtime("", "r", List.of(), 32, 4_000, 5_000));
    assertThat(site.rules().window())
        .isEqualTo(new Window(86_400_000, 172_800_000, ZoneId.of("UTC")));
    assertThat(warnings)
        .containsExactly(
            "headroom-collect noted: sacctmgr gave no x.txt.",
            "These limits are not modelled, so waiting for them reads as another cause:"
                + " GrpTRESMins, those on billing.");
  }

  @Test
  void limitsThatSlurmDoesNotEnforceHoldNoJob() throws IOException {
    assertThat(
            read(CONF.replace("=limits", "=associations"), "Name|MaxJobsPU\nnormal|1\n")
                .rules()
                .limits()
                .isEmpty())
        .isTrue();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("AccountingStorageEnforce lacks 'limits'");
  }

  @Test
  void anOptionWinsOverAFileThatIsFoundAndAPartCanBeForgotten() throws IOException {
    Site sized =
        new Site(
            Site.Capacities.NONE,
            new Site.Nodes(null, List.of(), Map.of("", 2), Map.of()),
            Site.Scheduler.UNKNOWN);
    Site first = read(sized, Site.UNKNOWN, Set.of(), CONF, "Name|MaxJobsPU\nnormal|1\n");
    assertThat(first.parts())
        .containsExactly(
            SitePart.NODE_SIZE, SitePart.SLURM_CONF, SitePart.PARTITIONS, SitePart.LIMITS);
    assertThat(read(Site.UNKNOWN, first, Set.of(SitePart.LIMITS)).parts())
        .containsExactly(SitePart.NODE_SIZE, SitePart.SLURM_CONF, SitePart.PARTITIONS);
  }

  @Test
  void aFileThatTheConfigurationIncludesIsPartOfIt() throws IOException {
    Files.writeString(temp.resolve("parts.conf"), "PartitionName=long Nodes=g1\n");
    assertThat(read(CONF + "Include parts.conf\n").nodes().listed().get(0).pools())
        .containsExactly("gpu", "long");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          Name|MaxTRESPU/a|cpu=1/b|cpu=many                   > line 3: the limit 'many' is no whole number
          Name|Priority|MaxTRESPU/a|1                         > line 2: it has 2 cells where 3 belong
          Name   MaxTRESPU/-----  ------/normal cpu=1,+       > line 1: columns of fixed width
          Name|TimeStart|TimeEnd/r|soon|Unknown               > line 2: 'soon' is no date
          Name|TimeStart|TimeEnd|NodeName/r|2025-01-01T00:00:00|Unknown|g[1- > line 2: 'g[1-' is cut short
          Name|TimeStart|TimeEnd/r|45658.5|Unknown            > line 2: '45658.5' is no date
          Collector=headroom-collect/Zone=Mars                > line 2: Zone is 'Mars'
          """)
  void aFileThatCannotBeUnderstoodIsNamedWithItsLine(String text, String message) {
    assertThatThrownBy(() -> read(text.replace('/', '\n') + "\n"))
        .isInstanceOf(UserError.class)
        .hasMessageContainingAll(temp.toString(), message);
  }

  @Test
  void twoFilesThatMayContradictEachOtherAreRefused() {
    assertThatThrownBy(() -> read("Name|MaxJobsPU\nnormal|1\n", "Name|MaxJobsPU\nnormal|2\n"))
        .hasMessageContaining("the same part of a site, and differ");
  }
}

package dev.headroom.ingest.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.LimitBook;
import dev.headroom.ingest.rules.Partition;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteFiles;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteChangeTest {
  private static final String CONF =
      """
      ClusterName=north
      AccountingStorageType=accounting_storage/slurmdbd
      AccountingStorageEnforce=limits
      PriorityType=priority/multifactor
      PriorityMaxAge=2-0
      SchedulerParameters=bf_continue,bf_window=60
      NodeName=a[1-2] CPUs=8 Gres=gpu:a100:4
      NodeName=v1 CPUs=4 Gres=gpu:v100:2
      PartitionName=gpu Nodes=ALL MaxTime=60 TRESBillingWeights="CPU=1,Mem=0.25G,GRES/gpu=8"
      PartitionName=long Nodes=a1
      """;

  @TempDir Path temp;
  private final SiteReader reader = new SiteReader(Resource.GPU, warning -> {});
  private Site site;

  @BeforeEach
  void readSite() throws IOException {
    Path folder = Files.createDirectory(temp.resolve("site"));
    Files.writeString(folder.resolve("slurm.conf"), CONF);
    Files.writeString(
        folder.resolve("qos"), "Name|Priority|MaxTRESPU|MaxWall\nnormal|5|cpu=64,gres/gpu=4|\n");
    Files.writeString(
        folder.resolve("assoc"),
        "Account|User|Share|MaxJobs\nbio||3|2\nbio|ann|parent|2\nbio|bo|1|7\n");
    site =
        reader.read(
            Site.UNKNOWN, Site.UNKNOWN, SiteFiles.among(List.of(folder.toString())), Set.of());
  }

  private Site set(String setting) {
    String[] sides = setting.split("=", 2);
    return SiteSetting.apply(site, sides[0], sides[1]);
  }

  private Site with(String text) throws IOException {
    return EditedFile.apply(
        site, Files.writeString(temp.resolve("edited"), text).toString(), reader);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          bf_window=10080                      > {window=10080m}
          priorityweightage=2k                 > {window=60m, age=2048, max-age=2d}
          bf_interval=-1                       > {window=60m, backfill=false}
          PriorityWeightTRES=CPU=5,GRES/gpu=7  > {window=60m, cpus=5, gpus=7}
          SchedulerParameters=bf_max_job_test=9 > {depth=9}
          """)
  void aSettingOfTheSchedulerBecomesThePolicys(String setting, String expected) {
    assertThat(set(setting).scheduler().slurm().settings()).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          qos.normal.MaxTRESPerUser=gres/gpu=32 > [64 CPUs for each user, 32 GPUs for each user]
          qos.NORMAL.maxtrespu=cpu=-1           > [4 GPUs for each user]
          qos.normal.GrpJobs=3                  > [64 CPUs for each user, 4 GPUs for each user, 3 running jobs]
          """)
  void onlyTheLimitThatIsNamedChanges(String setting, String expected) {
    assertThat(
            set(setting).rules().limits().qos().get(0).limits().stream()
                .map(Limit::describe)
                .toList())
        .hasToString(expected);
  }

  @Test
  void anAccountsLimitReachesTheUsersThatInheritIt() {
    LimitBook book =
        new LimitBook(set("account.bio.MaxJobs=5").rules().limits(), Partitions.UNKNOWN);
    assertThat(
            Stream.of("ann", "bo").map(user -> book.of(user, "bio", "", "").get(0).limit().most()))
        .containsExactly(5L, 7L);
  }

  @Test
  void sharesPrioritiesAndBillingAreRead() {
    assertThat(site.rules().limits().associations())
        .extracting(Association::shares)
        .containsExactly(3L, Association.SHARES_OF_PARENT, 1L);
    assertThat(site.rules().limits().qos().get(0).priority()).isEqualTo(5);
    assertThat(set("partition.gpu.PriorityTier=3").rules().partitions().all().get(0))
        .isEqualTo(
            new Partition(
                "gpu", List.of(), 3, "", "", 1, new Partition.Billing(1, 0.25 / 1_024, 8)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
          PriorityWeightJobSzie=1                 > nearest that is known is 'PriorityWeightJobSize'
          PriorityFlags=NO_FAIR_TREE              > is unknown or not modelled
          qos.nromal.GrpJobs=1                    > no QOS 'nromal'. The nearest that is known is 'normal'
          qos.normal.MaxWall=60                   > 'MaxWall' is unknown or not modelled
          qos.normal.GrpTRES=billing=5            > Limits are modelled on cpu
          qos.normal.GrpJobs=many                 > 'many' is no whole number
          account.bi.GrpJobs=1                    > nearest that is known is 'bio'
          partition.lng.PriorityTier=1            > nearest that is known is 'long'
          partition.gpu.MaxTime=10                > --max-time
          partition.gpu.PreemptMode=SUSPEND       > only OFF, REQUEUE and CANCEL
          bf_window=99999                         > Slurm takes no bf_window=99999
          bf_interval=10                          > timers are not modelled
          SchedulerParameters=bf_max_job_user=5   > bf_max_job_user=5 is not modelled
          PriorityWeightAge=lots                  > must be a whole number
          """)
  void whatCannotBeTriedIsRefused(String setting, String message) {
    assertThatThrownBy(() -> set(setting))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Test
  void aWeightThatSlurmWouldIgnoreIsRefused() {
    site = set("PriorityType=priority/basic");
    assertThatThrownBy(() -> set("PriorityWeightAge=5"))
        .hasMessageContaining("ignores every weight");
  }

  @Test
  void newNodesAreLikeTheLastOfTheirType() {
    Site.Nodes nodes = MoreNodes.add(site, 2, "A100").nodes();
    assertThat(nodes.listed())
        .extracting(node -> MoreNodes.original(node.name()) + node.pools())
        .containsExactly("a1[gpu, long]", "a2[gpu]", "a2[gpu]", "a2[gpu]", "v1[gpu]");
    assertThat(nodes).returns(36L, Site.Nodes::allCpus).returns(5L, Site.Nodes::allNodes);
    assertThatThrownBy(() -> MoreNodes.add(site, 1, "h100"))
        .hasMessageContaining("no type of node 'h100'");
  }

  @Test
  void anEditedFileTakesThePlaceOfItsOwnKindAlone() throws IOException {
    Site conf = with(CONF.replace("bf_window=60", "bf_window=90").replace("a[1-2]", "a[1-3]"));
    assertThat(conf.scheduler().slurm().settings()).containsEntry("window", "90m");
    assertThat(conf.nodes().listed()).hasSize(4);
    assertThat(conf.rules().limits()).isEqualTo(site.rules().limits());
    UsageLimits limits = with("Name|MaxJobsPU\nnormal|1\n").rules().limits();
    assertThat(limits.qos().get(0).limits()).hasSize(1);
    assertThat(limits.associations()).isEqualTo(site.rules().limits().associations());
  }

  @Test
  void anEditThatNoReplayWouldSeeIsRefused() {
    assertThatThrownBy(() -> with(CONF.replace("MaxTime=60", "MaxTime=90")))
        .hasMessageContaining("MaxTime of partition gpu, which is not modelled");
    assertThatThrownBy(() -> with(CONF.replace("bf_continue", "bf_max_job_user=3")))
        .hasMessageContaining("bf_max_job_user");
    assertThatThrownBy(() -> with("Name|MaxTRESPU|MaxWall\nnormal|cpu=64|01:00:00\n"))
        .hasMessageContaining("maxwall of normal");
    assertThatThrownBy(() -> with("gpus,start\n1,2\n")).hasMessageContaining("It is no slurm.conf");
  }
}

package dev.headroom.ingest.nodes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SitePools;
import dev.headroom.ingest.site.SiteWarnings;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeFileTest {
  private static final List<ListedNode> TWO_AND_ONE =
      List.of(
          new ListedNode("gpu01", List.of("train"), 8, "a100", null),
          new ListedNode("gpu02", List.of("train", "debug"), 8, "a100", null),
          new ListedNode("old1", List.of("debug"), 2, "", null));

  @TempDir Path temp;
  private final List<String> warnings = new ArrayList<>();

  private List<ListedNode> read(String text) throws IOException {
    return NodeFile.read(
        Files.writeString(temp.resolve("nodes"), text).toString(), Resource.GPU, warnings::add);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "node,pool,gpus,type\n"
            + "gpu01,train,8,a100\n"
            + "gpu02,train,8,a100\n"
            + "gpu02,debug,8,a100\n"
            + "old1,debug,2,\n"
            + "login,debug,0,\n",
        "\uFEFFOur nodes\r\n\r\n"
            + "Node Name;Partition;GPUs;GPU type\r\n"
            + "gpu[01-02];train;8,0;a100\r\n"
            + "gpu02;debug;8;a100\r\n"
            + "old1;debug;2;\r\n"
            + "Total;;18;\r\n",
        "# nodes\n"
            + "NodeName=DEFAULT Gres=gpu:a100:8\n"
            + "NodeName=gpu[01-02] CPUs=64 Features=new\n"
            + "nodename=old1 Gres=gpu:2,shard:4\n"
            + "NodeName=login Gres=\n"
            + "NodeName=spare\n"
            + "NodeSet=fresh Feature=new\n"
            + "PartitionName=train Nodes=fresh\n"
            + "PartitionName=debug Nodes=gpu02,old1,login\n",
        "NodeName=gpu01 Arch=x86_64\n"
            + "   Gres=gpu:a100:8(S:0-1)\n"
            + "   GresUsed=gpu:a100:3(IDX:0-2)\n"
            + "   Partitions=train \n\n"
            + "NodeName=gpu02\n"
            + "   Gres=gpu:a100:8\n"
            + "   Partitions=train,debug\n\n"
            + "NodeName=old1\n"
            + "   Gres=gpu:2\n"
            + "   Partitions=debug\n\n"
            + "NodeName=login\n"
            + "   Gres=(null)\n"
            + "   Partitions=debug\n",
        "node,queue,gpus,type\n"
            + "gpu01,train*,8,a100\n"
            + "#gpu09,train,8,a100\n"
            + "\"gpu02, \",\"train, debug\",8,a100\n"
            + "node,queue,gpus,type\n"
            + "old1,debug,2,\n",
        "NodeName=gpu01 Gres=gpu:a100:8 Partitions=train\n"
            + "NodeName=gpu02 Gres=gpu:a100:8 Partitions=train,debug\n"
            + "NodeName=old1 Gres=gpu:2 Partitions=debug\n",
        "gpu01 train* gpu:a100:8(S:0-1) 64 1:00:00 idle\n"
            + "gpu02 train* gpu:a100:8 64 1:00:00 mixed\n"
            + "gpu02 debug gpu:a100:8 64 1:00:00 mixed\n"
            + "old1 debug gpu:2 8 1:00:00 down\n"
            + "login debug (null) 4 1:00:00 idle\n",
        "Fri Dec 25 10:00:00 2026\n"
            + "PARTITION|GRES|NODELIST\n"
            + "train*|gpu:a100:8|gpu[01-02]\n"
            + "debug|gpu:a100:8|gpu02\n"
            + "debug|gpu:2|old1\n"
      })
  void everyKindOfFileGivesTheSameNodes(String text) throws IOException {
    assertThat(read(text))
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields("cpus")
        .isEqualTo(TWO_AND_ONE);
  }

  private static Site site(List<ListedNode> nodes, Map<String, Double> speeds) {
    return new Site(
        Site.Capacities.NONE,
        new Site.Nodes("nodes", nodes, Map.of(), speeds),
        Site.Scheduler.UNKNOWN);
  }

  @Test
  void paisMachinesServeThePoolsOfTheirTypes() throws IOException {
    Path file =
        Files.writeString(
            temp.resolve("pai_machine_spec.csv"),
            "c1,CPU,96,512,0\nt1,T4,96,512,2\nv1,V100,96,512,8\n");
    Site site =
        site(NodeFile.read(file.toString(), Resource.GPU, warnings::add), Map.of("v100", 4.0));
    List<PoolKey> pools = List.of(new PoolKey("pai", "T4"), new PoolKey("pai", "V100"));
    assertThat(new SitePools(site, pools).rows(pools.get(1), 8))
        .containsExactly(new NodeRow("pai", "V100", "v1", 8, "V100", 4, true));
    assertThat(new SitePools(site, pools).capacities())
        .isEqualTo(Map.of("pai/T4", 2_000L, "pai/V100", 8_000L));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "node,pool,gpus,speed;n0,p,8,1;n1,p,8,0 | line 3: Invalid speed of node 'n1'",
        "node,pool,gpus,speed;n0,p,8,#REF! | Invalid speed of node 'n0'",
        "node,pool,gpus;n0,p,2.5 | Invalid gpus of node 'n0'",
        "node,pool,gpus;n0,p,8;n0,p,8 | the node 'n0' is listed twice",
        "node,pool,gpus;n0,p,8;n0,q,4 | the node 'n0' is listed twice",
        "node,pool,gpus;n0,,8 | the node 'n0' has no pool",
        "node,pool,gpus,speed;n0,p,8,1,5 | more cells than the header",
        "NODELIST NODES PARTITION STATE;n0 1 p idle | sinfo -N -o",
        "n0 p gpu:a100 idle | is cut short",
        "n0 p gpu:a100:2(S:0-1),gp | is cut short",
        "n[0-3,7,1 p gpu:2 | is cut short",
        "NODELIST  GRES      ;n0        gpu:a100:1 | is cut short",
        "NODELIST  GRES       CPUS;n0        gpu:a100:1 64 | is cut short",
        "n0                  p                   gpu:nvidia_a100_80:164 | is cut short",
        "node,pool,gpus;n1-n8,p,8 | may be one node or several",
        "node,pool,gpus;n[1-8,p,8 | no list of nodes",
        "node,pool,gpus;n[1-999999999],p,8 | more than the limit of 200,000 nodes",
        "node,pool,gpus;#REF!,p,8 | a spreadsheet's error",
        "NodeName=n[1-9999][1-9999][1-9999] Gres=gpu:8 | more than the limit of 200,000 nodes",
        "NodeName=n1 Gres=gpu:8;PartitionName=p Nodes=n[1-2] | line 2: it names the node 'n2'",
        "NodeName=n1 Gres=gpu:8;PartitionName=p Nodes=n1, n2 | 'n2' is no key=value",
        "NodeName=n1 Gres=gpu:8;Include more.conf;PartitionName=p Nodes=ALL | nodes in more.conf",
        "NodeName=n1 Gres=gpu:8;Include nodes | the includes loop",
        "NodeName=n1 Gres=gpu:8;Include ./nodes;Include ./nodes | loop",
        "NodeName=n1 Gres=gpu:8 State=FUTURE | lists no node that has GPUs",
        "job_id,gpus;1,2 | lists no node that has GPUs"
      })
  void aWrongFileIsRefusedWithItsCause(String lines, String message) {
    assertThatThrownBy(() -> read(lines.replace(';', '\n')))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Test
  void aPoolInAnotherLetterCaseIsThatPoolUnlessTheLogHasBoth() throws IOException {
    Site site = site(read("node,pool,gpus\na,GPU,8\nb,gpu,4\nb,dbeug,4\n"), Map.of());
    List<PoolKey> one = List.of(new PoolKey("t", "gpu"));
    assertThat(new SitePools(site, one).capacities()).isEqualTo(Map.of("t/gpu", 12_000L));
    assertThat(new SiteWarnings(new SitePools(site, one)).all())
        .containsExactly("--nodes names pools that have no job in the log: dbeug.");
    assertThat(
            new SitePools(site, List.of(new PoolKey("t", "gpu"), new PoolKey("t", "GPU")))
                .capacities())
        .isEqualTo(Map.of("t/gpu", 4_000L, "t/GPU", 8_000L));
  }

  @Test
  void includesAreFoundFromTheTopFolderAndAHarmlessMissingOneIsNamed() throws IOException {
    Files.createDirectory(temp.resolve("conf.d"));
    Files.writeString(temp.resolve("conf.d/a.conf"), "Include /etc/site/conf.d/north.conf\n");
    Files.writeString(temp.resolve("conf.d/north.conf"), "NodeName=n1 Gres=gpu:2\n");
    Files.writeString(temp.resolve("north.conf"), "NodeName=n2 Gres=gpu:3\n");
    assertThat(
            read(
                """
                ClusterName=North
                Include conf.d/a.conf
                Include %c.conf
                Include gone.conf
                PartitionName=p Nodes=n[1-2]
                """))
        .extracting(ListedNode::gpus)
        .containsExactly(2, 3);
    assertThat(warnings).singleElement().asString().contains("gone.conf");
  }

  @ParameterizedTest
  @CsvSource({
    "Boards=2 SocketsPerBoard=2 CoresPerSocket=8 ThreadsPerCore=2, 64",
    "Boards=2 Sockets=2 CoresPerSocket=8, 16",
    "Boards=2 CoresPerSocket=8, 16",
    "Procs=48, 48",
    "CPUs=1k Procs=48, 1024",
    "RealMemory=1000, 1"
  })
  void processorsAreCountedAsSlurmCountsThem(String settings, int processors) throws IOException {
    Path file = Files.writeString(temp.resolve("slurm.conf"), "NodeName=n1 " + settings);
    assertThat(NodeFile.read(file.toString(), Resource.CPU, warnings::add))
        .extracting(ListedNode::gpus)
        .containsExactly(processors);
  }
}

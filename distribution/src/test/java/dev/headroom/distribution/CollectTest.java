package dev.headroom.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs headroom-collect on stand-ins for Slurm's commands. */
@EnabledOnOs({OS.LINUX, OS.MAC})
class CollectTest {
  private static final String SLURM =
      """
      #!/bin/sh
      case "${0##*/} $*" in
        sacct\\ *) printf 'JobID|Partition|Account|QOS|User|State\\n1|genome|genome|normal|ann|CANCELLED by 1007\\n2|gpu|optics|normal|bo|COMPLETED\\n' ;;
        *config) printf 'Configuration data as of now\\nPrivateData = events\\nPriorityType = priority/basic\\nMailProg = /home/ann/mail\\n' ;;
        *node) echo 'NodeName=g1 CPUTot=8 Gres=gpu:4 Partitions=gpu,genome Reason=ann broke it Weight=9' ;;
        *partition) echo 'PartitionName=genome AllowAccounts=genome Nodes=g1 TotalCPUs=8' ;;
        *qos) printf 'Name|MaxTRESPU\\nnormal|gres/gpu=4\\n' ;;
        *assoc*) printf 'Account|User|Par Name|Share\\ngenome||optics|1\\ngenome|ann||1\\n' ;;
        *event*) echo 'Cluster|NodeName|TimeStart|TimeEnd'; echo 'Access/permission denied' >&2 ;;
        *reservation*) printf 'Name|TimeStart|TimeEnd\\nann_1|a|b\\n' ;;
      esac
      """;

  private static final String KUBECTL =
      """
      #!/bin/sh
      echo "$*" >>"$0.calls"
      case "$*" in
        *cohorts*) exit 1 ;;
        *"output name") ;;
        *--watch) cat "$0.json"; head -n 5 "$0.json"; exec sleep 60 ;;
        *) cat "$0.json" ;;
      esac
      """;

  private static final String WORKLOAD =
      """
      {"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": "Workload",
       "metadata": {"annotations": {"last-applied": "secret"}, "name": "j"},
       "spec": {"podSets": [{"template": {"metadata": {"labels": {"a": "secret"}}, "spec": {
         "containers": [{"args": ["secret"], "command": ["secret"], "env": [{"name": "A", "value": "secret"}],
           "resources": {"limits": {"nvidia.com/gpu": "2"}}, "workingDir": "/secret"}],
         "initContainers": [{"livenessProbe": {"exec": {"command": ["secret"]}}}],
         "nodeSelector": {"card": "h"}, "volumes": [{"name": "secret"}]}}}]}}
      """;

  @TempDir Path temp;

  /** Takes the width by which the stand-in for kubectl indents. */
  private void installKubectl(int indent) throws IOException {
    Path bin = Files.createDirectories(temp.resolve("bin"));
    DefaultIndenter lines = new DefaultIndenter(" ".repeat(indent), "\n");
    ObjectMapper json = new ObjectMapper();
    Files.writeString(
        bin.resolve("kubectl.json"),
        json.writer(new DefaultPrettyPrinter().withObjectIndenter(lines).withArrayIndenter(lines))
                .writeValueAsString(json.readTree(WORKLOAD))
                .replace("\" : ", "\": ")
            + "\n");
    assertThat(Files.writeString(bin.resolve("kubectl"), KUBECTL).toFile().setExecutable(true))
        .isTrue();
  }

  private List<Path> workloadFiles() throws IOException {
    try (Stream<Path> files = Files.list(Files.createDirectories(temp.resolve("headroom-site")))) {
      return files
          .filter(
              file ->
                  file.getFileName().toString().startsWith("workloads")
                      && file.toFile().length() > 0)
          .toList();
    }
  }

  @Test
  void ofAPodOnlyItsResourcesAndItsChoiceOfNodesAreKept() throws Exception {
    installKubectl(4);
    assertThat(collect("--kueue").expect(0)).contains("gave no cohorts");
    JsonNode kept = new ObjectMapper().readTree(workloadFiles().get(0).toFile());
    assertThat(kept.toString())
        .doesNotContain("secret")
        .contains("\"nvidia.com/gpu\":\"2\"", "\"card\":\"h\"", "\"name\":\"j\"");
    assertThat(Files.readAllLines(temp.resolve("bin/kubectl.calls")))
        .hasSize(5)
        .allMatch(call -> call.startsWith("get "));
  }

  @Test
  void outputOfAnotherFormIsNotKept() throws Exception {
    installKubectl(2);
    assertThat(collect("--kueue").expect(2)).contains("secrets cannot be removed");
    assertThat(workloadFiles()).isEmpty();
  }

  @Test
  @Timeout(60)
  void aWatchThatIsStoppedLeavesOnlyWholeObjects() throws Exception {
    installKubectl(4);
    Child watch = collect("--watch");
    Path calls = temp.resolve("bin/kubectl.calls");
    while (!Files.exists(calls)
        || watch
            .process()
            .descendants()
            .noneMatch(child -> child.info().command().orElse("").endsWith("sleep"))) {
      Thread.sleep(50);
    }
    watch.process().toHandle().destroy();
    watch.expect(0);
    assertThat(Files.readAllLines(workloadFiles().get(0)))
        .singleElement()
        .asString()
        .endsWith("}")
        .doesNotContain("secret");
  }

  private Child collect(String... arguments) throws IOException {
    Path bin = Files.createDirectories(temp.resolve("bin"));
    for (String command : List.of("sacct", "scontrol", "sacctmgr")) {
      assertThat(Files.writeString(bin.resolve(command), SLURM).toFile().setExecutable(true))
          .isTrue();
    }
    return Child.start(
        temp,
        Map.of("PATH", bin + ":" + System.getenv("PATH")),
        Stream.concat(
                Stream.of(Child.ROOT.resolve("headroom").toString(), "collect"),
                Arrays.stream(arguments))
            .toList());
  }

  @Test
  void aRefusedListingLeavesANoteAndNoFile() throws Exception {
    assertThat(collect("--from", "2025-01-01", "--to", "2025-02-01", "my site").expect(0))
        .contains("gave no events.txt");
    assertThat(temp.resolve("my site").toFile().list())
        .containsExactlyInAnyOrder(
            "collection.txt",
            "sacct.txt",
            "config.txt",
            "nodes.txt",
            "partitions.txt",
            "qos.txt",
            "associations.txt",
            "reservations.txt");
    assertThat(temp.resolve("my site/collection.txt"))
        .content()
        .contains(
            "From=2025-01-01\n",
            "To=2025-02-01\n",
            "Zone=UTC",
            "Note=\"sacctmgr gave no events.txt");
  }

  @Test
  void namesAreReplacedAlikeInEveryFile() throws Exception {
    collect("--anonymize").expect(0);
    StringBuilder all = new StringBuilder();
    for (File file : temp.resolve("headroom-site").toFile().listFiles()) {
      all.append(Files.readString(file.toPath()));
    }
    assertThat(all)
        .doesNotContain("ann", "|bo|", "genome", "optics", "1007")
        .contains(
            "1|account1|account1|normal|user1|CANCELLED\n",
            "account1||account2|1\naccount1|user1||1\n",
            "reservation1|a|b",
            "NodeName=g1 CPUTot=8 Gres=gpu:4 Partitions=gpu,account1\n",
            "PartitionName=account1 Nodes=g1",
            "PriorityType = priority/basic");
  }

  @Test
  void itNeverWritesIntoAFolderThatHoldsAnything() throws Exception {
    assertThat(collect("bin").expect(2)).contains("is there already");
    assertThat(collect("--days", "1; date").expect(2)).contains("takes a whole number");
    assertThat(temp.resolve("headroom-site")).doesNotExist();
  }
}

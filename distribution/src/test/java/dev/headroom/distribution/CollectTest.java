package dev.headroom.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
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

  @TempDir Path temp;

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

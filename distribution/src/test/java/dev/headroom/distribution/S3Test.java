package dev.headroom.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.headroom.data.io.Location;
import dev.headroom.data.store.OutputFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real MinIO on loopback, reached through Hadoop's S3A. */
@Tag("cluster")
@Timeout(300)
class S3Test {
  private static final String KEY = "headroom-test";

  @TempDir static Path temp;
  private static Child server;
  private static Map<String, String> settings;
  private static Submit submit;

  @BeforeAll
  static void start() throws Exception {
    String address;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      address = "127.0.0.1:" + free.getLocalPort();
    }
    Path data = Files.createDirectories(temp.resolve("minio/bucket")).getParent();
    server =
        Child.start(
                temp,
                Map.of(
                    "MINIO_ROOT_USER",
                    KEY,
                    "MINIO_ROOT_PASSWORD",
                    KEY,
                    "MINIO_BROWSER",
                    "off",
                    "MINIO_UPDATE",
                    "off"),
                List.of(
                    "minio",
                    "server",
                    "--address",
                    address,
                    "--certs-dir",
                    temp.resolve("certs"),
                    data))
            .await("API:");
    settings =
        Map.of(
            "fs.s3a.endpoint",
            "http://" + address,
            "fs.s3a.endpoint.region",
            "us-east-1",
            "fs.s3a.path.style.access",
            "true",
            "fs.s3a.aws.credentials.provider",
            "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
            "fs.s3a.access.key",
            KEY,
            "fs.s3a.secret.key",
            KEY,
            "fs.s3a.buffer.dir",
            temp.resolve("buffer").toString(),
            // As with older releases of Hadoop, and servers without conditional writes.
            "fs.s3a.create.conditional.enabled",
            "false");
    submit =
        new Submit(
            temp,
            settings.entrySet().stream()
                .collect(
                    Collectors.toMap(one -> "spark.hadoop." + one.getKey(), Map.Entry::getValue)));
    Child.saveLog(temp.resolve("jobs.csv"));
    try (OutputStream out = remote("jobs.csv").create()) {
      Files.copy(temp.resolve("jobs.csv"), out);
    }
  }

  @AfterAll
  static void stop() throws InterruptedException {
    server.close();
  }

  private static Location remote(String path) {
    return new Location(URI.create("s3a://bucket/" + path), settings);
  }

  @Test
  void theMainJobGivesTheTablesOfLocalMode() throws Exception {
    submit.locally("run", "jobs.csv", "--seeds", "2", "--out", "local").expect(0);
    submit.locally("run", remote("jobs.csv"), "--seeds", "2", "--out", remote("out")).expect(0);
    Map<String, String> tables = Child.tables(remote("out"));
    tables.replaceAll((name, rows) -> rows.replace("s3a://bucket/", ""));
    assertThat(tables).containsKey("placements.csv").isEqualTo(Child.tables(temp.resolve("local")));
    assertThat(remote("out").children()).noneMatch(file -> file.name().startsWith("."));
  }

  @Test
  void aDriverInAPodLogsToItsConsoleAndLeavesItsStatusInTheFolder() throws Exception {
    List<String> pod =
        List.of(
            "--master",
            "local[2]",
            "--name",
            "nightly",
            "--conf",
            "spark.kubernetes.submitInDriver=true");
    assertThat(
            submit.start(pod, "measure", remote("missing.csv"), "--out", remote("pod")).expect(2))
        .contains("Running Spark version");
    assertThat(submit.locally("outcome", remote("pod"), "--name", "nightly").expect(2))
        .contains("'nightly' was refused");
  }

  @Test
  void ofWritersThatStartTogetherOneGetsTheFolder() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<Future<OutputFolder>> writers =
        threads.invokeAll(Collections.nCopies(4, () -> OutputFolder.open(remote("contested"))));
    threads.shutdown();
    List<OutputFolder> opened = new ArrayList<>();
    for (Future<OutputFolder> writer : writers) {
      try {
        opened.add(writer.get());
      } catch (ExecutionException e) {
        assertThat(e.getCause()).hasMessageContaining("another Headroom run");
      }
    }
    assertThat(opened).hasSize(1);
    opened.get(0).close();
    OutputFolder.open(remote("contested")).close();
  }

  @Test
  void aRunWhoseLockWasTakenLeavesItsSuccessorsWorkAlone() throws IOException {
    Location draft = remote("taken/.headroom.work/1/draft");
    try (OutputFolder first = OutputFolder.open(remote("taken"))) {
      remote("taken").children().get(0).deleteIfLeaf();
      draft.create().close();
      first.remember(JsonNodeFactory.instance.objectNode().put("nodes", 1));
      assertThatThrownBy(first::land).hasMessageContaining("lock was deleted");
    }
    assertThat(draft.exists()).isTrue();
    assertThat(remote("taken/manifest.json").exists()).isFalse();
  }
}

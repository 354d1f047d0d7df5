package dev.headroom.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.data.io.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real resource manager, node manager and HDFS on loopback. */
@Tag("cluster")
@Timeout(600)
class YarnTest {
  @TempDir static Path temp;
  private static MiniDFSCluster hdfs;
  private static MiniYARNCluster yarn;
  private static Submit submit;

  @BeforeAll
  static void start() throws Exception {
    Configuration site = new YarnConfiguration();
    Stream.of(
            "dfs.datanode.address",
            "dfs.datanode.http.address",
            "dfs.datanode.ipc.address",
            "dfs.namenode.http-address")
        .forEach(address -> site.set(address, "127.0.0.1:0"));
    hdfs =
        new MiniDFSCluster.Builder(new Configuration(site), temp.resolve("hdfs").toFile()).build();
    Stream.of(YarnConfiguration.RM_BIND_HOST, YarnConfiguration.NM_BIND_HOST)
        .forEach(host -> site.set(host, "127.0.0.1"));
    site.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    site.set("yarn.scheduler.capacity.root.queues", "default");
    site.set("yarn.scheduler.capacity.root.default.capacity", "100");
    yarn = new MiniYARNCluster("headroom", 1, 1, 1);
    yarn.init(site);
    yarn.start();
    try (OutputStream out =
        Files.newOutputStream(
            Files.createDirectory(temp.resolve("conf")).resolve("yarn-site.xml"))) {
      yarn.getConfig().writeXml(out);
    }

    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                "spark.yarn.jars",
                Submit.jars().stream().map(jar -> "local:" + jar).collect(Collectors.joining(",")),
                "spark.yarn.stagingDir",
                remote("staging").toString(),
                "spark.driver.host",
                "127.0.0.1",
                "spark.executor.instances",
                "1",
                "spark.executor.memory",
                "600m"));
    for (String environment : List.of("spark.yarn.appMasterEnv.", "spark.executorEnv.")) {
      settings.put(environment + "SPARK_LOCAL_IP", "127.0.0.1");
      settings.put(environment + "JAVA_HOME", System.getProperty("java.home"));
    }
    submit = new Submit(temp, settings);
    Child.saveLog(temp.resolve("jobs.csv"));
    try (OutputStream out = remote("jobs.csv").create()) {
      Files.copy(temp.resolve("jobs.csv"), out);
    }
    submit.locally("run", remote("jobs.csv"), "--seeds", "2", "--out", "local").expect(0);
  }

  @AfterAll
  static void stop() {
    yarn.stop();
    hdfs.shutdown();
  }

  private static Location remote(String path) {
    return Location.of("hdfs://127.0.0.1:" + hdfs.getNameNodePort() + "/" + path);
  }

  private static Child run(String mode, String name, Object... arguments) throws IOException {
    return submit.start(
        List.of("--master", "yarn", "--deploy-mode", mode, "--name", name),
        Stream.concat(
                Stream.of("run", remote("jobs.csv"), "--seeds", "2", "--out", remote(mode)),
                Stream.of(arguments))
            .toArray());
  }

  private static String outcome(String name, int status) throws Exception {
    return submit.locally("outcome", remote("cluster"), "--name", name).expect(status);
  }

  @Test
  void clientModeGivesTheTablesOfLocalMode() throws Exception {
    run("client", "plain").expect(0);
    assertThat(Child.tables(remote("client")))
        .containsKey("placements.csv")
        .isEqualTo(Child.tables(temp.resolve("local")));
  }

  @Test
  void inClusterModeTheNextAttemptFinishesAKilledRunAndAScriptGetsTheStatus() throws Exception {
    try (Child first = run("cluster", "first")) {
      while (!remote("cluster/manifest.json").exists()) {
        assertThat(first.process().isAlive()).as(first.printed()).isTrue();
        Thread.sleep(20);
      }
      assertThat(ProcessHandle.current().descendants().filter(YarnTest::isDriver))
          .singleElement()
          .matches(ProcessHandle::destroyForcibly);
      assertThat(outcome("first", 1)).contains("has not ended");
      first.expect(0);
    }
    assertThat(outcome("first", 0)).contains("succeeded");
    assertThat(Child.tables(remote("cluster"))).isEqualTo(Child.tables(temp.resolve("local")));

    run("cluster", "second", "--max-wait", "1s", "--fail-on", "starved").expect(1);
    assertThat(outcome("second", 3)).contains("its check failed");
    assertThat(outcome("first", 2)).contains("has no outcome of 'first'");
  }

  private static boolean isDriver(ProcessHandle process) {
    return process
        .info()
        .commandLine()
        .orElse("")
        .matches("\\S*/java .*yarn\\.ApplicationMaster .*");
  }
}

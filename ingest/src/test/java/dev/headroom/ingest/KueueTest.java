package dev.headroom.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.QueueFiles;
import dev.headroom.ingest.site.Rules;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.PreemptionRow;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Times are in seconds after nine o'clock. */
class KueueTest {

  private static final String GPUS =
      "'containers':[{'env':[{'value':'hunter2'}],'resources':{'limits':{'nvidia.com/gpu':'2','cpu':'4'}}}]";

  private static final String QUEUES =
      """
      apiVersion: kueue.x-k8s.io/v1beta1
      kind: ClusterQueue
      metadata: {name: vision}
      spec:
        resourceGroups:
        - flavors:
          - {name: a100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
          - {name: h100, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
          - {name: spot, resources: [{name: nvidia.com/gpu, nominalQuota: 8}]}
      ---
      {kind: LocalQueue, metadata: {name: main, namespace: team}, spec: {clusterQueue: vision}}
      ---
      {kind: ResourceFlavor, metadata: {name: a100}, spec: {nodeLabels: {card: a}}}
      ---
      {kind: ResourceFlavor, metadata: {name: h100}, spec: {nodeLabels: {card: h}}}
      ---
      {kind: ResourceFlavor, metadata: {name: spot}, spec: {nodeTaints: [{key: spot, effect: NoSchedule}]}}
      """;

  @TempDir Path temp;

  private static String at(int seconds) {
    return Instant.parse("2025-03-01T09:00:00Z").plusSeconds(seconds).toString();
  }

  private static String condition(String type, boolean holds, int seconds, String reason) {
    return "{'type':'"
        + type
        + "','status':'"
        + (holds ? "True" : "False")
        + "','reason':'"
        + reason
        + "','lastTransitionTime':'"
        + at(seconds)
        + "'}";
  }

  private static String workload(String name, String pod, String status) {
    return ("{'apiVersion':'kueue.x-k8s.io/v1beta2','kind':'Workload','metadata':{'name':'"
            + name
            + "','namespace':'team','creationTimestamp':'"
            + at(0)
            + "'},'spec':{'queueName':'main','priority':7,'podSets':[{'name':'main','count':3,'template':{'spec':{"
            + pod
            + "}}}]},'status':{"
            + status
            + "}}\n")
        .replace('\'', '"');
  }

  private static String admitted(int seconds, String flavor, String... conditions) {
    return "'admission':{'clusterQueue':'vision','podSetAssignments':[{'name':'main','flavors':{'nvidia.com/gpu':'"
        + flavor
        + "'}}]},'conditions':["
        + Stream.concat(Stream.of(condition("Admitted", true, seconds, "")), Stream.of(conditions))
            .collect(Collectors.joining(","))
        + "]";
  }

  private static String finished(int seconds) {
    return condition("Finished", true, seconds, "Succeeded");
  }

  private static String earlier(int runs, int seconds) {
    return "'accumulatedPastExecutionTimeSeconds':"
        + seconds
        + ",'schedulingStats':{'evictions':[{'count':"
        + runs
        + "}]},";
  }

  private static String list(String... items) {
    return "{\"items\":[" + String.join(",", items) + "],\"kind\":\"List\"}\n";
  }

  /** It waits 10, runs 30, is reclaimed, waits 20, and runs 100 on another flavor. */
  private static List<String> history() {
    String evicted =
        condition("Evicted", true, 38, "Preempted")
            + ","
            + condition("Preempted", true, 38, "InCohortReclamation");
    return Stream.of(
            "",
            admitted(10, "a100"),
            earlier(1, 0) + admitted(10, "a100", evicted),
            earlier(1, 30)
                + "'conditions':["
                + evicted
                + ","
                + condition("Admitted", false, 40, "")
                + "]",
            earlier(1, 30) + admitted(60, "h100"),
            earlier(1, 30) + admitted(60, "h100", finished(160)))
        .map(status -> workload("j", GPUS, status))
        .toList();
  }

  private Ingested read(String... files) throws IOException {
    Path[] saved = new Path[files.length];
    for (int index = 0; index < files.length; index++) {
      saved[index] = Ingested.save(temp, "dump" + index, files[index]);
    }
    return Ingested.of(saved);
  }

  @Test
  void aWatchShowsEveryRunAndWhyItEnded() throws IOException {
    Ingested read = read(String.join("", history()));
    assertThat(read.jobs())
        .singleElement()
        .returns("vision", JobRow::pool)
        .returns(6_000L, JobRow::milliGpus)
        .returns(130_000L, JobRow::runMs)
        .returns(100_000L, JobRow::lastRunMs)
        .returns(30_000L, JobRow::delayMs)
        .returns(7L, JobRow::priority)
        .returns("SUCCEEDED", JobRow::status)
        .asString()
        .doesNotContain("hunter2");
    assertThat(read.traces().get(0).preemptions())
        .containsExactly(
            new PreemptionRow("kueue", "vision", "in-cohort-reclamation", 1, 6 * 30 / 3_600.0));
    assertThat(read.warnings()).singleElement().asString().contains("without their queues");
  }

  @Test
  void yamlEventsV1beta1AndOverlappingDumpsInAnyOrderGiveTheSameJob() throws IOException {
    List<String> states = history();
    List<String> expected = read(String.join("", states)).contents();
    StringBuilder yaml = new StringBuilder();
    for (String state : states) {
      yaml.append(new YAMLMapper().writeValueAsString(new ObjectMapper().readTree(state)));
    }
    assertThat(read(yaml.toString()).contents()).isEqualTo(expected);
    assertThat(
            read(states.stream()
                    .map(state -> "{\"type\":\"MODIFIED\",\"object\":" + state + "}")
                    .collect(Collectors.joining()))
                .contents())
        .isEqualTo(expected);
    assertThat(
            read(String.join("", states)
                    .replace("v1beta2", "v1beta1")
                    .replace("PastExecution", "PastExexcution"))
                .contents())
        .isEqualTo(expected);
    assertThat(read(list(states.get(5)), list(states.get(1)), list(states.get(5))).contents())
        .isEqualTo(expected);
  }

  @Test
  void inAListTheWaitIsWhatRemainsAfterTheEarlierRuns() throws IOException {
    Ingested read = read(list(history().get(5)));
    assertThat(read.job("team/j"))
        .returns(30_000L, JobRow::delayMs)
        .returns(100_000L, JobRow::runMs);
    assertThat(read.traces().get(0).preemptions())
        .containsExactly(new PreemptionRow("kueue", "vision", "evicted", 1, 6 * 30 / 3_600.0));
    assertThat(read.warnings())
        .filteredOn(warning -> warning.contains("shows only the last admission"))
        .hasSize(1);
  }

  @Test
  void aWorkloadThatALaterDumpLacksEndedWithTheLastThatHasIt() throws IOException {
    String stays = workload("stays", GPUS, admitted(50, "a100"));
    Ingested read =
        read(
            list(
                workload("gone", GPUS, admitted(10, "a100")), workload("gave-up", GPUS, ""), stays),
            list(
                stays, workload("late", GPUS, admitted(900, "a100")), workload("waits", GPUS, "")));
    assertThat(read.ran())
        .containsExactlyInAnyOrder(
            "team/gone vision 6 40", "team/stays vision 6 850", "team/late vision 6 0");
    assertThat(read.job("team/gave-up").cancelledMs())
        .isEqualTo(Instant.parse(at(50)).toEpochMilli());
    assertThat(read.job("team/waits"))
        .returns("vision", JobRow::pool)
        .returns(null, JobRow::cancelledMs);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'containers':[{'resources':{'requests':{'amd.com/gpu':'1'},'limits':{'amd.com/gpu':'2'}}}] | 3000
          'containers':[{'resources':{'limits':{'nvidia.com/gpu':1}}},{'resources':{'limits':{'nvidia.com/gpu':'500m'}}}] | 4500
          'initContainers':[{'resources':{'limits':{'nvidia.com/gpu':'4'}}}],'containers':[{'resources':{'limits':{'nvidia.com/gpu':'1'}}}] | 12000
          'initContainers':[{'restartPolicy':'Always','resources':{'limits':{'gpu':'1'}}}],'containers':[{'resources':{'limits':{'gpu':'1'}}}] | 6000
          'containers':[{'resources':{'limits':{'nvidia.com/gpu':'1Ki','nvidia.com/gpumem':'9'}}}] | 3072000
          'containers':[{'resources':{'limits':{'nvidia.com/gpu':'2e1'}}}] | 60000
          """)
  void threePodsAskForWhatKubernetesWouldCount(String pod, long milliGpus) throws IOException {
    assertThat(read(workload("j", pod, admitted(1, "a100", finished(2)))).job("team/j").milliGpus())
        .isEqualTo(milliGpus);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'nodeSelector':{'zone':'b'} | a100,h100
          'nodeSelector':{'card':'h'} | h100
          'tolerations':[{'key':'spot','operator':'Exists'}] |
          'affinity':{'nodeAffinity':{'requiredDuringSchedulingIgnoredDuringExecution':{'nodeSelectorTerms':[{'matchExpressions':[{'key':'card','operator':'NotIn','values':['h']}]}]}}} | a100
          """)
  void aWorkloadTakesTheFlavorsThatItsPodsCanRunOn(String wishes, String flavors)
      throws IOException {
    KueueQueues queues = QueueFiles.read(List.of(Ingested.save(temp, "queues", QUEUES).toString()));
    Path log =
        Ingested.save(
            temp,
            "log",
            workload("ran", GPUS, admitted(1, "a100", finished(2)))
                + workload("j", GPUS + "," + wishes, ""));
    assertThat(
            Ingested.with()
                .set(options -> options.site = Site.UNKNOWN.with(Rules.NONE.with(queues)))
                .read(log)
                .job("team/j")
                .askedGpuType())
        .isEqualTo(flavors);
  }

  @Test
  void aWatchThatBreaksOffIsReadUpToThereAndAListIsRefused() throws IOException {
    String watch = String.join("", history());
    Ingested read = read(watch.substring(0, watch.length() - 40));
    assertThat(read.ran()).containsExactly("team/j vision 6 30");
    assertThat(read.warnings())
        .anyMatch(warning -> warning.contains("breaks off inside an object, at line 6"));
    String list = list(history().get(5), history().get(5));
    assertThatThrownBy(() -> read(list.substring(0, list.length() - 40)))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("cut short");
    assertThatThrownBy(() -> read("apiVersion: v1\nitems:\n- " + history().get(5)))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("its list does not end");
  }

  @Test
  void objectsOfAnotherKindAreNamed() throws IOException {
    String job = "{\"apiVersion\":\"batch/v1\",\"kind\":\"Job\"}";
    assertThatThrownBy(() -> read(list(job)))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("of the kind Job, and no Workload");
    assertThat(read(list(job, history().get(5))).warnings())
        .anyMatch(warning -> warning.contains("no Workloads, and are not read: Job"));
  }
}

package dev.headroom.bridge.advise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.QueueFiles;
import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.LimitBook;
import dev.headroom.ingest.rules.Qos;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.sacctmgr.LimitListings;
import dev.headroom.ingest.slurm.SlurmScheduling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each kind of knob tries, and the lines that make and undo it. */
class KnobsTest {

  private static WaitCauseRow cause(String pool, Reason.Kind kind, String subject) {
    return new WaitCauseRow("t", pool, WaitRow.By.BAND, "all", kind, subject, false, 1_000);
  }

  private static List<Step> steps(List<Knob> knobs) {
    return knobs.stream().flatMap(knob -> knob.steps().stream()).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "MaxTRESPerUser, gres/gpu=16, gres/gpu=24",
    "MaxTRESPerAccount, gres/gpu:a100=3, gres/gpu:a100=5",
    "GrpTRES, mem=1024M, mem=1536M",
    "GrpTRESRunMins, cpu=600, cpu=900",
    "MaxJobsPerUser, 1, 2",
  })
  void aLimitThatBindsIsRaisedInSacctmgrsOwnWords(String column, String today, String raised) {
    List<Limit> limits = new LimitListings().limits(column, today);
    Qos binding = new Qos("normal", List.of(), "", false, 0, limits);
    Qos idle = new Qos("idle", List.of(), "", false, 0, limits);
    Causes causes =
        new Causes(
            List.of(cause("a", Reason.Kind.LIMIT, LimitBook.subject(binding, limits.get(0)))));

    List<Knob> knobs =
        LimitKnobs.of(new UsageLimits(List.of(idle, binding), List.of()), causes, 64_000);

    assertThat(knobs).hasSize(1);
    Step first = knobs.get(0).steps().get(0);
    assertThat(first.options()).isEqualTo("--set qos.normal." + column + "=" + raised);
    assertThat(first.apply().commands())
        .containsExactly("sacctmgr -i modify qos where name=normal set " + column + "=" + raised);
    assertThat(first.undo().commands())
        .containsExactly("sacctmgr -i modify qos where name=normal set " + column + "=" + today);
  }

  @Test
  void aNameIsOneWordForTheShellAndBeginsNoLine() {
    List<Limit> limits = new LimitListings().limits("GrpTRES", "gres/gpu=48");
    Association account = new Association("c", "it's $(x)\ny", "", "", "", 1, 0, limits);
    Causes causes =
        new Causes(
            List.of(cause("a", Reason.Kind.LIMIT, LimitBook.subject(account, limits.get(0)))));

    assertThat(steps(LimitKnobs.of(new UsageLimits(List.of(), List.of(account)), causes, 64_000)))
        .as("no limit goes past the site's GPUs")
        .singleElement()
        .extracting(step -> step.apply().commands())
        .isEqualTo(
            List.of(
                "sacctmgr -i modify account where 'name=it'\\''s $(x)\\"
                    + "u000ay' cluster=c set GrpTRES=gres/gpu=64"));
  }

  @Test
  void aWindowKeepsTheOtherParametersAndIsTriedWithTheSizeWeight() {
    SlurmScheduling today =
        new SlurmScheduling(
            Map.of("window", "60m"),
            List.of(),
            Map.of(
                "SchedulerParameters",
                "bf_window=60,bf_continue",
                "PriorityType",
                "priority/basic"));

    Step both =
        steps(new PriorityKnobs(today).all(Duration.ofDays(2).toMillis())).stream()
            .filter(step -> step.options().contains("Size") && step.options().contains("bf_window"))
            .findFirst()
            .orElseThrow();

    assertThat(both.apply().conf())
        .containsExactly(
            "PriorityType=priority/multifactor",
            "PriorityWeightJobSize=1000",
            "SchedulerParameters=bf_continue,bf_window=2880");
    assertThat(both.undo().conf())
        .containsExactly(
            "SchedulerParameters=bf_window=60,bf_continue",
            "PriorityWeightJobSize=0",
            "PriorityType=priority/basic");
  }

  @Test
  void quotaThatIsMovedKeepsTheTotalAndIsPatchedWhereItStands(@TempDir Path temp)
      throws IOException {
    String queue =
        """
        ---
        apiVersion: kueue.x-k8s.io/v1beta1
        kind: ClusterQueue
        metadata: {name: %s}
        spec:
          cohort: lab
          resourceGroups:
          - flavors: [{name: cpus, resources: [{name: cpu, nominalQuota: 64}]}]
          - flavors: [{name: a100, resources: [{name: memory, nominalQuota: 1Ti}, {name: nvidia.com/gpu, nominalQuota: 16, lendingLimit: 14}]}]
        """;
    KueueQueues site =
        QueueFiles.read(
            List.of(
                Files.writeString(
                        temp.resolve("queues.yaml"),
                        queue.formatted("busy") + queue.formatted("calm"))
                    .toString()));

    Step move =
        steps(
                new QueueKnobs(
                        site, List.of(), new Causes(List.of(cause("busy", Reason.Kind.FULL, null))))
                    .all())
            .get(0);

    assertThat(move.options())
        .isEqualTo(
            "--set calm.a100.lendingLimit=12 --set calm.a100.nominalQuota=12 --set"
                + " busy.a100.nominalQuota=20");
    assertThat(move.addedGpus()).isZero();
    assertThat(move.caveats()).singleElement().asString().contains("CPUs and memory");
    assertThat(move.undo().commands().get(0))
        .isEqualTo(
            """
            kubectl patch clusterqueue/busy --type=json -p '[{"op":"test","path":"/spec/resourceGroups/1/flavors/0/name","value":"a100"},\
            {"op":"add","path":"/spec/resourceGroups/1/flavors/0/resources/1/nominalQuota","value":"16"}]'\
            """);
  }

  @Test
  void twoStepsThatSetTheSameThingMakeNoPair() {
    IntFunction<Knob> setting =
        value ->
            Knob.of(Stream.of(Step.of(Step.setting("key", value), "", Lines.NONE, Lines.NONE)));

    assertThat(Knob.pair(setting.apply(1), setting.apply(2)).steps()).isEmpty();
  }
}

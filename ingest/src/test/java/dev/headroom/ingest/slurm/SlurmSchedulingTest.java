package dev.headroom.ingest.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.data.user.UserError;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlurmSchedulingTest {
  private static final String CONF =
      """
      # The scheduler.
      ClusterName=north
      AccountingStorageType=accounting_storage/slurmdbd
      prioritytype=priority/multifactor
      PriorityWeightAge=5
      PriorityWeightAge=1000 PriorityMaxAge=14-0   # The last value counts.
      #PriorityWeightQOS=9
      PriorityWeightJobSize="250"
      PriorityFavorSmall=YES
      SchedulerParameters=bf_continue,BF_WINDOW=2880,\\
      bf_max_job_test=1500
      """;

  private static final Map<String, String> SETTINGS =
      Map.of(
          "window",
          "2880m",
          "depth",
          "1500",
          "age",
          "1000",
          "max-age",
          "14d",
          "size",
          "250",
          "favor-small",
          "true");

  @TempDir Path temp;

  private SlurmScheduling read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  private SlurmScheduling read(byte[] bytes) throws IOException {
    return SlurmScheduling.read(Files.write(temp.resolve("slurm.conf"), bytes).toString(), false);
  }

  @Test
  void aFileGivesTheSameSettingsHoweverItWasSaved() throws IOException {
    assertThat(read(CONF))
        .returns(SETTINGS, SlurmScheduling::settings)
        .returns(List.of(), SlurmScheduling::remarks)
        .isEqualTo(read("\uFEFF" + CONF.replace("\n", "\r\n")))
        .isEqualTo(read(CONF.getBytes(StandardCharsets.UTF_16)));
  }

  @Test
  void whatScontrolPrintsIsReadToo() throws IOException {
    assertThat(
            read(
                """
                Configuration data as of 2025-04-01T10:00:00
                AccountingStorageType   = accounting_storage/slurmdbd
                PriorityType            = priority/multifactor
                PreemptMode             = OFF
                PreemptType             = (null)
                PriorityFavorSmall      = Yes
                PriorityFlags           =\s
                PriorityMaxAge          = 14-00:00:00
                PriorityWeightAge       = 1000
                PriorityWeightFairShare = 0
                PriorityWeightJobSize   = 250
                SchedulerParameters     = bf_window=2880,bf_max_job_test=1500
                SchedulerTimeSlice      = 30 sec

                Slurmctld(primary) at head is UP
                """))
        .returns(SETTINGS, SlurmScheduling::settings)
        .returns(List.of(), SlurmScheduling::remarks);
  }

  @ParameterizedTest
  @CsvSource({
    "90, 90m",
    "1:30, 2m",
    "12:00:00, 12h",
    "1-12, 36h",
    "1-0:30, 1470m",
    "7-00:00:00, 7d",
    "0, 0d",
    "INFINITE, none"
  })
  void timesAreReadAsSlurmReadsThem(String typed, String setting) throws IOException {
    assertThat(read(CONF + "PriorityWeightFairshare=1\nPriorityDecayHalfLife=" + typed).settings())
        .containsEntry("half-life", setting);
  }

  @ParameterizedTest
  @CsvSource({"10k, 10240", "2K, 2048", "0x10, 16", "010, 8"})
  void soAreNumbers(String typed, String weight) throws IOException {
    assertThat(read(CONF + "PriorityWeightAge=" + typed).settings()).containsEntry("age", weight);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PriorityType=priority/multifactor | size | ignores PriorityWeightAge and PriorityWeightFairshare
          AccountingStorageType=slurmdbd SLURM_VERSION=23.02.7 | '' | shows a Slurm before 23.11
          AccountingStorageType=slurmdbd SelectType=select/cons_res | '' | shows a Slurm before 23.11
          AccountingStorageType=slurmdbd SLURM_VERSION=23.11.1 | age size fairshare | ''
          AccountingStorageType=slurmdbd | age size fairshare | count only from Slurm 23.11 on
          """)
  void onlyTheWeightsThatSlurmHeedsCount(String others, String weights, String remark)
      throws IOException {
    SlurmScheduling read =
        read("PriorityWeightAge=1 PriorityWeightJobSize=2 PriorityWeightFairshare=3 " + others);
    assertThat(String.join(" ", read.settings().keySet())).isEqualTo(weights);
    assertThat(String.join(" ", read.remarks()))
        .contains(remark)
        .matches(text -> text.isEmpty() == remark.isEmpty());
  }

  @Test
  void whatIsNotModelledIsNamed() throws IOException {
    assertThat(
            read("""
            PriorityType=priority/multifactor
            PriorityWeightQOS=100
            PriorityWeightPartition=0
            PreemptType=preempt/partition_prio
            SchedulerParameters=bf_interval=60,bf_max_job_user=20
            PartitionName=urgent Nodes=g[1-4] PriorityTier=10 PreemptMode=off
            """)
                .remarks())
        .containsExactly(
            "These settings bear on Slurm's queue, and in a replay are not modelled:"
                + " bf_max_job_user=20.",
            "These settings are not modelled unless the site's files are given as INPUT beside the"
                + " log: PriorityWeightQOS=100, PreemptType=preempt/partition_prio, PriorityTier"
                + " (partition urgent).");
  }

  @Test
  void whatSlurmItselfPassesOverIsPassedOver() throws IOException {
    SlurmScheduling read =
        read(
            "PriorityType=priority/basic\n"
                + "PriorityWeightAge=9\n"
                + "SchedulerParameters=bf_window=86400\n");

    assertThat(read.settings()).isEmpty();
    assertThat(read.remarks())
        .singleElement()
        .asString()
        .contains("Slurm takes no bf_window=86400");
  }

  @Test
  void anIncludedFileIsFoundBesideItAndAMissingOneIsNamed() throws IOException {
    Files.writeString(temp.resolve("priority.conf"), CONF);

    SlurmScheduling read = read("Include /etc/site/priority.conf\ninclude gone.conf\n");

    assertThat(read.settings()).isEqualTo(SETTINGS);
    assertThat(read.remarks()).singleElement().asString().contains("includes gone.conf");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          job_id,gpus | sets none of ClusterName
          PriorityWeightAge=1,000 | line 1: PriorityWeightAge is '1,000', and must be a whole number
          AccountingStorageType=slurmdbd PriorityWeightAge=1 PriorityMaxAge=7d | PriorityMaxAge is '7d'
          SchedulerType=sched/builtin | The nearest to this one is fcfs
          Include slurm.conf | the includes loop
          """)
  void aWrongFileIsRefusedWithItsCause(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }
}

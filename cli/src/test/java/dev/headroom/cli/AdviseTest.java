package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.headroom.bridge.advise.AdviceRow;
import dev.headroom.bridge.advise.SearchRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.export.advise.AdviceDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviseTest {

  private static final String QOS = "<b>it's $HOME";

  @TempDir Path temp;

  /**
   * Each hour one user submits four jobs of 10 minutes, which a limit runs one by one on a node
   * that has room for all.
   */
  static Path site(Path temp, String qos) throws IOException {
    Path site = Files.createDirectory(temp.resolve("site"));
    StringBuilder log =
        new StringBuilder(
            "JobID|Partition|Account|QOS|User|Submit|Start|End|TimelimitRaw|State|AllocTRES|NodeList\n");
    IntFunction<String> time =
        minutes -> LocalDateTime.of(2025, 3, 1, 0, 0, 1).plusMinutes(minutes).toString();
    for (int job = 0; job < 120; job++) {
      int submit = 60 * (job / 4);
      int start = submit + 10 * (job % 4);
      log.append(
          StringUtils.joinWith(
              "|",
              100 + job,
              "gpu",
              "lab",
              qos,
              "ann",
              time.apply(submit),
              time.apply(start),
              time.apply(start + 10),
              20,
              "COMPLETED",
              "cpu=8,gres/gpu=1,node=1",
              "n1\n"));
    }
    Files.writeString(site.resolve("sacct.txt"), log);
    Files.writeString(
        site.resolve("slurm.conf"),
        "ClusterName=lab\n"
            + "AccountingStorageEnforce=limits\n"
            + "NodeName=n1 CPUs=16 Gres=gpu:8\n"
            + "PartitionName=gpu Nodes=n1\n");
    Files.writeString(site.resolve("qos.txt"), "Name|MaxTRESPU\n" + qos + "|gres/gpu=1\n");
    return site;
  }

  private static void assertPlanGivesTheSameFigures(Cli advise, AdviceRow first) throws Exception {
    List<AdviceRow> advised =
        advise.rows(AdviceRow.TABLE).stream()
            .filter(row -> row.change().equals(first.change()) && row.goal() == first.goal())
            .toList();
    assertThat(
            Cli.run(advise.folder(), Cli.asTyped("plan " + first.change()))
                .expect(0)
                .rows(PlanRow.TABLE))
        .filteredOn(row -> row.holds() == Holds.KEEP && !row.scenario().equals("today"))
        .extracting(PlanRow::pool, PlanRow::band, PlanRow::meanDelayS, PlanRow::p90DelayS)
        .containsExactlyElementsOf(
            advised.stream()
                .map(row -> tuple(row.pool(), row.band(), row.meanDelayS(), row.p90DelayS()))
                .toList());
  }

  @Test
  void theLimitThatBindsIsRaisedAndItsChangeCanBePastedAfterPlan() throws Exception {
    Cli advise = Cli.ok(temp.resolve("out"), "advise --budget 60", site(temp, QOS));

    // The node has CPUs for two of the jobs, so a higher limit would gain no more.
    AdviceRow first = advise.rows(AdviceRow.TABLE).get(0);
    assertThat(first.change()).isEqualTo("--set 'qos.<b>it'\\''s $HOME.MaxTRESPerUser=gres/gpu=2'");
    assertThat(first.confirmed()).isTrue();
    assertThat(first.meanDelayBeforeS()).isEqualTo(900);
    assertThat(first.meanDelayS()).isCloseTo(300, within(5.0));
    assertThat(advise.prose())
        .contains("One user would hold up to 25% of gpu (today 13%)", "Too few large jobs ran");
    assertThat(advise.file(AdviceDocument.FILE))
        .contains("sacctmgr -i modify qos")
        .doesNotContain("<b>it");
    assertThat(advise.rows(SearchRow.TABLE)).allMatch(search -> search.replays() <= 60);
    assertPlanGivesTheSameFigures(advise, first);

    assertThat(
            Cli.run(
                    advise.folder(),
                    "plan",
                    "--set",
                    "qos." + QOS + ".MaxTRESPerUser=gres/gpu=4",
                    "--trim",
                    "cpu")
                .expect(0)
                .rows(PlanRow.TABLE))
        .as("with two CPUs each, all four run at once")
        .filteredOn(row -> !row.scenario().equals("today"))
        .isNotEmpty()
        .allMatch(row -> row.meanDelayS() < 1);
  }

  @Test
  void aLogThatSupportsNoForecastOrHardlyWaitsGetsNoAdvice() throws IOException {
    JobLog log = new JobLog();
    for (int job = 0; job < 120; job++) {
      long submit = 100_000L * job;
      log.job("mystery", 1, submit, submit + 20_000, submit + 21_000)
          .job("calm", 1, submit, submit, submit + 1_000);
    }

    Cli advise =
        Cli.ok(
            temp.resolve("out"),
            "advise --goal all --policy easy",
            log.job("few", 1, 0, 5, 10).save(temp));

    assertThat(advise.rows(AdviceRow.TABLE)).isEmpty();
    assertThat(advise.prose())
        .contains(
            "mystery: This log supports no forecast",
            "calm: Jobs wait so little",
            "few: Too few jobs ran");
  }

  @ParameterizedTest
  @CsvSource({
    "--max-loss, 10, percentage",
    "--max-loss, -1%, percentage",
    "--budget, 3, from 20",
    "--goal, small, large"
  })
  void aBadOptionIsRefused(String option, String value, String wayOut) {
    assertThat(Cli.run(temp.resolve("out"), "advise", option + "=" + value).expect(2).err())
        .contains(option, wayOut);
  }

  @Test
  @Tag("walkthrough")
  void theSampleGetsAdviceForItsSiteAndForPoolsThatComeAlone() throws Exception {
    Cli advise = Cli.ok(temp.resolve("out"), "advise");

    assertThat(advise.out().lines()).hasSizeLessThanOrEqualTo(40);
    assertThat(advise.out())
        .contains(
            Files.readString(Cli.ROOT.resolve("docs/advise.md"))
                .split("```text\n")[1]
                .split(" --out|\n```")[0]);
    assertPlanGivesTheSameFigures(
        advise,
        advise.rows(AdviceRow.TABLE).stream()
            .filter(row -> row.pool().equals("language"))
            .findFirst()
            .orElseThrow());
  }

  @Test
  @Tag("real-logs")
  void onRealSitesTheFiguresAreThoseOfPlanAndAStatedLossHolds() throws Exception {
    Cli slurm = Cli.ok(temp.resolve("slurm"), "advise", Cli.realData("slurm-site/today"));
    assertThat(slurm.rows(AdviceRow.TABLE).get(0).change()).contains("TRES");
    assertPlanGivesTheSameFigures(slurm, slurm.rows(AdviceRow.TABLE).get(0));

    Cli kueue =
        Cli.ok(temp.resolve("kueue"), "advise --max-loss 20%", Cli.realData("kueue-lab/today"));
    assertThat(kueue.rows(AdviceRow.TABLE))
        .isNotEmpty()
        .allMatch(row -> row.meanDelayS() <= 1.2 * row.meanDelayBeforeS());
    assertPlanGivesTheSameFigures(kueue, kueue.rows(AdviceRow.TABLE).get(0));
  }
}

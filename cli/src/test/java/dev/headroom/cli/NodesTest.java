package dev.headroom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.headroom.analysis.waits.JobWaitRow;
import dev.headroom.bridge.explain.ComparisonRow;
import dev.headroom.bridge.explain.InterventionRow;
import dev.headroom.bridge.explain.LossRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.bridge.plan.PlanRow;
import dev.headroom.bridge.plan.SizingRow;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.ReplayRow;
import dev.headroom.bridge.replay.ScheduleRow;
import dev.headroom.data.user.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("walkthrough")
class NodesTest {
  private static final String HEADER =
      "job_id,pool,gpus,submit_time,start_time,end_time,node_list,model\n";
  private static final String TWO_NODES = "node,pool,gpus,type,speed\nn0,p,4,old,1\nn1,p,4,new,2\n";

  /**
   * Each node has 2 GPUs taken until 100 and 200, so c fits by count from 10 and on one node from
   * 100. d is behind it.
   */
  private static final String SCATTERED =
      HEADER + "a,p,2,0,0,100,n0,\nb,p,2,0,0,200,n1,\nc,p,4,10,110,150,n0,\nd,p,1,20,130,140,n1,\n";

  @TempDir Path temp;

  private Cli run(String line, String jobs, String nodes) throws IOException {
    return Cli.run(
        temp.resolve("out"),
        Cli.words(
            line,
            Files.writeString(temp.resolve("jobs.csv"), jobs),
            "--nodes",
            Files.writeString(temp.resolve("nodes.csv"), nodes)));
  }

  private static List<List<Long>> causes(Cli run) throws IOException {
    return run.rows(JobWaitRow.TABLE).stream()
        .map(
            job ->
                Stream.of(
                        job.fullMs() + job.overtakenMs(),
                        job.fragmentedMs(),
                        job.behindMs(),
                        job.heldMs())
                    .map(millis -> millis / 1_000)
                    .toList())
        .toList();
  }

  @Test
  void aJobThatFitsOnlyInPiecesIsFragmentedAndBlocksThoseBehindIt() throws IOException {
    List<List<Long>> expected = List.of(List.of(0L, 90L, 0L, 10L), List.of(0L, 0L, 80L, 30L));
    Cli run = run("waits --min-jobs 1", SCATTERED, TWO_NODES).expect(0);
    assertThat(causes(run)).isEqualTo(expected);
    assertThat(run.prose()).contains("scattered over too many nodes (90%)");
    assertThat(
            causes(
                Cli.ok(
                    run.folder(),
                    "waits --min-jobs 1 --forget nodes --capacity p=8 --node-size p=4")))
        .isEqualTo(expected);
    Cli counted = Cli.ok(run.folder(), "waits --min-jobs 1 --forget node-size");
    assertThat(causes(counted))
        .isEqualTo(List.of(List.of(0L, 0L, 0L, 100L), List.of(0L, 0L, 0L, 110L)));
    assertThat(counted.out()).doesNotContain("Fragmented");
  }

  @Test
  void whileAnAllocationIsOnAnUnknownNodeNothingIsCalledFragmented() throws IOException {
    Cli run =
        run("waits --min-jobs 1", SCATTERED.replace("100,n0", "100,elsewhere"), TWO_NODES)
            .expect(0);
    assertThat(causes(run).get(0)).containsExactly(0L, 0L, 0L, 100L);
    assertThat(run.prose()).contains("judged by counting alone");
  }

  @Test
  void aReplayConvertsDurationsAndShowsEachStretchWithItsPhases() throws IOException {
    Cli run =
        run(
                "replay --min-jobs 1 --capacity-scale 1 --policy fcfs --placement first"
                    + " --spill-cost 0.5 --load-time 5s --drain-time 1s --schedule-csv",
                HEADER + "a,p,3,0,0,10,n1,bert\nb,p,2,1,1,11,n0,bert\nc,p,1,100,100,110,n0,bert\n",
                TWO_NODES)
            .expect(0);
    // a ran at speed 2 and takes twice as long on n0. b spills, at the pace of n0. c finds its
    // model.
    assertThat(run.file("csv/stretches.csv").lines().skip(1))
        .containsExactly(
            "jobs,p,fcfs,8.0,b,1.0,22.0,\"n0:1,n1:1\",1,1.0,false,5.0,1.0,false",
            "jobs,p,fcfs,8.0,a,0.0,26.0,n0:3,0,1.0,false,5.0,1.0,false",
            "jobs,p,fcfs,8.0,c,100.0,111.0,n0:1,0,1.0,true,0.0,1.0,false");
    assertThat(run.rows(ReplayRow.TABLE))
        .filteredOn(row -> row.typeUse() != null)
        .extracting(ReplayRow::extraNodes, ReplayRow::warmShare, ReplayRow::typeUse)
        .containsExactly(tuple(1.0 / 3, 1.0 / 3, "old=0.247748;new=0.0472973"));
  }

  @Test
  void theTailGateKeepsAShortBatchOffTheSlowCard() throws IOException {
    Cli run =
        run(
                "replay --min-jobs 1 --capacity-scale 1 --policy fcfs,fcfs:tail-gate=true"
                    + " --placement first",
                "job_id,gpus,submit_time,duration\na,1,0,10\nb,1,0,10\nc,1,0,10\n",
                "node,gpus,speed\nslow,1,0.25\nfast,1,1\n")
            .expect(0);
    assertThat(run.rows(ScheduleRow.TABLE))
        .extracting(ScheduleRow::endS)
        .containsExactly(40.0, 10.0, 20.0, 10.0, 20.0, 30.0);
  }

  @Test
  void aPlanSizesInNodesAndComparesCardsAndPlacements() throws IOException {
    String jobs =
        TrueCluster.HEADER + TrueCluster.draw(new SplittableRandom(1), 0.8, 0).rows("p", 0);
    Cli run =
        run(
                "plan --policy easy --spill-cost 0.1 --target mean=10m --card old,quick=2 --try"
                    + " easy,easy:placement=first",
                jobs,
                "node,pool,gpus,type\nn[1-7],p,8,old\nn8,p,4,old\n")
            .expect(0);
    Map<String, Double> sized =
        run.rows(SizingRow.TABLE).stream()
            .filter(row -> row.holds() == Holds.DROP && row.capacityGpus() != null)
            .collect(Collectors.toMap(SizingRow::scenario, SizingRow::capacityGpus));
    assertThat(sized.values()).allMatch(gpus -> gpus % 8 == 4);
    assertThat(sized.get("card quick=2 + try easy")).isLessThan(sized.get("card old + try easy"));
    assertThat(sized.get("card old + try easy"))
        .isLessThan(sized.getOrDefault("card old + try easy:placement=first", Double.MAX_VALUE));
    assertThat(run.prose()).contains(" more nodes of 8 GPUs: ", "Simulated on 8 nodes");
    double replayed =
        Cli.ok(
                run.folder(),
                "replay --spill-cost 0.1 --capacity-scale 1 --policy easy --estimates limit")
            .rows(ReplayRow.TABLE)
            .stream()
            .filter(row -> row.policy().equals("easy"))
            .findFirst()
            .orElseThrow()
            .meanDelayS();
    assertThat(run.rows(PlanRow.TABLE))
        .filteredOn(
            row ->
                row.scenario().equals("today")
                    && row.holds() == Holds.DROP
                    && row.band() == JobGroup.ALL)
        .extracting(PlanRow::meanDelayS)
        .containsExactly(replayed);
  }

  @Test
  void onlyTheBusyViewHasTheNodes() throws IOException {
    Path log = new JobLog().pool("p", 400, 5, 1, 2, 3).save(temp);
    String place = "place --seeds 2 --capacity p=16 --job-size p=8 --load 0.6 --policy first-fit";
    List<PlacementRow> plain = Cli.ok(temp.resolve("out"), place, log).rows(PlacementRow.TABLE);
    List<PlacementRow> onNodes =
        Cli.ok(temp.resolve("out"), place + " --node-size 4 --spill-cost never", log)
            .rows(PlacementRow.TABLE);
    assertThat(onNodes.get(0)).isEqualTo(plain.get(0));
    assertThat(onNodes.get(1).slowdown()).isGreaterThan(1.1 * plain.get(1).slowdown());
  }

  @ParameterizedTest
  @CsvSource({"--spill-cost 0.1, 1.201, 0.076", "--spill-cost never, 1.328, 0"})
  void simulateAgreesWithASeparateImplementation(String options, double response, double extraNodes)
      throws IOException {
    JsonNode result =
        new ObjectMapper()
            .readTree(
                Cli.ok(
                        null,
                        "simulate --json --policy fcfs --gpus 64 --node-size 8 --load 0.6 --jobs"
                            + " 80000 --seeds 16 --needs 1:0.5,2:0.2,4:0.15,8:0.1,16:0.04,32:0.01 "
                            + options)
                    .out());
    assertThat(result.get("mean_response").asDouble()).isCloseTo(response, withinPercentage(4));
    assertThat(result.get("extra_nodes").asDouble()).isCloseTo(extraNodes, within(0.02));
  }

  @Test
  void withOneModelNearlyEveryStartIsWarm() throws IOException {
    String simulate =
        "simulate --json --policy fcfs --gpus 4 --needs 1 --load 0.1 --seeds 1 --load-time 0.5"
            + " --models ";
    assertThat(
            new ObjectMapper()
                .readTree(Cli.ok(null, simulate + 0).out())
                .get("mean_response")
                .asDouble())
        .isCloseTo(1.5, within(0.03));
    assertThat(
            new ObjectMapper()
                .readTree(Cli.ok(null, simulate + 1).out())
                .get("warm_share")
                .asDouble())
        .isGreaterThan(0.999);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "replay | n0,q,8,a,1 | 2 | names the pools q, which the log does not have",
        "replay | n0,p,8,a,1;n1,q,8,a,1 | 0 | pools that have no job in the log: q",
        "replay | n0,p,8,a,0 | 2 | speed of node 'n0'",
        "replay | n0,p,4,a,2.5E+00;n1,p,4,a, | 0 | though others like them do, so they count as 1:"
            + " n1.",
        "replay | n0,p,4,,2;n1,p,4,,n/a | 0 | though others like them do, so they count as 1: n1.",
        "replay | n0,p,4,a,2;n1,p,4,b, | 0 | so they count as 1 (see --speed): b.",
        "replay | n0,p,3,a,1 | 0 | The pool 'p' ran a job of 4",
        "replay --capacity p=9 | n0,p,8,a,1 | 2 | and --capacity another number",
        "replay --speed b=2 | n0,p,8,a,1 | 2 | a type of the nodes: a",
        "replay --node-size p=4 | n0,p,8,a,1 | 2 | Both --nodes and --node-size",
        "replay --spill-cost never --placement warm | n0,p,8,a,1 | 2 | with a spill cost of never,"
            + " compact",
        "replay --policy fcfs:placement=best | n0,p,8,a,1 | 2 | one of compact, first",
        "plan --card h100 --gpus 16 | n0,p,8,a,1 | 2 | TYPE=SPEED",
        "explain --force c@10@n9 | n0,p,8,a,1 | 2 | the nodes are n0"
      })
  void whatContradictsTheLogIsRefusedOrReportedByName(
      String line, String nodes, int status, String message) throws IOException {
    assertThat(
            run(line, SCATTERED, "node,pool,gpus,type,speed\n" + nodes.replace(';', '\n'))
                .expect(status)
                .err())
        .contains(message);
  }

  @Test
  void theWorkedExampleComesOutAsTheManualShows() throws IOException {
    String manual = Files.readString(Cli.ROOT.resolve("docs/explain.md"));
    Path example = Cli.ROOT.resolve("docs/warm-models");
    String explain =
        "explain --load-time 10s --drain-time 2s --metric makespan --policy"
            + " lookahead:objective=progress --baseline ";
    for (String baseline :
        List.of("lookahead:objective=completion", "fcfs:placement=warm", "fcfs")) {
      Cli run =
          Cli.ok(
              temp.resolve("out"),
              explain + baseline,
              example.resolve("jobs.csv"),
              "--nodes",
              example.resolve("nodes.csv"));
      assertThat(manual)
          .contains(
              Stream.concat(
                      Stream.of(run.rows(LossRow.TABLE).get(0).lossS()),
                      run.rows(ComparisonRow.ELSEWHERE).stream().map(ComparisonRow::lossS))
                  .map(Words::amount)
                  .collect(Collectors.joining(" | ", "| `" + baseline + "` | ", " |")));
    }
    assertThat(
            Cli.ok(temp.resolve("out"), explain + "fcfs --force j12@166@fast")
                .rows(InterventionRow.TABLE))
        .extracting(InterventionRow::removedS)
        .containsExactly(20.0);
  }
}

package dev.headroom.bridge.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.analysis.evidence.DowntimeRow;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Machines;
import dev.headroom.simulation.site.Shape;
import dev.headroom.simulation.site.SiteRules;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One pool of two large nodes and two small ones, of which the partition long has the first. */
class RuleBookTest {
  private static final Owner ANN = new Owner("ann", "bio");
  private static final List<ListedNode> NODES =
      List.of(
          new ListedNode("a1", List.of("gpu", "long"), 8, "a100", null, 64, 1_000, 1),
              new ListedNode("a2", List.of("gpu"), 8, "a100", null, 64, 1_000, 1),
          new ListedNode("v1", List.of("gpu"), 4, "v100", null, 16, 500, 1),
              new ListedNode("v2", List.of("gpu"), 4, "v100", null, 16, 500, 1));

  private static ReplayedSite site(Map<String, Long> gpus, DowntimeRow... downtime) {
    SiteModel model =
        new SiteModel(
            Map.of("p", NODES),
            NODES.stream().map(ListedNode::name).toList(),
            List.of("p"),
            Set.of(),
            10,
            640,
            Partitions.UNKNOWN,
            UsageLimits.NONE,
            true,
            true,
            List.of(downtime),
            new LogEvidence(
                List.of(), List.of(), List.of(), List.of(), Set.of(), List.of(), List.of(), true,
                900),
            KueueQueues.NONE);
    return ReplayedSite.onNodes(model, List.of("p"), gpus, true);
  }

  private static JobKind kind(String partition, String type, long gpus, long nodes, long cpus) {
    RuleBook book = new RuleBook(site(Map.of()), Map.of());
    book.kindOf(
        ANN, new JobRequest("p", partition, "", type, "", cpus, 0, nodes, 0), 1_000 * gpus, 0);
    return book.rules().kinds().get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gpu  | ''   | 2  | 1 | 8   | 1 of {0, 1, 2, 3} with 2 and 8
          gpu  | v100 | 2  | 1 | 8   | 1 of {2, 3} with 2 and 8
          long | ''   | 2  | 1 | 8   | 1 of {0} with 2 and 8
          gpu  | ''   | 8  | 2 | 64  | 2 of {0, 1} with 4 and 32
          gpu  | ''   | 1  | 1 | 999 | 1 of {0, 1, 2, 3} with 1 and 0
          long | ''   | 16 | 2 | 2   | 2 of {0, 1} with 8 and 0
          """)
  void aJobKeepsItsShapeAsFarAsSomeNodesAllow(
      String partition, String type, long gpus, long nodes, long cpus, String expected) {
    Shape shape = kind(partition, type, gpus, nodes, cpus).shape();
    assertThat(
            shape.nodes()
                + " of "
                + shape.eligible()
                + " with "
                + shape.gpusEach()
                + " and "
                + shape.cpusEach())
        .isEqualTo(expected);
  }

  @Test
  void theSizeFactorIsAShareOfTheWholeCluster() {
    assertThat(kind("gpu", "", 16, 2, 64).factors().size()).isEqualTo((2.0 / 10 + 64.0 / 640) / 2);
  }

  @Test
  void aSmallerPoolKeepsEveryKindOfNodeAndALargerOneCopiesItsLast() {
    assertThat(site(Map.of("p", 20L)).nodes())
        .extracting(node -> node.listed().name())
        .containsExactly("a1", "a2", "v1");
    assertThat(site(Map.of("p", 30L)).nodes())
        .extracting(node -> node.listed().gpus())
        .containsExactly(8, 8, 4, 4, 4, 2);
  }

  @Test
  void aReservationOfAllNodesCoversNewOnesAndADrainThatNeverEndedEndsWithTheLog() {
    SiteRules rules =
        new RuleBook(
                site(
                    Map.of("p", 28L),
                    new DowntimeRow("t", "r", "a1,a2,v1,v2", 50L, 100, 200L, 0),
                    new DowntimeRow("t", null, "a2", null, 300, null, 0)),
                Map.of())
            .rules();
    assertThat(rules.outages()).containsExactly(new SiteRules.Outage(51, 100, 200));
    assertThat(rules.machines().downtime())
        .containsExactly(
            new Machines.Downtime(
                BitSet.valueOf(new long[] {2}), new SiteRules.Outage(300, 300, 900), false));
  }
}

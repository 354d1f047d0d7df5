package dev.headroom.ingest.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteTest {
  private static final List<PoolKey> POOLS = List.of(new PoolKey("t", "a"), new PoolKey("t", "b"));

  @TempDir Path temp;

  private static Site read(Site stored, String... capacities) throws IOException {
    return new SiteReader(Resource.GPU, warning -> {})
        .read(
            new Site(
                Site.Capacities.of(List.of(capacities)), Site.Nodes.NONE, Site.Scheduler.UNKNOWN),
            stored);
  }

  private static Site withNodes(
      Map<String, Integer> sizes, Map<String, Double> speeds, String... capacities) {
    List<ListedNode> nodes = List.of(new ListedNode("n1", List.of("a"), 8, "a100", null));
    return new Site(
        Site.Capacities.of(List.of(capacities)),
        new Site.Nodes("nodes.csv", nodes, sizes, speeds),
        Site.Scheduler.UNKNOWN);
  }

  @Test
  void aCommandChangesOnlyWhatItNames() throws IOException {
    Site site = read(read(Site.UNKNOWN, "t/a=4", "b=2"), "a=6");
    assertThat(new SitePools(site, POOLS).capacities()).isEqualTo(Map.of("a", 6_000L, "b", 2_000L));
  }

  @Test
  void aFileReplacesEarlierValuesIsReadAgainAndIsNotMissedOnceItIsGone() throws IOException {
    Path file = Files.writeString(temp.resolve("pools.csv"), "pool,gpus\na,16\n");
    Site site = read(read(Site.UNKNOWN, "a=4", "b=2"), file.toString());
    assertThat(new SitePools(site, POOLS).capacities())
        .isEqualTo(Map.of("a", 16_000L, "b", 2_000L));
    Files.writeString(file, "pool,gpus\na,24\n");
    Site again = read(site);
    Files.delete(file);
    assertThat(new SitePools(read(again), POOLS).capacities()).containsEntry("a", 24_000L);
  }

  @Test
  void speedsAreForgottenWithTheirNodes() {
    Site site = withNodes(Map.of(), Map.of("a100", 2.0), "b=2");
    assertThat(site.parts()).containsExactly(SitePart.CAPACITY, SitePart.NODES, SitePart.SPEED);
    assertThat(site.without(Set.of(SitePart.NODES)).parts()).containsExactly(SitePart.CAPACITY);
  }

  @Test
  void aSiteThatContradictsItselfOrTheLogIsRefused() {
    Map.of(
            withNodes(Map.of(), Map.of(), "a=4"), "--nodes gives the pool 'a' 8 GPUs",
            withNodes(Map.of("a", 4), Map.of()), "Both --nodes and --node-size",
            withNodes(Map.of("c", 4), Map.of()), "--node-size names the pool 'c'",
            withNodes(Map.of(), Map.of("h100", 2.0)), "a type of the nodes: a100")
        .forEach(
            (site, message) ->
                assertThatThrownBy(() -> SiteChecks.require(new SitePools(site, POOLS)))
                    .hasMessageContaining(message));
  }

  @Test
  void whatIsStatedOfOnlySomePoolsIsWarnedOf() {
    assertThat(new SiteWarnings(new SitePools(withNodes(Map.of(), Map.of(), "c=4"), POOLS)).all())
        .containsExactly(
            "No nodes are stated for some pools, whose GPUs stay interchangeable: b.",
            "A capacity is stated for pools that have no job in the log: c.");
  }
}

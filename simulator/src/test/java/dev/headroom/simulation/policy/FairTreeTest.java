package dev.headroom.simulation.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.site.SiteRules;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FairTreeTest {
  private static final List<Owner> OWNERS =
      List.of(
          new Owner("p1", "physics"),
          new Owner("p2", "physics"),
          new Owner("p3", "physics"),
          new Owner("b1", "biology"),
          new Owner("b2", "biology"),
          new Owner("c1", "chemistry"));

  /** Each user holds so many GPUs from 0 to 10. */
  private static FairTree after(long halfLife, long... gpus) {
    FairTree tree = new FairTree(OWNERS, List.of(), halfLife);
    int[] users = IntStream.range(0, gpus.length).filter(user -> gpus[user] > 0).toArray();
    Arrays.stream(users).forEach(user -> tree.changeHolding(user, gpus[user], 0));
    Arrays.stream(users).forEach(user -> tree.changeHolding(user, -gpus[user], 10));
    return tree;
  }

  private static List<Long> ranks(FairTree tree, long now) {
    return IntStream.range(0, OWNERS.size())
        .mapToObj(user -> Math.round(OWNERS.size() * tree.factor(user, now)))
        .toList();
  }

  @Test
  void everyUserOfALighterAccountRanksAboveEveryUserOfAHeavierOne() {
    // Chemistry used 5, biology 7 and physics 9. So p3, who used nothing, is behind b1, who used 6.
    assertThat(ranks(after(0, 8, 1, 0, 6, 1, 5), 10)).containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
  }

  @Test
  void usersThatTieShareTheHigherRankAndTheNextSkipsIt() {
    assertThat(ranks(after(0, 2, 2, 5, 0, 0, 0), 10)).containsExactly(3L, 3L, 1L, 6L, 6L, 6L);
  }

  @Test
  void theUsersOfAccountsThatTieAreMergedByUsageOverTheirShare() {
    // Each account used 12. Over its mean, the users used 0.25, 1.25, 1.5; 0.83, 1.17; and 1.
    assertThat(ranks(after(0, 1, 5, 6, 5, 7, 12), 10)).containsExactly(6L, 2L, 1L, 5L, 3L, 4L);
  }

  @Test
  void sharesWeighUsageAtEveryLevelAndIdleUsersAreRankedToo() {
    FairTree tree =
        new FairTree(
            OWNERS,
            List.of(
                new SiteRules.Share("physics", "", "science", 1),
                new SiteRules.Share("biology", "", "science", 9),
                new SiteRules.Share("science", "", "", 4),
                new SiteRules.Share("biology", "b1", "", 10),
                new SiteRules.Share("arts", "idle", "", 1)),
            0);
    long[] gpus = {1, 2, 3, 6, 1, 5};
    IntStream.range(0, gpus.length).forEach(user -> tree.changeHolding(user, gpus[user], 0));
    // For each share, arts used 0, science 13 / 4 and chemistry 5. In science, biology used 7 / 9
    // and physics 6.
    assertThat(
            IntStream.range(0, gpus.length).mapToObj(user -> Math.round(7 * tree.factor(user, 10))))
        .containsExactly(4L, 3L, 2L, 6L, 5L, 1L);
  }

  @ParameterizedTest
  @CsvSource({"290, true", "310, false"})
  void eightGpusWeighAsMuchAsOneThreeHalfLivesLater(long later, boolean recentUserIsAhead) {
    FairTree tree = after(100, 8);
    tree.changeHolding(1, 1, later);

    assertThat(tree.factor(1, later + 10) > tree.factor(0, later + 10))
        .isEqualTo(recentUserIsAhead);
  }

  @Test
  void aLogOfThousandsOfHalfLivesDoesNotOverflow() {
    FairTree tree = after(1, 8);
    tree.changeHolding(3, 2, 5_000);
    tree.changeHolding(4, 1, 5_000);

    assertThat(ranks(tree, 9_000).subList(3, 5)).containsExactly(1L, 2L);
  }
}

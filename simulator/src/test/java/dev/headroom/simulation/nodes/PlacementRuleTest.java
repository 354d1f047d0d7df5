package dev.headroom.simulation.nodes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each rule against its wording, which sorts every free GPU or node for every job. */
class PlacementRuleTest {
  @ParameterizedTest
  @EnumSource(PlacementRule.class)
  void aRuleTakesWhatItsWordingSays(PlacementRule rule) {
    for (int seed = 0; seed < 100; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      NodeLayout layout =
          new NodeLayout(
              IntStream.range(0, 1 + random.nextInt(9))
                  .mapToObj(
                      node ->
                          new Node("n" + node, 1 + random.nextInt(8), "", 1 + random.nextInt(3)))
                  .toList());
      GpuPool pool = new GpuPool(layout, HardwareRules.USUAL.with(rule, false), 1);
      List<Integer> free = new ArrayList<>(IntStream.range(0, layout.gpus()).boxed().toList());
      Map<Integer, Integer> models = new HashMap<>();
      List<int[]> running = new ArrayList<>();
      for (int step = 0; step < 100; step++) {
        int need = 1 + random.nextInt(random.nextBoolean() ? 3 : 14);
        int model = random.nextInt(3);
        if (need <= free.size()) {
          Collections.sort(free);
          List<Integer> expected =
              plain(rule, layout, free, need, gpu -> models.getOrDefault(gpu, -1) == model);
          boolean onFewest =
              plain(PlacementRule.COMPACT, layout, free, need, gpu -> false).stream()
                      .map(layout::nodeOf)
                      .distinct()
                      .count()
                  == layout.fewestNodes(need);
          assertThat(pool.free().fitsOnFewestNodes(need)).isEqualTo(onFewest);
          int[] gpus = pool.take(need, model);
          assertThat(Arrays.stream(gpus).boxed().toList())
              .isEqualTo(expected.stream().sorted().toList());
          pool.setModel(gpus, model);
          expected.forEach(gpu -> models.put(gpu, model));
          free.removeAll(expected);
          running.add(gpus);
        } else if (!running.isEmpty()) {
          int[] gpus = running.remove(random.nextInt(running.size()));
          pool.release(gpus, gpus.length);
          Arrays.stream(gpus).forEach(free::add);
        }
      }
    }
  }

  @Test
  void fractionsShareTheFullestGpuThatHasRoomAndNeverSpanTwo() {
    GpuPool pool = new GpuPool(new NodeLayout(Node.equal(2, 2)), HardwareRules.USUAL, 10);
    assertThat(Stream.of(6L, 7L, 2L).map(need -> pool.take(need, FreeGpus.NONE)[0]))
        .containsExactly(0, 1, 1);
    assertThat(List.of(pool.hasRoom(4), pool.hasRoom(5))).containsExactly(true, false);
    pool.release(new int[] {0}, 6);
    assertThat(List.of(pool.hasRoom(10), pool.hasRoom(11))).containsExactly(true, false);
  }

  private static List<Integer> plain(
      PlacementRule rule,
      NodeLayout layout,
      List<Integer> free,
      int need,
      Predicate<Integer> isWarm) {
    Function<Integer, Long> freeBeside =
        gpu -> free.stream().filter(other -> layout.nodeOf(other) == layout.nodeOf(gpu)).count();
    Comparator<Integer> fastest = Comparator.comparingDouble(gpu -> -layout.speedOf(gpu));
    Comparator<Integer> fewest = Comparator.comparing(freeBeside);
    if (rule == PlacementRule.COMPACT
        && free.stream().noneMatch(gpu -> freeBeside.apply(gpu) >= need)) {
      int node = layout.nodeOf(free.stream().sorted(fewest.reversed()).findFirst().orElseThrow());
      Map<Boolean, List<Integer>> onNode =
          free.stream().collect(Collectors.partitioningBy(gpu -> layout.nodeOf(gpu) == node));
      return Stream.concat(
              onNode.get(true).stream(),
              plain(rule, layout, onNode.get(false), need - onNode.get(true).size(), isWarm)
                  .stream())
          .toList();
    }
    Comparator<Integer> order =
        switch (rule) {
          case COMPACT ->
              Comparator.<Integer, Boolean>comparing(gpu -> freeBeside.apply(gpu) < need)
                  .thenComparing(fewest);
          case FIRST -> Comparator.naturalOrder();
          case FULLEST -> need < layout.largestNode() ? fewest : fewest.reversed();
          case FASTEST -> fastest;
          case WARM ->
              Comparator.<Integer, Boolean>comparing(isWarm.negate()::test).thenComparing(fastest);
        };
    return free.stream().sorted(order).limit(need).toList();
  }
}

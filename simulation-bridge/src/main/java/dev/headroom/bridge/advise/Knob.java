package dev.headroom.bridge.advise;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One thing that can be turned, or two that are turned together. At most one of its steps is
 * advised for a goal.
 *
 * @param steps the mildest first
 * @param parts of a pair, its two knobs; otherwise none
 */
record Knob(List<Step> steps, List<Knob> parts) {

  static Knob of(Stream<Step> steps) {
    return new Knob(steps.distinct().toList(), List.of());
  }

  /** The first steps of both, then their second steps, and so on. */
  static Knob pair(Knob one, Knob other) {
    int steps =
        one.isEmpty() || other.isEmpty() ? 0 : Math.max(one.steps.size(), other.steps.size());
    return new Knob(
        IntStream.range(0, steps)
            .mapToObj(index -> one.step(index).plus(other.step(index)))
            .filter(step -> !step.contradictsItself())
            .toList(),
        List.of(one, other));
  }

  boolean isEmpty() {
    return steps.isEmpty();
  }

  boolean isFree() {
    return steps.stream().allMatch(step -> step.addedGpus() == 0);
  }

  /** The same with only some of its steps. */
  Knob keeping(Predicate<Step> wanted) {
    return new Knob(
        steps.stream().filter(wanted).toList(),
        parts.stream().map(part -> part.keeping(wanted)).toList());
  }

  private Step step(int index) {
    return steps.get(Math.min(index, steps.size() - 1));
  }
}

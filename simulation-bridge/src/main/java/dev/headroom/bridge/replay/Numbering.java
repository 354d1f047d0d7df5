package dev.headroom.bridge.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each distinct value a number, from 0, in the order in which they come. */
public final class Numbering<T> {
  private final List<T> values = new ArrayList<>();
  private final Map<T, Integer> numbers = new HashMap<>();

  public int numberOf(T value) {
    return numbers.computeIfAbsent(
        value,
        key -> {
          values.add(key);
          return values.size() - 1;
        });
  }

  T get(int number) {
    return values.get(number);
  }
}

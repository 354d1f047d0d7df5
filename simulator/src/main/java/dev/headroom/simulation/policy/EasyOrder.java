package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The orders in which {@code easy} can try its waiting jobs. */
public enum EasyOrder {
  ARRIVAL,
  LARGEST,
  SMALLEST,
  FAIRSHARE,
  EXPANSION,
  WFP;

  static final String KEY = "order";

  /** A weight under which no two sizes or shares are rounded to the same priority. */
  private static final String HEAVY = "9999999999";

  static List<String> names() {
    return Arrays.stream(values()).map(EasyOrder::toString).toList();
  }

  static EasyOrder named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** The policy {@code easy} in this order. */
  public PolicySpec policy() {
    return this == ARRIVAL ? PolicySpec.EASY : PolicySpec.parse("easy:" + KEY + "=" + this);
  }

  Ranking ranking(Engine engine) {
    return switch (this) {
      case ARRIVAL -> Priority.with(engine, Map.of());
      case LARGEST -> Priority.with(engine, Map.of("size", HEAVY));
      case SMALLEST -> Priority.with(engine, Map.of("size", HEAVY, "favor-small", "true"));
      case FAIRSHARE -> Priority.with(engine, Map.of("fairshare", HEAVY));
      case EXPANSION -> WaitOverLimit.expansion(engine);
      case WFP -> WaitOverLimit.wfp(engine);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package dev.headroom.simulation.boundary;

import dev.headroom.simulation.workload.Workload;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongFunction;

/**
 * The probes along one axis. Each is simulated once, when it is first asked for, and with no more
 * effort than its use needs. A <em>full</em> probe has every seed. A <em>partial</em> one has a
 * quarter of them. A <em>glance</em> also has only one short horizon, and only shows where to
 * probe, or that large jobs hardly wait.
 */
public final class Curve {

  /**
   * A partial probe has settled its side if both alpha and the likely alpha are this far from the
   * line.
   */
  private static final double PLAIN_DISTANCE = 0.25;

  /**
   * Calling a size safe takes a wider margin, since the likely alpha reads low where few jobs run
   * at once.
   */
  private static final double PLAIN_DISTANCE_UNDER = 0.6;

  /** Large jobs whose slowdown is under this are far from starving, whatever a longer run shows. */
  private static final double HARDLY_WAITING = 1.5;

  private final LongFunction<Workload> workloadAt;
  private final SearchSettings settings;
  private final NavigableMap<Long, ProbeResult> full = new TreeMap<>();

  /** The full and the partial ones. */
  private final NavigableMap<Long, ProbeResult> readings = new TreeMap<>();

  private final NavigableMap<Long, ProbeResult> glances = new TreeMap<>();

  public Curve(LongFunction<Workload> workloadAt, SearchSettings settings) {
    this.workloadAt = workloadAt;
    this.settings = settings;
  }

  /** The full probe at a step. */
  public ProbeResult at(long step) {
    ProbeResult known = readings.get(step);
    return keep(
        step, known == null ? settings.read(workloadAt.apply(step)) : settings.complete(known));
  }

  /**
   * A probe that is good for the side of the line on which a step lies: partial where that is
   * plain, and else full.
   */
  public ProbeResult settled(long step) {
    ProbeResult probe = atLeastPartial(step);
    double byAlpha = probe.alpha() - settings.alphaLine();
    double byResponse = probe.likelyAlpha() - settings.alphaLine();
    boolean plainlyOver = Math.min(byAlpha, byResponse) > PLAIN_DISTANCE;
    boolean plainlyUnder = byAlpha < -PLAIN_DISTANCE && byResponse < -PLAIN_DISTANCE_UNDER;
    return plainlyOver || plainlyUnder ? probe : at(step);
  }

  /** Any probe at a step, which is a glance unless a better one is there. */
  public ProbeResult glance(long step) {
    ProbeResult known = readings.get(step);
    return known != null
        ? known
        : glances.computeIfAbsent(step, key -> settings.glance(workloadAt.apply(key)));
  }

  /** Whether a glance is enough to show that large jobs keep up at a step. */
  public boolean hardlyWaits(long step) {
    return glance(step).slowdown() < HARDLY_WAITING;
  }

  /** The full probes so far, by step. */
  public NavigableMap<Long, ProbeResult> fullProbes() {
    return Collections.unmodifiableNavigableMap(full);
  }

  /** The full and the partial probes so far, by step. */
  public NavigableMap<Long, ProbeResult> readings() {
    return Collections.unmodifiableNavigableMap(readings);
  }

  /** The best probe of every step so far, glances included. */
  NavigableMap<Long, ProbeResult> everyProbe() {
    NavigableMap<Long, ProbeResult> all = new TreeMap<>(glances);
    all.putAll(readings);
    return all;
  }

  ProbeResult atLeastPartial(long step) {
    ProbeResult known = readings.get(step);
    return known != null ? known : keep(step, settings.readPart(workloadAt.apply(step)));
  }

  private ProbeResult keep(long step, ProbeResult probe) {
    readings.put(step, probe);
    if (probe.seeds() == settings.seeds().size()) {
      full.put(step, probe);
    }
    return probe;
  }
}

package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Arrivals;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.PlacementRule;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A policy with its settings, written {@code NAME} or {@code NAME:key=value:key=value}.
 *
 * @param settings those that were typed
 * @param site what the cluster's configuration adds to them
 * @param own where it is a user's policy; null for a built-in one
 */
public record PolicySpec(
    String name, Map<String, String> settings, SiteSettings site, @Nullable OutsidePolicy own)
    implements Serializable {
  /** Every policy takes these, which overrule the pool's own rules. */
  private static final Setting PLACEMENT =
      new Setting("placement", Setting.Kind.PLACEMENT, "compact");

  private static final Setting TAIL_GATE = new Setting("tail-gate", Setting.Kind.SWITCH, "false");
  private static final List<Setting> OF_HARDWARE = List.of(PLACEMENT, TAIL_GATE);

  /** The policies that the stages use by default, or as a control. */
  public static final PolicySpec FCFS = parse("fcfs");

  public static final PolicySpec EASY = parse("easy");
  public static final PolicySpec SLURM = parse("slurm");
  public static final PolicySpec KUEUE = parse("kueue");
  public static final PolicySpec FIRST_FIT = parse("first-fit");
  public static final PolicySpec SRPT = parse("srpt");
  public static final PolicySpec SRPT_NP = parse("srpt-np");

  public PolicySpec {
    for (Setting setting : OF_HARDWARE) {
      setting.check(name, settings.getOrDefault(setting.key(), setting.usual()));
    }
    if (own == null) {
      check(Policies.named(name), withoutHardware(settings));
      check(Policies.named(name), site.values());
    }
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  /** A built-in policy. */
  public static PolicySpec parse(String text) {
    return parse(text, SiteSettings.NONE, null);
  }

  public static PolicySpec parse(String text, SiteSettings site, @Nullable OutsidePolicy own) {
    String[] parts = text.split(":", -1);
    Map<String, String> settings = new LinkedHashMap<>();
    for (int index = 1; index < parts.length; index++) {
      String[] setting = parts[index].split("=", 2);
      if (setting.length < 2 || settings.put(setting[0], setting[1]) != null) {
        throw new IllegalArgumentException(
            "Invalid policy: " + text + " (NAME:key=value, with each key once)");
      }
    }
    return new PolicySpec(parts[0], settings, site, own);
  }

  /** Every built-in policy, with its default settings. */
  public static List<PolicySpec> all() {
    return Policies.names().stream().map(PolicySpec::parse).toList();
  }

  public Policy create(Engine engine) {

    return type()
        .factory()
        .create(engine, new Settings(withoutHardware(inForce()), engine.source().units()));
  }

  /** An engine under this policy. It has nodes if the hardware or the policy asks for them. */
  public Engine engine(
      long capacity, long restartCost, Arrivals arrivals, Hardware hardware, Listener listener) {
    return engine(capacity, restartCost, arrivals, hardware, this::create, listener);
  }

  /** The same with something that stands between the engine and this policy. */
  public Engine engine(
      long capacity,
      long restartCost,
      Arrivals arrivals,
      Hardware hardware,
      Function<Engine, Policy> policy,
      Listener listener) {
    Hardware nodes =
        runsOnNodes(hardware) ? new Hardware(hardware.nodes(), rules(hardware.rules())) : null;
    return new Engine(capacity, restartCost, arrivals, nodes, preempts(), policy, listener);
  }

  public boolean runsOnNodes(Hardware hardware) {
    return !hardware.isPlain()
        || has(PolicyType.Trait.CHOOSES_GPUS)
        || settings.containsKey(PLACEMENT.key())
        || settings.containsKey(TAIL_GATE.key());
  }

  /**
   * A pool's rules with what this policy's settings change in them. Refuses rules that it cannot
   * follow.
   */
  public HardwareRules rules(HardwareRules pools) {
    return pools.with(
        PlacementRule.named(settings.getOrDefault(PLACEMENT.key(), pools.placement().toString())),
        Boolean.parseBoolean(
            settings.getOrDefault(TAIL_GATE.key(), String.valueOf(pools.tailGate()))));
  }

  /** The settings that are the policy's own, without those that every policy takes. */
  public static Map<String, String> withoutHardware(Map<String, String> settings) {
    Map<String, String> own = new LinkedHashMap<>(settings);
    OF_HARDWARE.forEach(setting -> own.remove(setting.key()));
    return own;
  }

  /** The site's settings, with each that was typed in its place. */
  public Map<String, String> inForce() {
    Map<String, String> values = new LinkedHashMap<>(site.values());
    values.putAll(settings);
    return values;
  }

  /**
   * The same policy on a site whose configuration has changed. What changed there wins over what
   * was typed.
   */
  public PolicySpec reconfigured(Map<String, String> changed) {
    Map<String, String> typed = new LinkedHashMap<>(settings);
    typed.keySet().removeIf(key -> !Objects.equals(changed.get(key), site.values().get(key)));
    return has(PolicyType.Trait.RUNS_A_SITE)
        ? new PolicySpec(name, typed, new SiteSettings(changed, site.remarks()), own)
        : this;
  }

  /** What it ranks jobs by. */
  public Order order() {
    return type().order();
  }

  public boolean has(PolicyType.Trait trait) {
    return type().traits().contains(trait);
  }

  public boolean preempts() {
    return has(PolicyType.Trait.PREEMPTS);
  }

  /** Whether its decisions may depend on how many real GPUs a need stands for. */
  public boolean countsGpus() {
    return own != null
        || type().settings().stream().anyMatch(setting -> setting.kind() == Setting.Kind.GPU_TIME);
  }

  /** Whether its decisions may depend on who a job belongs to. */
  public boolean goesByOwner() {
    return own != null
        || EasyOrder.FAIRSHARE.toString().equals(settings.get(EasyOrder.KEY))
        || new Settings(inForce(), Units.PLAIN).weight(Priority.FAIR_SHARE) > 0;
  }

  /** About how many times as long as srpt it takes for a job, for estimates of the time left. */
  public int relativeCost() {
    return has(PolicyType.Trait.CHOOSES_GPUS)
        ? 1_000
        : has(PolicyType.Trait.PLANS_BY_LIMITS) ? 10 : 1;
  }

  /** The key of a time that was typed without a unit, if there is one. */
  public Optional<String> timeWithoutUnit() {
    return type().settings().stream()
        .filter(setting -> setting.isPlainTime(settings.getOrDefault(setting.key(), "")))
        .map(Setting::key)
        .findFirst();
  }

  /** How far ahead it reserves GPUs, in seconds; empty if it has no such limit. */
  public OptionalDouble windowSeconds(Units units) {
    return type().settings().stream()
        .filter(setting -> setting.key().equals(BackfillPolicy.WINDOW))
        .mapToLong(new Settings(inForce(), units)::ticks)
        .filter(ticks -> ticks < Settings.FOREVER)
        .mapToDouble(ticks -> (double) ticks / units.ticksPerSecond())
        .findFirst();
  }

  /**
   * How many waiting jobs it tries in a decision; {@code Integer.MAX_VALUE} if it has no such
   * limit.
   */
  public int depth() {
    return type().settings().stream()
        .filter(setting -> setting.key().equals(BackfillPolicy.DEPTH))
        .mapToInt(new Settings(inForce(), Units.PLAIN)::count)
        .findFirst()
        .orElse(Integer.MAX_VALUE);
  }

  /** Whether this is a filling policy on a pool where its guarantee does not hold. */
  public boolean mayLeaveGaps(long capacity, long[] needs) {
    return has(PolicyType.Trait.FILLS_POWERS_OF_TWO)
        && LongStream.concat(LongStream.of(capacity), Arrays.stream(needs))
            .anyMatch(size -> Long.bitCount(size) != 1);
  }

  /** As it was typed, and as tables show it. */
  @Override
  public String toString() {
    return spell(settings);
  }

  /** As it would be typed without the site's configuration. */
  public String inFull() {
    return spell(inForce());
  }

  private String spell(Map<String, String> values) {
    return values.isEmpty()
        ? name
        : values.entrySet().stream()
            .map(Object::toString)
            .collect(Collectors.joining(":", name + ":", ""));
  }

  private PolicyType type() {
    return own == null ? Policies.named(name) : own.type();
  }

  private static void check(PolicyType type, Map<String, String> values) {
    List<String> keys = type.settings().stream().map(Setting::key).toList();
    values.forEach(
        (key, value) -> {
          if (!keys.contains(key)) {
            throw new IllegalArgumentException(
                "Invalid setting of "
                    + type.name()
                    + ": "
                    + key
                    + (keys.isEmpty() ? " (it has none)" : " (one of " + keys + ")"));
          }
          type.settings().get(keys.indexOf(key)).check(type.name(), value);
        });
  }
}

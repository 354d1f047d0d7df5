package dev.headroom.simulation.own;

import dev.headroom.simulation.api.SchedulingPolicy;
import dev.headroom.simulation.policy.Order;
import dev.headroom.simulation.policy.OutsidePolicy;
import dev.headroom.simulation.policy.PolicyType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A user's policy, as its jar declares it. */
public record OwnPolicy(String name, String className, boolean preempts, PolicyJar jar)
    implements OutsidePolicy {
  public OwnPolicy {
    if (!name.matches("[a-z][a-z0-9-]{0,63}")) {
      throw new IllegalArgumentException(
          className
              + " is named '"
              + name
              + "'; a name has lower-case letters, digits and hyphens");
    }
  }

  /** What it ranks by is not known, so explanations go by arrival. */
  @Override
  public PolicyType type() {
    return new PolicyType(
        name,
        Order.ARRIVAL,
        preempts ? Set.of(PolicyType.Trait.PREEMPTS) : Set.of(),
        List.of(),
        (engine, settings) -> new OwnPolicyAdapter(engine, this, instance(settings.values())));
  }

  /** A new instance with its settings. */
  SchedulingPolicy instance(Map<String, String> settings) {
    if (!jar.isAtHand()) {
      throw new PolicyFault(
          name, "comes from " + jar.name() + ", which must be named again, with the policy");
    }
    return jar.loader().during(() -> configured(settings));
  }

  private SchedulingPolicy configured(Map<String, String> settings) {
    try {
      SchedulingPolicy policy =
          jar.loader()
              .loadClass(className)
              .asSubclass(SchedulingPolicy.class)
              .getConstructor()
              .newInstance();
      policy.configure(Collections.unmodifiableMap(settings));
      return policy;
    } catch (IllegalArgumentException e) {
      throw new PolicyFault(name, "refuses the settings " + settings + ": " + e.getMessage());
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      throw PolicyFault.threw(name, e);
    }
  }
}

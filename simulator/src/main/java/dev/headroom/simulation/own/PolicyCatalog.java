package dev.headroom.simulation.own;

import dev.headroom.simulation.policy.Policies;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.SiteSettings;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The policies that one command can name: the built-in ones and the user's own.
 *
 * @param slurm what the cluster's configuration says of the policy {@code slurm}
 */
public record PolicyCatalog(List<OwnPolicy> own, SiteSettings slurm) {
  public static final PolicyCatalog BUILT_IN = new PolicyCatalog(List.of(), SiteSettings.NONE);

  /** Tables use this name for what the log itself shows. */
  private static final String RECORDED = "recorded";

  public PolicyCatalog {
    Set<String> taken = new HashSet<>(Policies.names());
    taken.add(RECORDED);
    for (OwnPolicy policy : own) {
      if (!taken.add(policy.name())) {
        throw new IllegalArgumentException(
            "Invalid name of "
                + policy.className()
                + ": "
                + policy.name()
                + " (one that no other policy has)");
      }
    }
  }

  public List<String> names() {
    return Stream.concat(Policies.names().stream(), own.stream().map(OwnPolicy::name)).toList();
  }

  /** Reads {@code NAME:key=value}, with the name in any case. */
  public PolicySpec parse(String text) {
    String typed = text.strip().replaceFirst("(?s):.*", "");
    String name = typed.toLowerCase(Locale.ROOT);
    if (!names().contains(name)) {
      throw new IllegalArgumentException(
          "Invalid policy: '" + typed + "' is not one of " + String.join(", ", names()));
    }
    OwnPolicy found =
        own.stream().filter(policy -> policy.name().equals(name)).findFirst().orElse(null);
    PolicySpec spec =
        PolicySpec.parse(
            name + text.strip().substring(typed.length()),
            name.equals(PolicySpec.SLURM.name()) ? slurm : SiteSettings.NONE,
            found);
    if (found != null) {
      // Only the policy can tell whether its settings are sound.
      found.instance(PolicySpec.withoutHardware(spec.settings()));
    }
    return spec;
  }
}

package dev.headroom.pipeline.options;

import dev.headroom.simulation.own.OwnPolicy;
import dev.headroom.simulation.own.PolicyJar;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.SiteSettings;
import org.jspecify.annotations.Nullable;

/**
 * A policy as the manifest holds it where its text is not all: with what Slurm's configuration gave
 * it, or with the jar that it came from.
 *
 * @param policy as it was typed
 */
record StoredPolicy(String policy, SiteSettings site, @Nullable Origin origin) {
  /** The jar itself is not kept. */
  record Origin(String jar, String sha256, String className, boolean preempts) {}

  /** Its text, where that says everything. */
  static Object of(PolicySpec spec) {
    if (spec.own() instanceof OwnPolicy own) {
      return new StoredPolicy(
          spec.toString(),
          spec.site(),
          new Origin(own.jar().name(), own.jar().sha256(), own.className(), own.preempts()));
    }
    return spec.site().equals(SiteSettings.NONE)
        ? spec.toString()
        : new StoredPolicy(spec.toString(), spec.site(), null);
  }

  PolicySpec spec() {
    return PolicySpec.parse(
        policy,
        site,
        origin == null
            ? null
            : new OwnPolicy(
                policy.split(":")[0],
                origin.className(),
                origin.preempts(),
                new PolicyJar(origin.jar(), origin.sha256(), new byte[0])));
  }
}

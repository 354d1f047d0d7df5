package dev.headroom.cli.option;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.site.Site;
import dev.headroom.simulation.own.PolicyCatalog;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns the names that the user typed into policies.
 *
 * @param wantsSlurm whether this command gave Slurm's configuration, which must then be used
 * @param wasFound whether the configuration only lay beside the log
 */
public record PolicyChoice(PolicyCatalog catalog, Site site, boolean wantsSlurm, boolean wasFound) {
  PolicySpec named(String text) {
    return Converters.checked(() -> catalog.parse(text));
  }

  /**
   * The policies that were typed or else the usual ones, and slurm if it is wanted. The site's own
   * is among the usual ones.
   */
  List<PolicySpec> several(List<String> typed, List<PolicySpec> usual) {
    List<PolicySpec> policies =
        new ArrayList<>(
            typed.isEmpty() ? usual : typed.stream().map(this::named).distinct().toList());
    if (typed.isEmpty()) {
      site.ownPolicy().map(this::named).ifPresent(policies::add);
    }
    if (lacksSlurm(policies)) {
      policies.add(named(PolicySpec.SLURM.name()));
    }
    return List.copyOf(policies);
  }

  /**
   * The same for the search of a boundary, which under a site's own scheduler has to be asked for.
   */
  List<PolicySpec> toPlace(List<String> typed, List<PolicySpec> usual) {
    return typed.isEmpty() && (wasFound || hasQueues()) && !wantsSlurm
        ? usual
        : several(typed, usual);
  }

  /** The cluster's scheduler: the one that was typed, now or earlier, or else the site's own. */
  Optional<PolicySpec> today(@Nullable String typed) {
    return Optional.ofNullable(typed)
        .or(() -> Optional.ofNullable(site.scheduler().policy()))
        .or(site::ownPolicy)
        .map(this::named);
  }

  /** The policy that was typed, or else a configured slurm, or else the command's default. */
  PolicySpec one(String name, boolean typed) {
    return named(typed || site.scheduler().slurm() == null ? name : PolicySpec.SLURM.name());
  }

  /** Refuses a configuration that none of the policies would use. */
  public void requireUsed(List<PolicySpec> policies) {
    if (lacksSlurm(policies)) {
      throw new UserError(
          "--slurm-conf sets up the policy slurm, which is not among those named. Name it, or leave"
              + " the option out.");
    }
  }

  boolean hasQueues() {
    return site.rules().queues().hasAny();
  }

  private boolean lacksSlurm(List<PolicySpec> policies) {
    return wantsSlurm
        && policies.stream().noneMatch(policy -> policy.name().equals(PolicySpec.SLURM.name()));
  }
}

package dev.headroom.pipeline;

import dev.headroom.data.io.Location;
import dev.headroom.data.io.Sha256;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.site.Site;
import dev.headroom.simulation.api.SchedulingPolicy;
import dev.headroom.simulation.own.OwnPolicy;
import dev.headroom.simulation.own.PolicyCatalog;
import dev.headroom.simulation.own.PolicyJar;
import dev.headroom.simulation.policy.SiteSettings;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** The jars that add to the built-in policies. */
public record PolicyFiles(List<String> jars) {
  /** A jar travels with every task that uses it. */
  private static final int MOST_JAR_BYTES = 16 << 20;

  /** Takes the scheduler whose configuration sets up the policy slurm. */
  public PolicyCatalog read(Site.Scheduler scheduler) throws IOException {
    SiteSettings slurm =
        scheduler.slurm() == null
            ? SiteSettings.NONE
            : new SiteSettings(scheduler.slurm().settings(), scheduler.slurm().remarks());
    try {
      List<OwnPolicy> own = new ArrayList<>();
      for (String jar : new LinkedHashSet<>(jars)) {
        own.addAll(policiesOf(jar));
      }
      return new PolicyCatalog(own, slurm);
    } catch (IllegalArgumentException e) {
      throw new UserError(String.valueOf(e.getMessage()), e);
    }
  }

  private static List<OwnPolicy> policiesOf(String name) throws IOException {
    Location file = Location.of(name);
    if (!file.exists() || file.isFolder()) {
      throw new UserError(name + ": no such file. Check the path of the jar.");
    }
    if (file.size() > MOST_JAR_BYTES) {
      throw new UserError(
          name
              + ": the jar is over the limit of "
              + Words.count(MOST_JAR_BYTES)
              + " bytes. Leave Headroom and Spark out of it.");
    }
    try (InputStream in = file.open()) {
      byte[] bytes = in.readAllBytes();
      List<OwnPolicy> policies = new PolicyJar(file.name(), Sha256.of(bytes), bytes).policies();
      if (policies.isEmpty()) {
        throw new UserError(
            name
                + ": no policy found. It must be a jar that lists its policies' classes in"
                + " META-INF/services/"
                + SchedulingPolicy.class.getName()
                + ".");
      }
      return policies;
    }
  }
}

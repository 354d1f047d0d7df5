package dev.headroom.pipeline;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.Progress;
import dev.headroom.ingest.slurm.SlurmScheduling;
import dev.headroom.simulation.policy.SiteSettings;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's scheduler, as far as it was stated.
 *
 * @param slurmConf the address of Slurm's configuration
 * @param slurm what it held when it was last read
 * @param policy the scheduler as it was typed, which wins over the configuration
 */
public record SiteScheduler(
    @Nullable String slurmConf, @Nullable SiteSettings slurm, @Nullable String policy) {
  public static final SiteScheduler UNKNOWN = new SiteScheduler(null, null, null);

  /** Reads a configuration, and warns of what it has that the policy leaves out. */
  public static SiteScheduler read(String slurmConf, Progress progress) throws IOException {
    SiteScheduler read = read(slurmConf);
    requireNonNull(read.slurm).remarks().forEach(progress::warn);
    return read;
  }

  private static SiteScheduler read(String slurmConf) throws IOException {
    SlurmScheduling scheduling = SlurmScheduling.read(slurmConf);
    return new SiteScheduler(
        Location.of(slurmConf).toString(),
        new SiteSettings(scheduling.settings(), scheduling.remarks()),
        null);
  }

  /** With the configuration as it is now, if it is still there. */
  SiteScheduler readAgain() throws IOException {
    return slurmConf != null && Location.of(slurmConf).exists()
        ? read(slurmConf).withPolicy(policy)
        : this;
  }

  SiteScheduler withPolicy(@Nullable String otherPolicy) {
    return new SiteScheduler(slurmConf, slurm, otherPolicy);
  }
}

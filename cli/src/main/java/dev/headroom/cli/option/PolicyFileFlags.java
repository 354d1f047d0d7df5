package dev.headroom.cli.option;

import dev.headroom.data.user.Progress;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.pipeline.Pipeline;
import dev.headroom.pipeline.PolicyFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The files that policies come from. */
@Heading("Schedulers")
public final class PolicyFileFlags {
  @Option(
      names = "--slurm-conf",
      paramLabel = "FILE",
      description =
          "A slurm.conf, or what 'scontrol show config' prints. It sets up the policy slurm, and"
              + " adds it.")
  @Nullable String slurmConf;

  @Option(
      names = "--policy-jar",
      paramLabel = "FILE",
      description = "A jar of your own policies, which can then be named.")
  List<String> jars = new ArrayList<>();

  /** For a command that has no output folder to remember a scheduler. */
  public PolicyChoice read(Progress progress) throws IOException {
    return choice(new SiteReader(Resource.GPU, progress::warn).read(stated()));
  }

  public PolicyChoice read(Pipeline pipeline) throws IOException {
    return choice(pipeline.add(stated()));
  }

  private Site stated() {
    return Site.UNKNOWN.with(new Site.Scheduler(slurmConf, null, null));
  }

  private PolicyChoice choice(Site site) throws IOException {
    Site.Scheduler scheduler = site.scheduler();
    return new PolicyChoice(
        new PolicyFiles(jars).read(scheduler),
        site,
        slurmConf != null,
        site.wasFound(scheduler.file()));
  }
}

package dev.headroom.cli.option;

import dev.headroom.simulation.policy.Policies;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What placing and replaying share. */
@Heading("Schedulers")
public final class SchedulerFlags {

  /** For the help. */
  static final class PolicyNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Policies.names().iterator();
    }
  }

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      split = ",",
      completionCandidates = PolicyNames.class,
      description = {
        "Any of ${COMPLETION-CANDIDATES}. Settings follow a name, as in slurm:window=48h.",
        "Default: srpt to place; fcfs,easy,srpt,srpt-np to replay."
      })
  List<String> policies = new ArrayList<>();

  @Mixin public PolicyFileFlags files = new PolicyFileFlags();

  @Mixin RestartFlags restart = new RestartFlags();

  @Mixin HardwareFlags hardware = new HardwareFlags();
  @Mixin MinJobsFlags minJobs = new MinJobsFlags();

  public long minJobs() {
    return minJobs.value();
  }
}

package dev.headroom.bridge.site;

import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Machines;
import dev.headroom.simulation.site.Shape;
import dev.headroom.simulation.site.SiteRules;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Sorts the jobs of one replay into kinds, and then gives the site's rules as the engine takes
 * them. A tick is a millisecond.
 */
public final class RuleBook {
  private static final long MINUTE = 60_000;

  /**
   * A time limit that no user would type is some job's exact length. Those are rounded up to this,
   * which keeps the kinds few.
   */
  private static final long ROUNDED = 15 * MINUTE;

  private record Job(Owner owner, JobRequest request, long milliGpus, long timeLimit) {}

  private final ReplayedSite site;
  private final double stretch;
  private final Downtimes downtimes;
  private final Charges charges;
  private final Shapes shapes;
  private final Standings standings;
  private final Claims claims;
  private final Map<Job, Integer> kindOfJob = new HashMap<>();
  private final Map<JobKind, Integer> numbers = new LinkedHashMap<>();

  /** Takes the most that some accounts hold of a pool, in thousandths of a GPU. */
  public RuleBook(ReplayedSite site, Map<String, Long> caps) {
    this(site, caps, 1);
  }

  /** Also takes the factor on all run times. */
  public RuleBook(ReplayedSite site, Map<String, Long> caps, double stretch) {
    this.site = site;
    this.stretch = stretch;
    downtimes = new Downtimes(site);
    charges = new Charges(site, caps, stretch);
    shapes = new Shapes(site);
    standings = new Standings(site, shapes);
    claims = new Claims(site);
  }

  /** False where every job is as plain as in a pool that has no site. */
  public boolean tellsJobsApart() {
    return mayKeepJobsWaiting() || standings.matter() || site.hasQueues();
  }

  public boolean mayKeepJobsWaiting() {
    return charges.mayHaveAny() || !downtimes.whole.isEmpty() || !downtimes.partial.isEmpty();
  }

  /** The number of a job's kind. Its time limit is 0 if it has none. */
  public int kindOf(Owner owner, JobRequest request, long milliGpus, long timeLimit) {
    long rounded = timeLimit % MINUTE == 0 ? timeLimit : (timeLimit / ROUNDED + 1) * ROUNDED;
    return kindOfJob.computeIfAbsent(
        new Job(owner, request, milliGpus, rounded),
        job -> numbers.computeIfAbsent(kind(job), any -> numbers.size()));
  }

  /** The stated limits that a job passes all by itself. */
  public Stream<String> passedAlone(
      Owner owner, JobRequest request, long milliGpus, long timeLimit) {
    return charges.passedAlone(owner, request, milliGpus, timeLimit);
  }

  /** For the jobs that have been given their kinds. */
  public SiteRules rules() {
    return new SiteRules(
        List.copyOf(numbers.keySet()),
        charges.limits,
        downtimes.whole,
        standings.shares(),
        site.hasNodes()
            ? new Machines(
                shapes.machines(),
                downtimes.partial,
                downtimes.loads(),
                1_000 * site.model().partitions().requeueSeconds())
            : Machines.UNKNOWN,
        claims.cohorts());
  }

  private JobKind kind(Job job) {
    List<JobKind.Charge> own = charges.of(job.owner, job.request, job.milliGpus);
    Shape shape =
        site.hasNodes() ? shapes.of(job.request, (int) (job.milliGpus / JobRow.MILLI)) : null;
    return new JobKind(
        own,
        charges.booksTime(own)
            ? Math.round(stretch * (double) job.timeLimit)
            : downtimes.whole.isEmpty() ? 0 : job.timeLimit,
        standings.matter() ? standings.partition(job.request) : JobKind.Partition.ONLY,
        shape,
        standings.matter() ? standings.factors(job.owner, job.request, job.milliGpus, shape) : null,
        site.hasQueues() ? claims.of(job.request, job.milliGpus) : null);
  }
}

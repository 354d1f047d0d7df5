package dev.headroom.simulation.workload;

import dev.headroom.simulation.engine.Arrivals;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Jobs;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.SiteRules;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Given jobs as the engine's arrivals. A job's tag is its number among them. */
public final class RecordedJobs implements Arrivals {

  private final JobColumns given;
  private final SizeClasses classes;
  private final boolean exactEstimates;
  private @Nullable List<Owner> owners;

  public RecordedJobs(JobColumns given) {
    this.given = given;
    classes = new SizeClasses(given);
    exactEstimates =
        IntStream.range(0, given.size())
            .allMatch(number -> given.estimate(number) == given.duration(number));
  }

  /** Takes jobs without owners, in arrival order, as parallel arrays. */
  public RecordedJobs(long[] submitTimes, long[] needs, long[] durations, long[] estimates) {
    this(
        new JobColumns() {
          @Override
          public int size() {
            return submitTimes.length;
          }

          @Override
          public long submitTime(int number) {
            return submitTimes[number];
          }

          @Override
          public long need(int number) {
            return needs[number];
          }

          @Override
          public long duration(int number) {
            return durations[number];
          }

          @Override
          public long estimate(int number) {
            return estimates[number];
          }

          @Override
          public Owner owner(int number) {
            return Owner.UNKNOWN;
          }
        });
  }

  public int size() {
    return given.size();
  }

  public long duration(int number) {
    return given.duration(number);
  }

  @Override
  public long[] needs() {
    return classes.needs();
  }

  @Override
  public boolean exactEstimates() {
    return exactEstimates;
  }

  @Override
  public long submitTime(int number) {
    return given.submitTime(number);
  }

  @Override
  public int add(int number, long submitTime, Jobs jobs) {
    return jobs.add(
        number,
        submitTime,
        classes.of(number),
        given.duration(number),
        given.estimate(number),
        number);
  }

  @Override
  public void submit(int number, Engine engine) {
    engine.submit(classes.of(number), given.duration(number), given.estimate(number), number);
  }

  @Override
  public Owner owner(int number) {
    return given.owner(number);
  }

  @Override
  public int model(Jobs jobs, int job) {
    return given.model(jobs.tag(job));
  }

  @Override
  public List<Owner> owners() {
    if (owners == null) {
      owners = IntStream.range(0, size()).mapToObj(given::owner).distinct().toList();
    }
    return owners;
  }

  @Override
  public Units units() {
    return given.units();
  }

  @Override
  public SiteRules rules() {
    return given.rules();
  }

  @Override
  public JobKind kind(int sizeClass) {
    return classes.kind(sizeClass);
  }

  @Override
  public long firstSubmitted(Jobs jobs, int job) {
    return given.firstSubmitted(jobs.tag(job));
  }

  @Override
  public int array(int number) {
    return given.array(number);
  }

  /** Runs every job to its end, in a new engine that was made for these jobs. */
  public void run(Engine engine) {
    for (int number = 0; number < size(); number++) {
      engine.advanceTo(submitTime(number));
      submit(number, engine);
    }
    engine.drain(Long.MAX_VALUE);
  }

  /** When each job would have run under a policy. */
  public Schedule schedule(long capacity, long restartCost, PolicySpec policy) {
    Schedule schedule = new Schedule(size());
    run(policy.engine(capacity, restartCost, this, Hardware.NONE, schedule));
    return schedule;
  }
}

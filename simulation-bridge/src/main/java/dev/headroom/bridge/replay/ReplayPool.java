package dev.headroom.bridge.replay;

import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.engine.Units;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.JobColumns;
import dev.headroom.simulation.workload.RecordedJobs;
import dev.headroom.simulation.workload.Timetable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * The jobs of a pool that fit a capacity and their accounts' caps, in the engine's terms. A job's
 * number in the engine is its index in {@link #jobs}.
 */
public final class ReplayPool {
  /** A tick is a millisecond, and a time without a unit counts seconds. */
  private static final double TICKS_A_SECOND = 1_000;

  /** Those of a pool whose jobs are counted in whole GPUs. */
  public static final Units UNITS = new Units(TICKS_A_SECOND, TICKS_A_SECOND, 1);

  private final PoolJobs jobs;
  private final Estimates estimates;
  private final Hardware hardware;
  private final long unit;
  private final long capacity;
  private final Map<String, Long> caps = new HashMap<>();
  private final RecordedJobs recorded;

  /** Takes the jobs in arrival order, and the capacity in thousandths of a GPU. */
  public ReplayPool(
      List<ReplayJob> given,
      long capacityMilliGpus,
      Estimates estimates,
      AccountCaps caps,
      Hardware hardware) {
    PoolJobs all = PoolJobs.of(given);
    this.hardware = hardware;
    this.estimates = estimates;
    jobs =
        all.select(
            index ->
                all.milliGpus(index) <= capacityMilliGpus
                    && caps.allow(all.owner(index), all.milliGpus(index)));
    unit =
        jobs.indexes()
            .mapToLong(jobs::milliGpus)
            .reduce(
                hardware.isPlain()
                    ? capacityMilliGpus
                    : ArithmeticUtils.gcd(capacityMilliGpus, JobRow.MILLI),
                (common, size) -> size % common == 0 ? common : ArithmeticUtils.gcd(common, size));
    capacity = capacityMilliGpus / unit;
    caps.milliGpus().forEach((account, cap) -> this.caps.put(account, cap / unit));

    recorded = new RecordedJobs(new Columns());
  }

  /** Those of a pool whose unit of need is so many thousandths of a GPU. */
  public static Units unitsOf(long unit) {
    return new Units(TICKS_A_SECOND, TICKS_A_SECOND, (double) JobRow.MILLI / (double) unit);
  }

  public PoolJobs jobs() {
    return jobs;
  }

  /** The thousandths of a GPU in the engine's unit of need. */
  public long unit() {
    return unit;
  }

  /** In the engine's unit. */
  public long capacity() {
    return capacity;
  }

  public RecordedJobs recorded() {
    return recorded;
  }

  /** When each job would have run, by its index in {@link #jobs}. */
  public Timetable schedule(PolicySpec policy, long restartCostMillis) {
    Timetable timetable = new Timetable(jobs.size());
    recorded.run(engine(policy, restartCostMillis, policy::create, timetable));
    return timetable;
  }

  public boolean runsOnNodes(PolicySpec policy) {
    return policy.runsOnNodes(hardware);
  }

  /** An engine for these jobs. Takes what makes the policy, which may put something around it. */
  public Engine engine(
      PolicySpec policy,
      long restartCostMillis,
      Function<Engine, Policy> factory,
      Listener listener) {
    return policy.engine(capacity, restartCostMillis, recorded, hardware, factory, listener);
  }

  private final class Columns implements JobColumns {
    @Override
    public int size() {
      return jobs.size();
    }

    @Override
    public long submitTime(int number) {
      return jobs.submit(number);
    }

    @Override
    public long need(int number) {
      return jobs.milliGpus(number) / unit;
    }

    @Override
    public long duration(int number) {
      return ReplayJob.atSpeedOne(jobs.duration(number), jobs.speed(number));
    }

    @Override
    public long estimate(int number) {
      return ReplayJob.atSpeedOne(jobs.estimate(number, estimates), jobs.speed(number));
    }

    @Override
    public int model(int number) {
      return jobs.model(number);
    }

    @Override
    public Owner owner(int number) {
      return jobs.owner(number);
    }

    @Override
    public Units units() {
      return unitsOf(unit);
    }

    @Override
    public Map<String, Long> caps() {
      return caps;
    }
  }
}

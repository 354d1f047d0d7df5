package dev.headroom.simulation.site;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a site's rules say of some jobs.
 *
 * @param charges in the order in which their limits are checked
 * @param timeLimit in ticks; 0 where no rule goes by it
 * @param shape null where a job needs only its GPUs, on as few nodes as hold them
 * @param factors null where its size is its share of the pool's GPUs, and nothing else counts
 */
public record JobKind(
    List<Charge> charges,
    long timeLimit,
    Partition partition,
    @Nullable Shape shape,
    @Nullable Factors factors,
    Cohorts.@Nullable Claim claim) {

  /** Of jobs that are in no queue of Kueue's. */
  public JobKind(
      List<Charge> charges,
      long timeLimit,
      Partition partition,
      @Nullable Shape shape,
      @Nullable Factors factors) {
    this(charges, timeLimit, partition, shape, factors, null);
  }

  public static final JobKind PLAIN = new JobKind(List.of(), 0, Partition.ONLY, null, null);

  /**
   * What a job adds under a limit.
   *
   * @param limit its place in {@link SiteRules#limits}
   * @param checked false where it counts towards the limit, and is not stopped by it
   */
  public record Charge(int limit, long amount, boolean checked) {}

  /**
   * Where jobs queue, and how they stand to those of other partitions or QOSs.
   *
   * @param nodes by their numbers; null for all
   * @param tier a job of a higher one goes first, whatever its priority; from 0
   * @param victimClass a number for jobs that the same others can preempt, with the first to go
   *     lowest; or {@link #SAFE}
   * @param victims the classes that its jobs can preempt
   */
  public record Partition(@Nullable BitSet nodes, int tier, int victimClass, Set<Integer> victims) {
    public static final int SAFE = -1;
    public static final Partition ONLY = new Partition(null, 0, SAFE, Set.of());
  }

  /**
   * The factors of a job's priority that do not change while it waits, each from 0 to 1.
   *
   * @param size NaN where that is its share of the pool's GPUs
   * @param usage what a tick of its running adds to its owner's usage
   */
  public record Factors(
      double size,
      double partition,
      double qos,
      double association,
      double cpus,
      double memory,
      double gpus,
      long usage) {}
}

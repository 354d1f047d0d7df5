package dev.headroom.simulation.nodes;

/**
 * One stretch in which a job holds some GPUs, as it is foreseen at its start. It loads, computes
 * and drains. Times are in ticks.
 *
 * @param gpus their numbers, ascending
 * @param work what the job has left to compute, in ticks at speed 1 on the fewest nodes
 * @param speed that of the slowest GPU
 * @param pace the ticks that one tick of work takes, at that speed and on these nodes
 */
@SuppressWarnings("ArrayRecordComponent") // Millions are made, and none is compared.
public record NodeAllocation(
    int[] gpus,
    long start,
    long work,
    double speed,
    int extraNodes,
    double pace,
    boolean warm,
    long load,
    long drain) {
  /** Keeps a product that no double holds, such as 10 x 1.1, from costing a tick. */
  private static final double ALLOWANCE = 1e-14;

  /** Longer than any run, and still safe to add to a time. */
  private static final double LONGEST = 0x1p61;

  /** The ticks that some work takes at a pace, rounded up. */
  public static long ticks(long work, double pace) {
    return pace == 1
        ? work
        : (long) Math.min(LONGEST, Math.ceil((double) work * pace * (1 - ALLOWANCE)));
  }

  public long compute() {
    return ticks(work, pace);
  }

  /** How long the same GPUs would be held for other work, such as the job's estimate. */
  public long lengthFor(long otherWork) {
    return load + ticks(Math.max(0, otherWork), pace) + drain;
  }

  public long length() {
    return lengthFor(work);
  }

  public long loadedBy(long time) {
    return Math.min(load, time - start);
  }

  public long computedBy(long time) {
    return Math.max(0, Math.min(compute(), time - start - load));
  }

  public long drainedBy(long time) {
    return time - start - loadedBy(time) - computedBy(time);
  }

  /** The work that is done by a time, rounded down. */
  public long workDoneBy(long time) {
    long computed = computedBy(time);
    return computed == compute()
        ? work
        : pace == 1
            ? computed
            : Math.min(work, (long) ((double) computed / pace * (1 + ALLOWANCE)));
  }
}

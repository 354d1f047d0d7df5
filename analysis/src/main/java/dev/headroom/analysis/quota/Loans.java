package dev.headroom.analysis.quota;

import dev.headroom.data.table.Millis;
import dev.headroom.ingest.assemble.TraceSummary;
import dev.headroom.simulation.quota.Ledger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Follows what each quota of a site borrows and lends as a log goes by. */
public final class Loans {

  private final QuotaTree tree;
  private final Ledger ledger;
  private final int[] roots;

  /** By the quota: what it lends at present, and its sums over time in milliseconds. */
  private final double[] lent;

  private final double[] borrowedSums;
  private final double[] lentSums;
  private final long[] overMillis;

  /**
   * By the root of a tree: what its queues borrow, what all could lend, and what is unused whatever
   * the limits.
   */
  private final long[] borrowed;

  private final long[] lendable;
  private final long[] unused;

  /** Takes a ledger of that tree, which the caller goes on charging. */
  public Loans(QuotaTree tree, Ledger ledger) {
    this.tree = tree;
    this.ledger = ledger;
    roots = IntStream.range(0, ledger.size()).map(ledger::root).toArray();
    lent = new double[roots.length];
    borrowedSums = new double[roots.length];
    lentSums = new double[roots.length];
    overMillis = new long[roots.length];
    borrowed = new long[roots.length];
    lendable = new long[roots.length];
    unused = new long[roots.length];
  }

  /** Catches up with the ledger. */
  public void update() {
    Arrays.fill(borrowed, 0);
    Arrays.fill(lendable, 0);
    Arrays.fill(unused, 0);
    for (int quota = 0; quota < roots.length; quota++) {
      borrowed[roots[quota]] += Math.max(0, -idle(quota));
      lendable[roots[quota]] += lendable(quota);
      unused[roots[quota]] += idle(quota);
    }
    for (int quota = 0; quota < roots.length; quota++) {
      int root = roots[quota];
      lent[quota] =
          (double) lendable(quota)
              * Math.min(1, (double) borrowed[root] / (double) Math.max(1, lendable[root]));
    }
  }

  /** Lets time pass with all as it was at the last update. Takes the ledger in that same state. */
  public void elapse(long millis) {
    for (int quota = 0; quota < roots.length && millis > 0; quota++) {
      borrowedSums[quota] += (double) Math.max(0, -idle(quota)) * (double) millis;
      lentSums[quota] += lent[quota] * (double) millis;
      overMillis[quota] += idle(quota) < 0 && ledger.room(quota) < 0 ? millis : 0;
    }
  }

  public double lent(int quota) {
    return lent[quota];
  }

  /** What is unused in a quota's whole tree. */
  public long unusedAround(int quota) {
    return unused[roots[quota]];
  }

  /** The quota in the same tree that has most unused that it may not lend. */
  public int greatestHoarder(int quota) {
    return IntStream.range(0, roots.length)
        .filter(other -> roots[other] == roots[quota] && other != quota)
        .boxed()
        .max(Comparator.comparingLong(ledger::unusedOwn))
        .orElse(quota);
  }

  /** For each quota in a cohort, and each other that was passed. */
  public List<BorrowingRow> rows(String trace) {
    return IntStream.range(0, roots.length)
        .filter(
            quota ->
                overMillis[quota] > 0
                    || (tree.entry(quota).isQueue()
                        ? roots[quota] != quota
                        : ledger.limit(quota).most() > 0))
        .mapToObj(
            quota ->
                new BorrowingRow(
                    trace,
                    tree.entry(quota).holder().name(),
                    tree.entry(roots[quota]).holder().name(),
                    tree.entry(quota).flavor(),
                    borrowedSums[quota] / TraceSummary.MILLI_GPU_MS_AN_HOUR,
                    lentSums[quota] / TraceSummary.MILLI_GPU_MS_AN_HOUR,
                    Millis.toSeconds(overMillis[quota])))
        .toList();
  }

  /** Of its own nominal quota. It is negative for a queue that borrows. */
  private long idle(int quota) {
    return ledger.limit(quota).most() - (ledger.height(quota) == 0 ? ledger.held(quota) : 0);
  }

  private long lendable(int quota) {
    return Math.max(
        0,
        Math.min(
            idle(quota),
            ledger.height(quota) == 0 ? ledger.limit(quota).mayLend() : Ledger.UNLIMITED));
  }
}

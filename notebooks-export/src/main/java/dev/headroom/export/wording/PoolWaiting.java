package dev.headroom.export.wording;

import dev.headroom.analysis.causes.IdleRow;
import dev.headroom.analysis.queue.Cause;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.Band;
import dev.headroom.analysis.waits.LongWaitRow;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.analysis.waits.WaitCaveatRow;
import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.store.Tables;
import dev.headroom.ingest.tables.NeverStartedRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.PreemptionRow;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What is stored about the recorded waits of one pool. Its lists are empty if they were not walked.
 *
 * @param causes those of its bands, accounts and months
 * @param preemptible whether its jobs run on GPUs that other partitions take back
 */
public record PoolWaiting(
    List<WaitRow> rows,
    List<WaitCauseRow> causes,
    List<IdleRow> idle,
    List<PreemptionRow> preemptions,
    boolean preemptible,
    List<LongWaitRow> longest,
    List<WaitCaveatRow> caveats,
    Optional<NeverStartedRow> neverStarted) {

  static Function<PoolKey, PoolWaiting> read(Tables tables) throws IOException {
    Map<PoolKey, List<WaitRow>> rows = Results.byPool(tables.read(WaitRow.TABLE));
    Map<PoolKey, List<LongWaitRow>> longest = Results.byPool(tables.read(LongWaitRow.TABLE));
    Map<PoolKey, List<WaitCaveatRow>> caveats = Results.byPool(tables.read(WaitCaveatRow.TABLE));
    Map<PoolKey, List<NeverStartedRow>> neverStarted =
        Results.byPool(tables.read(NeverStartedRow.TABLE));
    Map<PoolKey, List<WaitCauseRow>> causes =
        Results.byPool(
            tables.read(WaitCauseRow.TABLE).stream()
                .filter(
                    row ->
                        row.by() == WaitRow.By.BAND
                            || row.by() == WaitRow.By.ACCOUNT
                            || row.by() == WaitRow.By.MONTH)
                .toList());
    Map<PoolKey, List<IdleRow>> idle = Results.byPool(tables.read(IdleRow.TABLE));
    Map<PoolKey, List<PreemptionRow>> preemptions =
        Results.byPool(tables.read(PreemptionRow.TABLE));
    Set<PoolKey> preemptible = PartitionRow.preemptiblePools(tables.read(PartitionRow.TABLE));
    return pool ->
        new PoolWaiting(
            rows.getOrDefault(pool, List.of()),
            causes.getOrDefault(pool, List.of()),
            idle.getOrDefault(pool, List.of()),
            preemptions.getOrDefault(pool, List.of()),
            preemptible.contains(pool),
            longest.getOrDefault(pool, List.of()),
            caveats.getOrDefault(pool, List.of()),
            neverStarted.getOrDefault(pool, List.of()).stream().findFirst());
  }

  /** The row of all its jobs. */
  public Optional<WaitRow> all() {
    return band(Band.ALL);
  }

  /** The row of the jobs that take a quarter of the pool or more. */
  public Optional<WaitRow> large() {
    return band(Band.LARGE.label());
  }

  /** Of all jobs that started; 0 if none did, or their waits are not known. */
  public double meanSeconds() {
    return all().map(WaitRow::meanWaitS).orElse(0.0);
  }

  public boolean hasStarvedLargeJobs() {
    return large().filter(row -> row.starvedJobs() > 0).isPresent();
  }

  public List<WaitRow> by(WaitRow.By by) {
    return rows.stream().filter(row -> row.by() == by).toList();
  }

  /** The row of all its jobs, and that of each size. */
  public List<WaitRow> bands() {
    return by(WaitRow.By.BAND).stream().filter(row -> !row.group().equals(Band.STARVED)).toList();
  }

  /** The causes of a band, or of all jobs. */
  public CauseShares shares(String band) {
    return band(band).map(this::shares).orElse(new CauseShares(List.of()));
  }

  /** A folder without the finer causes has the five totals, of which held is then unexplained. */
  public CauseShares shares(WaitRow group) {
    return CauseShares.of(
        causes.isEmpty()
            ? Arrays.stream(Cause.values())
                .filter(cause -> group.seconds(cause) > 0)
                .map(
                    cause ->
                        new WaitCauseRow(
                            group.trace(),
                            group.pool(),
                            group.by(),
                            group.group(),
                            cause == Cause.HELD
                                ? Reason.Kind.UNEXPLAINED
                                : Reason.Kind.valueOf(cause.name()),
                            null,
                            false,
                            group.seconds(cause)))
                .toList()
            : causes.stream()
                .filter(row -> row.by() == group.by() && row.group().equals(group.group()))
                .toList());
  }

  private Optional<WaitRow> band(String label) {
    return by(WaitRow.By.BAND).stream().filter(row -> row.group().equals(label)).findFirst();
  }
}

package dev.headroom.bridge.replay;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.pool.SizeRow;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a replay, besides the jobs.
 *
 * @param estimates null for the time limits wherever a pool has some that can be right
 * @param addsOwnPolicy whether the site's scheduler is among the policies unasked, and so is for
 *     its own trace alone
 */
public record ReplayOptions(
    List<PolicySpec> policies,
    List<Double> capacityScales,
    @Nullable Estimates estimates,
    Holds holds,
    long restartCostMillis,
    long minJobs,
    boolean scheduleCsv,
    AccountCaps caps,
    HardwareRules hardware,
    boolean addsOwnPolicy)
    implements Serializable {
  /** An older manifest has no caps, and no rules of hardware. */
  public ReplayOptions {
    caps = Objects.requireNonNullElse(caps, AccountCaps.NONE);
    hardware = Objects.requireNonNullElse(hardware, HardwareRules.USUAL);
  }

  /**
   * The capacities at which a pool is replayed, largest first, in thousandths of a GPU. Scaling
   * down stops at the largest job that the pool itself can hold.
   */
  public List<Long> capacities(PoolRow pool, List<SizeRow> sizes) {
    return capacityScales.stream()
        .map(scale -> capacity(pool, sizes, scale))
        .distinct()
        .sorted(Comparator.reverseOrder())
        .toList();
  }

  long capacity(PoolRow pool, List<SizeRow> sizes, double scale) {
    long own = pool.capacityMilliGpus();
    long largest =
        sizes.stream().mapToLong(SizeRow::milliGpus).filter(size -> size <= own).max().orElse(1);
    long step = own % JobRow.MILLI == 0 && own > JobRow.MILLI ? JobRow.MILLI : 1;
    return Math.max(
        largest,
        BigDecimal.valueOf(scale).multiply(BigDecimal.valueOf(own / step)).longValue() * step);
  }
}

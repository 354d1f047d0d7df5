package dev.headroom.bridge.explain;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import java.io.Serializable;

/** A row of the accounting table. */
public record AccountingRow(
    @Doc("The policy, or the baseline.") String policy,
    @Doc(value = "Useful work. On nodes, that is the time that it took there.", unit = "GPU s")
        double computeGpuS,
    @Doc(
            value = "Held, and spent on restarts or, on nodes, on loading and draining.",
            unit = "GPU s")
        double overheadGpuS,
    @Doc(value = "Free while some job waited.", unit = "GPU s") double idleWaitingGpuS,
    @Doc(value = "Free while no job waited.", unit = "GPU s") double idleEmptyGpuS,
    @Doc(
            value =
                "Capacity x the time from first submit to last end, which is the sum of those"
                    + " four.",
            unit = "GPU s")
        double totalGpuS)
    implements Serializable {
  public static final Table<AccountingRow> TABLE =
      Table.of("accounting", AccountingRow.class, "An explanation: where the GPU time went.");

  static AccountingRow of(String policy, FullSchedule record) {
    return Accounts.of(record).row(policy);
  }
}

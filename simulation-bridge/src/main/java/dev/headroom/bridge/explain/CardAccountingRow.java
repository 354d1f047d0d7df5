package dev.headroom.bridge.explain;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import java.io.Serializable;
import java.util.List;

/** A row of the card_accounting table. */
public record CardAccountingRow(
    @Doc("The policy, or the baseline.") String policy,
    @Doc("The type of card, or its speed where it has no name.") String type,
    @Doc(value = "Computing.", unit = "GPU s") double computeGpuS,
    @Doc(value = "Loading, draining and restarts.", unit = "GPU s") double overheadGpuS,
    @Doc(value = "Free while some job waited.", unit = "GPU s") double idleWaitingGpuS,
    @Doc(value = "Free while no job waited.", unit = "GPU s") double idleEmptyGpuS,
    @Doc(
            value =
                "Its GPUs x the time from first submit to last end, which is the sum of those"
                    + " four.",
            unit = "GPU s")
        double totalGpuS)
    implements Serializable {
  public static final Table<CardAccountingRow> TABLE =
      Table.of(
          "card_accounting",
          CardAccountingRow.class,
          "An explanation on nodes: where the time of each type of card went.");

  static List<CardAccountingRow> of(String policy, FullSchedule record) {
    return Accounts.byCard(record).entrySet().stream()
        .map(
            card -> {
              AccountingRow row = card.getValue().row(policy);
              return new CardAccountingRow(
                  policy,
                  card.getKey(),
                  row.computeGpuS(),
                  row.overheadGpuS(),
                  row.idleWaitingGpuS(),
                  row.idleEmptyGpuS(),
                  row.totalGpuS());
            })
        .toList();
  }

  /** The same figures, with the type beside the policy's name. */
  public AccountingRow labelled() {
    return new AccountingRow(
        policy + " on " + type,
        computeGpuS,
        overheadGpuS,
        idleWaitingGpuS,
        idleEmptyGpuS,
        totalGpuS);
  }
}

package dev.headroom.bridge.plan;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;

/** A row of the plan_accounts table. */
public record PlanAccountRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The changes as they were typed.") String scenario,
    @Doc("The account or, where the log has none, the user.") String account,
    @Doc(value = "Its jobs in the log.", unit = "jobs") long jobs,
    @Doc(value = "Their mean wait in the log.", unit = "s") double meanDelayBeforeS,
    @Doc(value = "Their mean delay in the scenario, anchored to that.", unit = "s")
        double meanDelayS)
    implements OfPool, Serializable {
  public static final Table<PlanAccountRow> TABLE =
      Table.of(
          "plan_accounts",
          PlanAccountRow.class,
          "Who gains and who pays for each change to a site.");
}

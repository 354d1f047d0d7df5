package dev.headroom.bridge.explain;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A row of the interventions table. */
public record InterventionRow(
    @Doc(value = "From when the job was forced to go first, on the log's clock.", unit = "s")
        double timeS,
    @Doc("Why this instant was tried.") String reason,
    @Doc(value = "The job's delay in the rerun.", unit = "s") double jobDelayS,
    @Doc(value = "The metric in the rerun.", unit = "s") double metricS,
    @Doc(value = "How much of the loss that removes; under 0 where it adds to it.", unit = "s")
        double removedS,
    @Doc(value = "How much of the loss stays.", unit = "s") double unexplainedS,
    @Doc(value = "The mean delay of all jobs in the rerun.", unit = "s") double meanDelayS,
    @Doc("The job that is hit worst in the rerun.") String worstJobId,
    @Doc("The node that the job was forced onto, if any.") @Nullable String node)
    implements Serializable {
  public static final Table<InterventionRow> TABLE =
      Table.of(
          "interventions",
          InterventionRow.class,
          "An explanation: the reruns with one decision forced, the best first.");
}

package dev.headroom.bridge.explain;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The row of the loss table. */
public record LossRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The policy that is explained.") String policy,
    @Doc("The policy that it is compared with.") String baseline,
    @Doc(value = "The capacity of the replays.", unit = "GPUs") double capacityGpus,
    @Doc("What is compared.") Metric metric,
    @Doc(
            value =
                "The size from which a job is large: half the capacity or, if none is, the size of"
                    + " the largest.",
            unit = "GPUs")
        double largeFromGpus,
    @Doc(value = "The metric under the policy.", unit = "s") double policyS,
    @Doc(value = "Under the baseline.", unit = "s") double baselineS,
    @Doc(value = "The difference; 0 or less where the policy did not lose.", unit = "s")
        double lossS,
    @Doc("That over the baseline's figure; empty where that is 0.") @Nullable Double lossShare,
    @Doc(value = "The jobs that were replayed.", unit = "jobs") long jobs,
    @Doc(value = "The mean delay of all of them under the policy.", unit = "s") double meanDelayS,
    @Doc(value = "Under the baseline.", unit = "s") double baselineMeanDelayS,
    @Doc("The job that is followed: the one hit worst, or that of --job or --force.") String jobId,
    @Doc(value = "Its size.", unit = "GPUs") double jobGpus,
    @Doc(value = "When it arrived, on the log's clock.", unit = "s") double jobSubmitS,
    @Doc(value = "Its duration.", unit = "s") double jobDurationS,
    @Doc(value = "Its delay under the policy.", unit = "s") double jobDelayS,
    @Doc(value = "Under the baseline.", unit = "s") double jobBaselineDelayS,
    @Doc("The instants at which the policy passed it over.") long passedOver,
    @Doc("Those of them at which it would have fitted.") long passedOverFitting)
    implements OfPool, Serializable {
  public static final Table<LossRow> TABLE =
      Table.of("loss", LossRow.class, "An explanation: the loss, and the job that bears it.");

  public boolean lost() {
    return lossS > 0;
  }
}

package dev.headroom.bridge.explain;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import java.io.Serializable;

/** A row of the decisions table. */
public record DecisionRow(
    @Doc(value = "The instant, on the log's clock.", unit = "s") double timeS,
    @Doc(value = "What was free before the policy decided.", unit = "GPUs") double freeGpus,
    @Doc("Whether the job would have fitted in that.") boolean fits,
    @Doc("Whether it was running, and was preempted now.") boolean preempted,
    @Doc("Its place in the policy's order, from 1.") long rank,
    @Doc(
            value = "The jobs in that order: those that wait or, if the policy preempts, all.",
            unit = "jobs")
        long rivals,
    @Doc("What the policy ranks it by, least first.") double priorityKey,
    @Doc("What that key is.") String keyUnit,
    @Doc(value = "The jobs that were started instead.", unit = "jobs") long startedJobs,
    @Doc(value = "What they took.", unit = "GPUs") double startedGpus,
    @Doc(value = "Those of them that arrived after it.", unit = "jobs") long startedLaterArrivals,
    @Doc("The first few of them, each with its size.") String started)
    implements Serializable {
  public static final String SUBMIT_TIME_KEY = "submit time, s";

  public static final Table<DecisionRow> TABLE =
      Table.of(
          "decisions",
          DecisionRow.class,
          "An explanation: the instants, up to the first 20,000, at which the job was left waiting"
              + " while another started or while it would have fitted.");
}

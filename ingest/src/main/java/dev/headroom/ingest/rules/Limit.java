package dev.headroom.ingest.rules;

import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import java.io.Serializable;

/**
 * The most that running jobs may hold.
 *
 * @param gpuType empty where GPUs of every type count
 * @param booked whether it is on what jobs hold times the time that their limits leave them
 * @param most in the unit of {@link Counted}, times milliseconds if it is booked
 */
public record Limit(Per per, Counted counted, String gpuType, boolean booked, long most)
    implements Serializable {
  private static final double HOUR_MILLIS = 3_600_000;
  private static final double MEGABYTES_A_GIGABYTE = 1_024;

  /** Who has this much, in the order in which Slurm checks. */
  public enum Per {
    /** All jobs of the QOS or the association together. */
    GROUP,
    JOB,
    ACCOUNT,
    USER
  }

  /** What is counted. GPUs are in thousandths, and memory is in megabytes. */
  public enum Counted {
    JOBS,
    GPUS,
    CPUS,
    MEMORY,
    NODES
  }

  /** Whether both are the same setting, so that only the first level that has it decides. */
  public boolean isSameSetting(Limit other) {
    return per == other.per
        && counted == other.counted
        && gpuType.equals(other.gpuType)
        && booked == other.booked;
  }

  /** As in "16 GPUs for each user". */
  public String describe() {
    double amount =
        (double) most
            / (booked ? HOUR_MILLIS : 1)
            / (counted == Counted.GPUS ? (double) JobRow.MILLI : 1)
            / (counted == Counted.MEMORY ? MEGABYTES_A_GIGABYTE : 1);
    String unit =
        switch (counted) {
          case JOBS -> "running job";
          case GPUS -> (gpuType + " GPU").strip();
          case CPUS -> "CPU";
          case MEMORY -> "GB";
          case NODES -> "node";
        };
    String plural = amount == 1 ? "" : "s";
    String what =
        booked
            ? Words.significant(amount, 4) + " " + unit + " hour" + plural + " booked"
            : Words.amount(amount)
                + " "
                + unit
                + (counted == Counted.MEMORY ? " of memory" : plural);
    return what + (per == Per.GROUP ? "" : " for each " + Words.label(per));
  }
}

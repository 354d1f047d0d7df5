package dev.headroom.bridge.replay;

import static dev.headroom.ingest.tables.OfPool.POOL_DOC;
import static dev.headroom.ingest.tables.OfPool.TRACE_DOC;

import dev.headroom.analysis.waits.Band;
import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row of the fidelity table. */
public record FidelityRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(POOL_DOC) String pool,
    @Doc("The policy.") String policy,
    @Doc(
            "keep: with the limits, the downtime and the dependencies, stated or inferred. drop:"
                + " without them.")
        Holds holds,
    @Doc("'all', or a band of size.") String band,
    @Doc(value = "The replayed jobs that were submitted in the window.", unit = "jobs") long jobs,
    @Doc(
            value =
                "The 90th percentile of their recorded waits for a first start, by nearest rank.",
            unit = "s")
        double recordedP90S,
    @Doc(value = "That of their delays in the replay.", unit = "s") double replayedP90S,
    @Doc("(replayed + 600 s) / (recorded + 600 s).") double factor,
    @Doc(
            "In the row of all bands: the worst of factor and 1 / factor over the bands with 30"
                + " jobs or more, if there is one.")
        @Nullable Double gap,
    @Doc("What the policy knew of each job's length: limit, or exact.") Estimates estimates)
    implements OfPool, Serializable {

  public static final Table<FidelityRow> TABLE =
      Table.of(
          "fidelity",
          FidelityRow.class,
          "How near each policy's replay at the real capacity comes to the recorded waits.");

  /** A replay whose gap is wider does not reproduce the log. */
  public static final double WIDEST_TRUSTED_GAP = 2;

  public static final int FEWEST_JOBS_FOR_A_GAP = 30;

  /** A 90th percentile of fewer jobs is their longest wait. */
  public static final int FEWEST_LARGE_JOBS = 10;

  /** Among one replay's rows, that of the large jobs; empty if too few ran to check them. */
  public static Optional<FidelityRow> ofLargeJobs(List<FidelityRow> replay) {
    return replay.stream()
        .filter(row -> row.band.equals(Band.LARGE.label()) && row.jobs >= FEWEST_LARGE_JOBS)
        .findFirst();
  }

  /** The factor, 1 or more, by which the replay is too long or too short for these jobs. */
  public double miss() {
    return Fidelity.miss(factor);
  }

  public boolean isOfAllBands() {
    return band.equals(Band.ALL);
  }

  FidelityRow withGap(@Nullable Double ofReplay) {
    return new FidelityRow(
        trace,
        pool,
        policy,
        holds,
        band,
        jobs,
        recordedP90S,
        replayedP90S,
        factor,
        ofReplay,
        estimates);
  }
}

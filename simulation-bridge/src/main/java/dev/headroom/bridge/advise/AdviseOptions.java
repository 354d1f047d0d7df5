package dev.headroom.bridge.advise;

import dev.headroom.simulation.policy.PolicySpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options of the advise stage.
 *
 * @param pool whose jobs are to gain; null for all
 * @param policy the cluster's scheduler today; null to take the one that fits the log best
 * @param maxLoss the share by which the jobs of any size in any pool may wait longer; null for the
 *     usual rule
 * @param budget the replays of each search; null for as many as suit the log's size
 */
public record AdviseOptions(
    @Nullable String pool,
    @Nullable PolicySpec policy,
    List<Goal> goals,
    @Nullable Double maxLoss,
    @Nullable Integer budget) {

  public static final int LEAST_BUDGET = 20;
}

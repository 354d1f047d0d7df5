package dev.headroom.bridge.plan;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How far a replay is from the recorded waits.
 *
 * @param cells |ln factor| in each cell of 30 days and a band that has 30 jobs
 */
record Loss(List<Double> cells) implements Serializable {
  /** The standard error of fewer cells is itself mostly noise. */
  private static final int FEWEST_CELLS_FOR_A_TIE = 10;

  /** 0 where there is no cell, and so nothing to choose by. */
  double mean() {
    return cells.stream().mapToDouble(cell -> cell).average().orElse(0);
  }

  /**
   * Whether the log cannot tell this from the best model's loss: it is higher by less than one
   * standard error, both of the best loss and of the differences cell by cell.
   */
  boolean ties(Loss best) {
    if (cells.size() < FEWEST_CELLS_FOR_A_TIE) {
      return false;
    }
    double[] differences =
        IntStream.range(0, cells.size())
            .mapToDouble(cell -> cells.get(cell) - best.cells.get(cell))
            .toArray();
    double[] ofBest = best.cells.stream().mapToDouble(cell -> cell).toArray();
    double variance = Math.min(StatUtils.variance(differences), StatUtils.variance(ofBest));
    return mean() - best.mean() <= Math.sqrt(variance / cells.size());
  }
}

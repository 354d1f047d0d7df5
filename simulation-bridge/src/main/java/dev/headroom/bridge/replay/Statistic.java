package dev.headroom.bridge.replay;

/** A figure that sums up the delays of many jobs. */
public enum Statistic {
  MEAN(0),
  P50(50),
  P90(90),
  P95(95);

  private final int percent;

  Statistic(int percent) {
    this.percent = percent;
  }

  /** In seconds. */
  public double of(DelayCounts delays) {
    return this == MEAN ? delays.meanSeconds() : delays.percentileSeconds(percent);
  }
}

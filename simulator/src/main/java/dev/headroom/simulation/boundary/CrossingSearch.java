package dev.headroom.simulation.boundary;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;

/**
 * Finds where alpha crosses a line, with a 90% interval from resampling the seeds. Glances show
 * where to look, and full probes alone carry the crossing and its interval.
 */
public final class CrossingSearch {
  private static final int RESAMPLES = 1_000;
  private static final double TAIL = 0.05;

  /**
   * Alpha is near enough to straight over this many resolutions to interpolate an end of the
   * interval.
   */
  static final int STRAIGHT_RESOLUTIONS = 8;

  /**
   * Between probes this far apart, along the axis and in alpha, interpolating a smooth curve is
   * right to within 0.01. Where one GPU is more than 0.02 of the pool, alpha moves in jumps, and
   * the probes must be neighbours.
   */
  private static final double WIDEST_BRACKET = 0.052;

  private static final double WIDEST_BRACKET_ALPHA = 0.5;

  /** Two probes that lie this far to either side of the crossing mostly carry its interval too. */
  private static final double STRADDLE = 0.018;

  /**
   * How far, along the axis and in alpha, an end of the interval may lie beyond the outermost
   * probe.
   */
  private static final double MOST_EXTRAPOLATED = 0.02;

  static final double MOST_EXTRAPOLATED_ALPHA = 0.15;

  /** A glance whose likely alpha is this near the line is as good as a guess gets. */
  private static final double NEAR_ENOUGH = 0.08;

  /** Alpha's usual rise over a whole axis, were it as steep throughout as it is at the line. */
  private static final double USUAL_SLOPE = 8;

  private final Curve curve;
  private final Axis axis;
  private final double line;

  /** The full probes on the axis. It is a view, which grows with the curve. */
  private final NavigableMap<Long, ProbeResult> probes;

  private CrossingSearch(Curve curve, Axis axis, double line) {
    this.curve = curve;
    this.axis = axis;
    this.line = line;
    probes = axis.within(curve.fullProbes());
  }

  public static Crossing find(Curve curve, Axis axis, double line) {
    return new CrossingSearch(curve, axis, line).search();
  }

  /** The crossing among the probes that a curve already has, as on a fixed grid. */
  public static Crossing interpolate(Curve curve, Axis axis, double line) {
    CrossingSearch search = new CrossingSearch(curve, axis, line);
    return search.result(search.resampledEnds(/* extrapolates= */ false));
  }

  /** About where the crossing is, by glances alone; infinite if they find none. */
  public static double guess(Curve curve, Axis axis, double line) {
    return axis.value(guessStep(curve, axis, line));
  }

  private static double guessStep(Curve curve, Axis axis, double line) {
    return Guess.of(curve, axis, probe -> probe.likelyAlpha() - line, NEAR_ENOUGH);
  }

  private Crossing search() {
    double guess = guessStep(curve, axis, line);
    long start = axis.clamp(guess);
    if (Double.isInfinite(guess)) {
      boolean over = curve.settled(start).alpha() >= line;
      if (probes.isEmpty() && over == (guess < 0)) {
        return over
            ? Crossing.belowRange(axis.value((double) start))
            : Crossing.none(axis.value((double) start), Double.POSITIVE_INFINITY);
      }
    }
    if (Double.isInfinite(bracket().crossing())) {
      curve.at(
          Double.isInfinite(guess) ? start : axis.clamp(guess - STRADDLE * (double) axis.steps()));
    }
    while (true) {
      narrow();
      double step = bracket().crossing();
      double[] ends = resampledEnds(/* extrapolates= */ Double.isFinite(step));
      // Where there is no crossing, some resamples may still have one, which must be placed as
      // well.
      boolean probed =
          step == Double.POSITIVE_INFINITY
              ? ends[0] != Double.POSITIVE_INFINITY && probeNear(ends[0])
              : Double.isFinite(step) && (probeNear(ends[0]) || probeNear(ends[1]));
      if (!probed) {
        return result(ends);
      }
    }
  }

  /**
   * Adds full probes until two that are close lie on either side of the line, or one at the end of
   * the axis lies on the wrong side.
   */
  private void narrow() {
    for (int misses = 0; ; misses++) {
      Bracket bracket = bracket();
      long next;
      if (bracket.under() == null || bracket.over() == null) {
        next =
            beyond(
                requireNonNull(bracket.under() == null ? bracket.over() : bracket.under()), misses);
      } else if (bracket.width() > axis.resolution()
          && (axis.value(1) > MOST_EXTRAPOLATED
              || axis.value((double) bracket.width()) > WIDEST_BRACKET
              || bracket.over().score() - bracket.under().score() > WIDEST_BRACKET_ALPHA)) {
        next = bracket.inside(bracket.crossing());
      } else {
        return;
      }
      if (probes.containsKey(next)) {
        return;
      }
      curve.at(next);
    }
  }

  /** Aims past the crossing from a probe on one side of it, and farther after each miss. */
  private long beyond(Bracket.Side side, int misses) {
    double expected = Math.abs(side.score()) / USUAL_SLOPE;
    // A wider bracket would need a third probe inside it.
    double distance =
        expected < WIDEST_BRACKET
            ? Math.min(expected + STRADDLE, WIDEST_BRACKET - axis.value(0.5))
            : expected + STRADDLE;
    double steps =
        Math.max(
            1,
            Math.min(1, distance * (1L << Math.min(misses, Integer.SIZE))) * (double) axis.steps());
    return axis.clamp((double) side.step() + (side.score() >= 0 ? -steps : steps));
  }

  private Bracket bracket() {
    return Bracket.of(probes, axis, probe -> probe.alpha() - line);
  }

  /** The 5th and 95th percentile of the crossing, over seeds drawn with replacement. */
  private double[] resampledEnds(boolean extrapolates) {
    int seeds = seeds();
    double lowSlope = extrapolates ? slopeAt(probes, probes.firstKey(), axis) : 0;
    double highSlope = extrapolates ? slopeAt(probes, probes.lastKey(), axis) : 0;
    // The algorithm of java.util.Random is fixed by its specification.
    Random random = new Random(0);
    double[] crossings = new double[RESAMPLES];
    int[] drawn = new int[seeds];
    for (int resample = 0; resample < RESAMPLES; resample++) {
      Arrays.setAll(drawn, any -> random.nextInt(seeds));
      Bracket bracket = Bracket.of(probes, axis, probe -> probe.alpha(drawn) - line);
      crossings[resample] =
          bracket.over() == null
              ? extrapolated(requireNonNull(bracket.under()), highSlope)
              : bracket.under() == null
                  ? extrapolated(bracket.over(), lowSlope)
                  : bracket.crossing();
    }
    Arrays.sort(crossings);
    int tail = (int) (TAIL * RESAMPLES);
    return new double[] {crossings[tail], crossings[RESAMPLES - 1 - tail]};
  }

  /**
   * Alpha's rise for each step between the first or the last probe and its neighbour; 0 where it
   * does not rise, or they are too close to tell.
   */
  static double slopeAt(NavigableMap<Long, ProbeResult> probes, long outermost, Axis axis) {
    Map.Entry<Long, ProbeResult> neighbour =
        outermost == probes.firstKey()
            ? probes.ceilingEntry(outermost + axis.resolution())
            : probes.floorEntry(outermost - axis.resolution());
    return neighbour == null
        ? 0
        : Math.max(
            0,
            (neighbour.getValue().alpha() - requireNonNull(probes.get(outermost)).alpha())
                / (double) (neighbour.getKey() - outermost));
  }

  /** Where a resample crosses just outside the probes; infinite if that is too far to tell. */
  private double extrapolated(Bracket.Side outermost, double slope) {
    double steps = -outermost.score() / slope;
    boolean near =
        slope > 0
            && Math.abs(outermost.score()) <= MOST_EXTRAPOLATED_ALPHA
            && axis.value(Math.abs(steps)) <= MOST_EXTRAPOLATED;
    return near
        ? (double) outermost.step() + steps
        : outermost.score() >= 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
  }

  /**
   * Adds a probe if an end of the interval lies far outside the probes, or in a wide gap among
   * them.
   */
  private boolean probeNear(double end) {
    long reach = STRAIGHT_RESOLUTIONS * axis.resolution();
    long step;
    if (Double.isInfinite(end)) {
      // The stride doubles with the span of the probes, up to the widest gap that is interpolated.
      long stride =
          Math.min(
              reach,
              Math.max(axis.step(2 * MOST_EXTRAPOLATED), probes.lastKey() - probes.firstKey()));
      step =
          axis.clamp((double) (end < 0 ? probes.firstKey() - stride : probes.lastKey() + stride));
    } else {
      Long below = probes.floorKey((long) Math.floor(end));
      Long above = probes.ceilingKey((long) Math.ceil(end));
      if (below == null || above == null || above - below <= reach) {
        return false;
      }
      step =
          end - below.doubleValue() < above.doubleValue() - end
              ? below + reach / 2
              : above - reach / 2;
    }
    if (probes.containsKey(step)) {
      return false;
    }
    curve.at(step);
    return true;
  }

  private Crossing result(double[] ends) {
    double step = bracket().crossing();
    if (step == Double.POSITIVE_INFINITY) {
      return Crossing.none(
          axis.value((double) axis.highest()),
          axis.value(Math.max((double) axis.lowest(), ends[0])));
    }
    return step == Double.NEGATIVE_INFINITY
        ? Crossing.belowRange(axis.value((double) axis.lowest()))
        : withInterval(step, ends);
  }

  /**
   * Resampling a few seeds understates their spread by sqrt((n - 1) / n), and takes no account of
   * the error in the spread itself. Stretching the interval to Student's t mends both (Hesterberg,
   * The American Statistician, 2015).
   */
  private Crossing withInterval(double step, double[] ends) {
    double seeds = seeds();
    double stretch =
        Math.sqrt(seeds / (seeds - 1))
            * new TDistribution(null, seeds - 1).inverseCumulativeProbability(1 - TAIL)
            / new NormalDistribution(null, 0, 1).inverseCumulativeProbability(1 - TAIL);
    return new Crossing(
        Crossing.Outcome.FOUND,
        axis.value(step),
        axis.value(Math.max((double) axis.lowest(), step - stretch * Math.max(0, step - ends[0]))),
        axis.value(
            Math.min((double) axis.highest(), step + stretch * Math.max(0, ends[1] - step))));
  }

  private int seeds() {
    return probes.firstEntry().getValue().seeds();
  }
}

package dev.headroom.analysis.evidence;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.limits.InferredLimitRow;
import dev.headroom.data.table.NearestRank;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one user's starts of a fortnight show. Under a limit, jobs start just when their user's
 * other jobs make room, though the pool had room before.
 *
 * @param usual the levels that nine in ten of the starts stay within
 */
record BlockOfStarts(Levels usual, Optional<Found> limit) {
  /**
   * Evidence is counted in slots of ten minutes, so that an array that starts together counts once.
   */
  private static final long SLOT_MILLIS = 600_000;

  private static final int FEWEST_SLOTS = 5;

  /**
   * The tasks of one array also take each other's place where only their own nodes suit them. So
   * the evidence must come from several submissions, or else go on for long at the very same level.
   */
  private static final int FEWEST_SUBMISSIONS = 3;

  private static final int FEWEST_SLOTS_OF_ONE_SUBMISSION = 16;

  /** Booked time moves in steps as large as a job, so its limit is only known roughly. */
  private static final double BOOKED_SLACK = 1.15;

  private static final double BOOKED_NEARNESS = 0.1;

  private static final int FEWEST_SLOTS_OF_BOOKED_TIME = 10;

  /**
   * Booked time is the likeliest to fit by chance, and needs this many times the others' evidence.
   */
  private static final double BOOKED_HANDICAP = 1.25;

  /** What a user's running jobs come to, in the units of a limit. */
  record Levels(long jobs, long gpus, long booked) {
    long of(InferredLimitRow.Kind kind) {
      return switch (kind) {
        case JOBS -> jobs;
        case GPUS -> gpus;
        case BOOKED_GPU_HOURS -> booked;
      };
    }
  }

  /**
   * A job's first start.
   *
   * @param before null unless the start was idle: the job had waited, and its GPUs were free before
   */
  record Start(long time, long arrival, long need, @Nullable Levels before, Levels after) {}

  record Found(InferredLimitRow.Kind kind, long most) {}

  static BlockOfStarts of(List<Start> starts) {
    Levels usual =
        new Levels(
            percentile(90, starts, Levels::jobs),
            percentile(90, starts, Levels::gpus),
            percentile(90, starts, Levels::booked));
    List<Start> idle = starts.stream().filter(start -> start.before != null).toList();
    long idleSlots = slots(idle, Start::time);
    if (idleSlots < FEWEST_SLOTS) {
      return new BlockOfStarts(usual, Optional.empty());
    }
    long ofJobs =
        evidence(pressed(idle, InferredLimitRow.Kind.JOBS, usual.jobs), idleSlots / 5.0, true);
    long ofGpus =
        evidence(pressed(idle, InferredLimitRow.Kind.GPUS, usual.gpus), idleSlots / 5.0, true);
    long booked = percentile(50, idle, Levels::booked);
    long ofBooked =
        booked <= 0 || usual.booked > BOOKED_SLACK * (double) booked
            ? 0
            : evidence(
                idle.stream()
                    .filter(
                        start ->
                            start.after.jobs >= 2
                                && Math.abs(start.after.booked - booked)
                                    <= BOOKED_NEARNESS * (double) booked)
                    .toList(),
                Math.max(FEWEST_SLOTS_OF_BOOKED_TIME, idleSlots / 2.0),
                false);
    Found best;
    if (ofBooked >= BOOKED_HANDICAP * (double) Math.max(ofJobs, ofGpus)) {
      best = new Found(InferredLimitRow.Kind.BOOKED_GPU_HOURS, booked);
    } else {
      best =
          ofJobs >= ofGpus
              ? new Found(InferredLimitRow.Kind.JOBS, usual.jobs)
              : new Found(InferredLimitRow.Kind.GPUS, usual.gpus);
    }
    return new BlockOfStarts(
        usual, Optional.of(best).filter(any -> ofJobs + ofGpus + ofBooked > 0));
  }

  /** Whether over a tenth of the starts go past a limit. */
  boolean passes(Found other) {
    double slack = other.kind == InferredLimitRow.Kind.BOOKED_GPU_HOURS ? BOOKED_SLACK : 1;
    return (double) usual.of(other.kind) > slack * (double) other.most;
  }

  /**
   * A start is pressed if it would have passed the limit a little before, and did not when it came.
   */
  private static List<Start> pressed(List<Start> idle, InferredLimitRow.Kind kind, long most) {
    return idle.stream()
        .filter(
            start -> {
              Levels before = requireNonNull(start.before);
              long added = kind == InferredLimitRow.Kind.JOBS ? 1 : start.need;
              return before.jobs > 0
                  && before.of(kind) + added > most
                  && start.after.of(kind) <= most;
            })
        .toList();
  }

  /**
   * The slots that some pressed starts fill; 0 if those are too few. Takes whether their level is
   * exact.
   */
  private static long evidence(List<Start> pressed, double fewestSlots, boolean isExact) {
    long slots = slots(pressed, Start::time);
    boolean isNoChance =
        slots(pressed, Start::arrival) >= FEWEST_SUBMISSIONS
            || (isExact && slots >= FEWEST_SLOTS_OF_ONE_SUBMISSION);
    return slots >= FEWEST_SLOTS && (double) slots >= fewestSlots && isNoChance ? slots : 0;
  }

  private static long slots(List<Start> starts, ToLongFunction<Start> time) {
    return starts.stream()
        .mapToLong(start -> Math.floorDiv(time.applyAsLong(start), SLOT_MILLIS))
        .distinct()
        .count();
  }

  private static long percentile(int percent, List<Start> starts, ToLongFunction<Levels> level) {
    long[] sorted = starts.stream().map(Start::after).mapToLong(level).sorted().toArray();
    return sorted[(int) NearestRank.of(percent, sorted.length) - 1];
  }
}

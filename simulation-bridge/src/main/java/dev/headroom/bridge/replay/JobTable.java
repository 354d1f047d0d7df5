package dev.headroom.bridge.replay;

import dev.headroom.bridge.site.JobRequest;
import dev.headroom.simulation.engine.Arrivals;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.nodes.FreeGpus;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.RandomAccess;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pool's jobs in arrival order, held in primitive columns: about 70 bytes a job. As a list, it
 * makes a {@link ReplayJob} each time that one is asked for, without its group in a plan, so loops
 * over all jobs use the columns.
 */
public final class JobTable extends AbstractList<ReplayJob> implements RandomAccess {
  private final long[] milliGpus;
  private final long[] submits;
  private final long[] durations;
  private final long[] recordedEnds;
  private final long[] recordedDelays;
  private final long[] recordedWaits;
  private final long[] timeLimits;

  private final BitSet submitKnown = new BitSet();
  private final BitSet pending = new BitSet();
  private final int[] ownerNumbers;
  private final Numbering<Owner> owners = new Numbering<>();
  private final Numbering<String> models = new Numbering<>();

  /** Null until some job has a model, or a speed other than 1. */
  private int @Nullable [] modelNumbers;

  private double @Nullable [] speeds;

  /** Null until some job has one. */
  private @Nullable Submissions submissions;

  /** All ids one after another, and where each begins. */
  private final StringBuilder ids = new StringBuilder();

  private final int[] idStarts;

  private int size;

  /** Makes room for so many jobs, which {@link #append} then takes in arrival order. */
  JobTable(int count) {
    milliGpus = new long[count];
    submits = new long[count];
    durations = new long[count];
    recordedEnds = new long[count];
    recordedDelays = new long[count];
    recordedWaits = new long[count];
    timeLimits = new long[count];

    ownerNumbers = new int[count];
    idStarts = new int[count + 1];
  }

  /** Takes the jobs in arrival order. */
  public static JobTable of(List<ReplayJob> jobs) {
    if (jobs instanceof JobTable columns) {
      return columns;
    }
    JobTable columns = new JobTable(jobs.size());
    jobs.forEach(columns::append);
    return columns;
  }

  /**
   * The jobs of pools that run together on a site, each without its lost runs. At one instant,
   * those of an earlier pool come first.
   */
  static JobTable together(List<JobTable> pools) {
    JobTable all = new JobTable(pools.stream().mapToInt(JobTable::size).sum());
    int[] next = new int[pools.size()];
    PriorityQueue<Integer> open =
        new PriorityQueue<>(
            Comparator.<Integer>comparingLong(pool -> pools.get(pool).submit(next[pool]))
                .thenComparingInt(pool -> pool));
    IntStream.range(0, next.length).filter(pool -> pools.get(pool).size > 0).forEach(open::add);
    while (!open.isEmpty()) {
      int first = open.remove();
      all.append(pools.get(first).get(next[first]++).withoutLostRuns());
      if (next[first] < pools.get(first).size) {
        open.add(first);
      }
    }
    return all;
  }

  void append(ReplayJob job) {
    milliGpus[size] = job.milliGpus();
    submits[size] = job.submit();
    durations[size] = job.duration();
    recordedEnds[size] = job.recordedEnd();
    recordedDelays[size] = job.recordedDelay();
    recordedWaits[size] = job.recordedWait();
    timeLimits[size] = job.timeLimit();

    submitKnown.set(size, job.submitKnown());
    pending.set(size, job.pending());
    ownerNumbers[size] = owners.numberOf(job.owner());
    noteHardware(job);
    if (!job.submission().equals(Submission.NONE)) {
      submissions = submissions == null ? new Submissions(submits.length) : submissions;
      submissions.set(size, job.submission());
    }
    idStarts[++size] = ids.append(job.id()).length();
  }

  /** Some of the jobs, chosen by their index. */
  public JobTable select(IntPredicate wanted) {
    int count = (int) indexes().filter(wanted).count();
    if (count == size) {
      return this;
    }
    JobTable selected = new JobTable(count);
    indexes().filter(wanted).forEach(index -> selected.append(get(index)));
    return selected;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public ReplayJob get(int index) {
    Owner owner = owner(index);
    return new ReplayJob(
        id(index),
        milliGpus[index],
        submits[index],
        submitKnown(index),
        durations[index],
        recordedEnds[index],
        recordedDelays[index],
        recordedWaits[index],
        timeLimits[index],
        owner.user(),
        owner.account(),
        modelName(index),
        speed(index),
        isPending(index),
        submissions == null ? Submission.NONE : submissions.get(index),
        null);
  }

  public IntStream indexes() {
    return IntStream.range(0, size);
  }

  public String id(int index) {
    return ids.substring(idStarts[index], idStarts[index + 1]);
  }

  public long milliGpus(int index) {
    return milliGpus[index];
  }

  public long submit(int index) {
    return submits[index];
  }

  public long duration(int index) {
    return durations[index];
  }

  /** That of the cards that it ran on. */
  public double speed(int index) {
    return speeds == null ? 1 : speeds[index];
  }

  /** Empty if it has none. */
  private String modelName(int index) {
    return model(index) == FreeGpus.NONE ? "" : models.get(model(index));
  }

  int model(int index) {
    return modelNumbers == null ? FreeGpus.NONE : modelNumbers[index];
  }

  boolean submitKnown(int index) {
    return submitKnown.get(index);
  }

  long recordedEnd(int index) {
    return recordedEnds[index];
  }

  long recordedDelay(int index) {
    return recordedDelays[index];
  }

  public long recordedWait(int index) {
    return recordedWaits[index];
  }

  public long timeLimit(int index) {
    return timeLimits[index];
  }

  /** Whether it had not started when the log ended, and so has no duration. */
  public boolean isPending(int index) {
    return pending.get(index);
  }

  public long estimate(int index, Estimates estimates) {
    return estimates.of(timeLimits[index], durations[index]);
  }

  public Owner owner(int index) {
    return owners.get(ownerNumbers[index]);
  }

  public JobRequest request(int index) {
    return submissions == null ? JobRequest.NONE : submissions.request(index);
  }

  long heldMillis(int index) {
    return submissions == null ? 0 : submissions.heldMillis[index];
  }

  /**
   * When it was submitted, which is before its arrival if it was held or waited for another job.
   */
  long firstSubmitted(int index) {
    return submits[index] - heldMillis(index);
  }

  /** A number for its array, or {@link Arrivals#NO_ARRAY}. */
  int array(int index) {
    return submissions == null ? Arrivals.NO_ARRAY : submissions.array(index);
  }

  private void noteHardware(ReplayJob job) {
    if (!job.model().isEmpty()) {
      if (modelNumbers == null) {
        modelNumbers = new int[submits.length];
        Arrays.fill(modelNumbers, FreeGpus.NONE);
      }
      modelNumbers[size] = models.numberOf(job.model());
    }
    if (job.speed() != 1) {
      if (speeds == null) {
        speeds = new double[submits.length];
        Arrays.fill(speeds, 1);
      }
      speeds[size] = job.speed();
    }
  }
}

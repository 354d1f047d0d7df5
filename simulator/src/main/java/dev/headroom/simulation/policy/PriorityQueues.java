package dev.headroom.simulation.policy;

import static java.util.Objects.requireNonNull;

import dev.headroom.simulation.engine.Arrivals;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.JobHeap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The waiting jobs in order of priority, then of seniority, then of arrival. Priorities change with
 * time, but never the order among jobs of one lane and size class. So each such group is a queue in
 * arrival order, and a decision merges only as much of the queues as it reads: {@link #open}, then
 * {@link #next} for each job, then {@link #close}.
 */
final class PriorityQueues {
  private final Engine engine;
  private final Ranking ranking;

  /** The group that a job joins, unless it is senior to the last one there. */
  private final Map<Key, Group> groups = new HashMap<>();

  /**
   * The groups that hold a job. While deciding, the first {@code unread} are a heap of those that
   * have jobs left to try.
   */
  private Group[] occupied = new Group[8];

  private int occupiedCount;
  private int unread;

  private final ClassSet classes;
  private final int[] waitingInClass;

  /**
   * For each class, its jobs by their estimates. A job that has started is dropped only when it
   * comes to the top.
   */
  private final JobHeap[] byEstimate;

  /** While deciding: the jobs left to try that may yet start, in each class and in all that fit. */
  private final int[] untriedInClass;

  private int untriedThatFit;

  /** While deciding: the group of the job last read. */
  private @Nullable Group lastRead;

  /** While deciding: the groups from which a job has started. */
  private final List<Group> thinned = new ArrayList<>();

  private record Key(int lane, int sizeClass, int array) {}

  private static final class Group {
    final Key key;
    final int lane;
    final int sizeClass;
    int[] jobs = new int[4];
    int head;
    int tail;

    /** While deciding: the position of its next job, that job's rank, and the lane's part in it. */
    int position;

    long nextPriority;
    long nextSeniority;
    int nextNumber;
    double lanePart;
    int passedOver;

    Group(Key key) {
      this.key = key;
      lane = key.lane;
      sizeClass = key.sizeClass;
    }

    boolean isBefore(Group other) {
      if (nextPriority != other.nextPriority) {
        return nextPriority > other.nextPriority;
      }
      return nextSeniority != other.nextSeniority
          ? nextSeniority < other.nextSeniority
          : nextNumber < other.nextNumber;
    }
  }

  PriorityQueues(Engine engine, Ranking ranking) {
    this.engine = engine;
    this.ranking = ranking;
    classes = new ClassSet(engine.sizeClasses());
    waitingInClass = new int[engine.sizeClasses()];
    untriedInClass = new int[engine.sizeClasses()];
    byEstimate = Stream.generate(JobHeap::new).limit(engine.sizeClasses()).toArray(JobHeap[]::new);
  }

  void add(int job) {
    Group group = groupOf(job);
    if (group.head == group.tail) {
      group.head = 0;
      group.tail = 0;
      if (occupiedCount == occupied.length) {
        occupied = Arrays.copyOf(occupied, 2 * occupiedCount);
      }
      occupied[occupiedCount++] = group;
    } else if (group.tail == group.jobs.length) {
      int size = group.tail - group.head;
      group.jobs = Arrays.copyOfRange(group.jobs, group.head, group.head + 2 * size + 4);
      group.head = 0;
      group.tail = size;
    }
    group.jobs[group.tail++] = job;
    waitingInClass[group.sizeClass]++;
    byEstimate[group.sizeClass].add(job, engine.jobs().number(job), engine.estimatedRemaining(job));
    classes.add(group.sizeClass);
  }

  /** Begins a decision, unless no job fits. */
  boolean open() {
    for (int c = classes.first();
        c != ClassSet.NONE && engine.classNeed(c) <= engine.free();
        c = classes.after(c)) {
      untriedInClass[c] = waitingInClass[c];
    }
    countUntried();
    if (untriedThatFit == 0) {
      return false;
    }
    unread = occupiedCount;
    for (int index = unread - 1; index >= 0; index--) {
      Group group = occupied[index];
      // A lone queue needs no ranking, which spares ranking the owners.
      group.lanePart = unread == 1 ? 0 : ranking.lanePart(group.lane);
      group.passedOver = 0;
      moveTo(group, group.head);
      sink(index);
    }
    return true;
  }

  /**
   * Whether a job that has not been tried may yet start, leaving out arrays of which so many tasks
   * were passed over. Otherwise the decision is over.
   */
  boolean someUntriedJobFits(int arrayDepth) {
    while (untriedThatFit > 0
        && (occupied[0].passedOver >= arrayDepth || engine.isAtLimit(occupied[0].sizeClass))) {
      Group first = occupied[0];
      retireFirst();
      if (first.passedOver >= arrayDepth) {
        untriedInClass[first.sizeClass] =
            Math.max(0, untriedInClass[first.sizeClass] - (first.tail - first.position));
        countUntried();
      }
    }
    return untriedThatFit > 0;
  }

  /**
   * Passes over the groups at the front of which no job can start. This is for a policy that has no
   * reservation left to give them.
   */
  void skipThoseThatMustWait() {
    while (engine.classNeed(occupied[0].sizeClass) > engine.free()
        || untriedInClass[occupied[0].sizeClass] == 0
        || engine.isAtLimit(occupied[0].sizeClass)) {
      retireFirst();
    }
  }

  /** The next job in order that is not at a limit. */
  int next() {
    Group first = occupied[0];
    lastRead = first;
    int job = first.jobs[first.position];
    if (engine.classNeed(first.sizeClass) <= engine.free() && untriedInClass[first.sizeClass] > 0) {
      untriedInClass[first.sizeClass]--;
      untriedThatFit--;
    }
    if (first.position + 1 == first.tail) {
      retireFirst();
    } else {
      moveTo(first, first.position + 1);
      sink(0);
    }
    return job;
  }

  /**
   * Learns that the job last read, whose need is free, must wait, and that no job of its class can
   * start with a longer estimate than this.
   */
  void ruleOut(int job, long longest) {
    int sizeClass = engine.jobs().sizeClass(job);
    if (byEstimate[sizeClass].firstKey() > longest) {
      untriedThatFit -= untriedInClass[sizeClass];
      untriedInClass[sizeClass] = 0;
    }
  }

  /** Learns that the job last read must wait. */
  void passedOver() {
    Group group = requireNonNull(lastRead);
    group.passedOver += group.key.array == Arrivals.NO_ARRAY ? 0 : 1;
  }

  /** Learns that the job last read has started. */
  void started() {
    Group group = requireNonNull(lastRead);
    if (!thinned.contains(group)) {
      thinned.add(group);
    }
    JobHeap estimates = byEstimate[group.sizeClass];
    while (!estimates.isEmpty()
        && (engine.jobs().number(estimates.first()) != estimates.firstNumber()
            || engine.jobs().isRunning(estimates.first()))) {
      estimates.removeFirst();
    }
    if (--waitingInClass[group.sizeClass] == 0) {
      classes.remove(group.sizeClass);
    }
    countUntried();
  }

  /** Takes the started jobs out of their queues. */
  void close() {
    if (thinned.isEmpty()) {
      return;
    }
    for (Group group : thinned) {
      int kept = group.position + 1;
      for (int position = group.position; position >= group.head; position--) {
        if (!engine.jobs().isRunning(group.jobs[position])) {
          group.jobs[--kept] = group.jobs[position];
        }
      }
      group.head = kept;
    }
    thinned.clear();
    for (int index = occupiedCount - 1; index >= 0; index--) {
      if (occupied[index].head == occupied[index].tail) {
        if (occupied[index].key.array != Arrivals.NO_ARRAY) {
          groups.remove(occupied[index].key, occupied[index]);
        }
        occupied[index] = occupied[--occupiedCount];
      }
    }
  }

  private Group groupOf(int job) {

    Key key = new Key(ranking.lane(job), engine.jobs().sizeClass(job), ranking.array(job));
    Group group = groups.get(key);
    if (group == null
        || (group.head < group.tail
            && ranking.seniority(group.jobs[group.tail - 1]) > ranking.seniority(job))) {
      group = new Group(key);
      groups.put(key, group);
    }
    return group;
  }

  /** Counts again, after the free GPUs have changed. */
  void countUntried() {
    untriedThatFit = 0;
    for (int c = classes.first();
        c != ClassSet.NONE && engine.classNeed(c) <= engine.free();
        c = classes.after(c)) {
      untriedThatFit += engine.isAtLimit(c) ? 0 : untriedInClass[c];
    }
  }

  private void moveTo(Group group, int position) {
    group.position = position;
    group.nextPriority = ranking.of(group.jobs[position], group.lanePart);
    group.nextSeniority = ranking.seniority(group.jobs[position]);
    group.nextNumber = engine.jobs().number(group.jobs[position]);
  }

  private void retireFirst() {
    Group first = occupied[0];
    occupied[0] = occupied[--unread];
    occupied[unread] = first;
    sink(0);
  }

  private void sink(int from) {
    Group group = occupied[from];
    int index = from;
    for (int child = 2 * index + 1; child < unread; child = 2 * index + 1) {
      if (child + 1 < unread && occupied[child + 1].isBefore(occupied[child])) {
        child++;
      }
      if (group.isBefore(occupied[child])) {
        break;
      }
      occupied[index] = occupied[child];
      index = child;
    }
    occupied[index] = group;
  }
}

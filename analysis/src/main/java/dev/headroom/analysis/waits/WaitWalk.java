package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Walks one pool's jobs in order of time, and gives every instant of every wait its {@link Cause}.
 *
 * <p>Between two events nothing changes. Of the waiting jobs of one size, either all fit or none
 * does. If none does, those up to some place in arrival order are overtaken, and for the rest the
 * pool is full. If all do, those before the oldest blocked job are held, and the rest are behind.
 * So a stretch costs one step for each size that is waiting, however long the queue.
 */
final class WaitWalk {

  /** The waiting jobs of one size. A job's time under a cause is the sum from its own place on. */
  private static final class SizeQueue {
    final ArrivalSums overtaken = new ArrivalSums();
    final ArrivalSums held = new ArrivalSums();

    /** For how long this size has not fitted. */
    long blockedMillis;

    /** For how long it has fitted by count alone. */
    long fragmentedMillis;
  }

  /** A job that is waiting, or has allocations to come. */
  private static final class Present {
    final QueuedJob job;
    final long number;
    @Nullable SizeQueue queue;
    long blockedBeforeArrival;
    long fragmentedBeforeArrival;

    /** The index of its next allocation, or of the one that it holds. */
    int allocation;

    boolean holding;
    @Nullable Runnable leaveNodes;
    long nextEvent;

    Present(QueuedJob job, long number) {
      this.job = job;
      this.number = number;
    }
  }

  private final WalkedPool pool;
  private final Consumer<Wait> out;
  private final PriorityQueue<Present> events =
      new PriorityQueue<>((left, right) -> Long.compare(left.nextEvent, right.nextEvent));

  /** The GPUs that each job holds. */
  private final ArrivalSums holdings = new ArrivalSums();

  private final NavigableMap<Long, SizeQueue> willStart = new TreeMap<>();

  /** These have causes like any other, and block no one. */
  private final NavigableMap<Long, SizeQueue> neverStart = new TreeMap<>();

  /** For a number, the last time until which all waiting jobs before it were held. */
  private final NavigableMap<Long, Long> heldUntil = new TreeMap<>();

  private long now = Long.MIN_VALUE;
  private long arrivals;

  /** Null if the pool has no nodes stated. */
  private final @Nullable FreeNodes nodes;

  /** Whether jobs have waited while it was not known what was free on the nodes. */
  private boolean missedNodes;

  /** Hands on each job when its wait ends. */
  WaitWalk(WalkedPool pool, Consumer<Wait> out) {
    this.pool = pool;
    this.out = out;
    nodes = pool.nodes().isEmpty() ? null : new FreeNodes(pool.nodes());
  }

  boolean missedNodes() {
    return missedNodes;
  }

  /** Takes the next job in arrival order. */
  void add(QueuedJob job) {
    advanceTo(job.arrival());
    Present present = new Present(job, arrivals++);
    if (job.allocations().length > 0) {
      holdings.join(present.number);
    }
    if (job.waitMillis() == 0 || job.need() == 0) {
      out.accept(Wait.withoutCauses(job));
      scheduleNextAllocation(present);
      return;
    }
    SizeQueue queue = queuesOf(job).computeIfAbsent(job.need(), need -> new SizeQueue());
    queue.overtaken.join(present.number);
    queue.held.join(present.number);
    present.queue = queue;
    present.blockedBeforeArrival = queue.blockedMillis;
    present.fragmentedBeforeArrival = queue.fragmentedMillis;
    present.nextEvent = job.waitEnd();
    events.add(present);
  }

  /** Walks on until the last wait has ended. */
  void finish() {
    advanceTo(Long.MAX_VALUE);
  }

  private void advanceTo(long time) {
    while (!events.isEmpty() && events.element().nextEvent <= time) {
      Present present = events.remove();
      elapseTo(present.nextEvent);
      if (present.queue != null) {
        endWait(present, present.queue);
      } else {
        changeHolding(present);
      }
    }
    elapseTo(time);
  }

  private void endWait(Present present, SizeQueue queue) {
    QueuedJob job = present.job;
    long blocked = queue.blockedMillis - present.blockedBeforeArrival;
    long fragmented = queue.fragmentedMillis - present.fragmentedBeforeArrival;
    long overtaken = queue.overtaken.sumFrom(present.number);
    long held = queue.held.sumFrom(present.number);
    long lastHeld =
        held > 0 && job.fate().ran()
            ? requireNonNull(heldUntil.higherEntry(present.number)).getValue()
            : 0;
    out.accept(
        new Wait(
            job,
            blocked - overtaken,
            overtaken,
            fragmented,
            job.waitMillis() - blocked - fragmented - held,
            held,
            lastHeld));
    queue.overtaken.leave(present.number);
    queue.held.leave(present.number);
    if (queue.held.isEmpty()) {
      queuesOf(job).remove(job.need());
    }
    present.queue = null;
    scheduleNextAllocation(present);
  }

  private void changeHolding(Present present) {
    long[] allocations = present.job.allocations();
    present.holding = !present.holding;
    long amount = allocations[present.allocation + 2];
    holdings.addTo(present.number, present.holding ? amount : -amount);
    if (present.holding) {
      present.leaveNodes =
          nodes == null
              ? null
              : nodes.take(present.job.nodeLists().get(present.allocation / 3), amount);
      present.nextEvent = allocations[present.allocation + 1];
      events.add(present);
    } else {
      if (present.leaveNodes != null) {
        present.leaveNodes.run();
      }
      present.allocation += 3;
      scheduleNextAllocation(present);
    }
  }

  private void scheduleNextAllocation(Present present) {
    long[] allocations = present.job.allocations();
    if (present.allocation < allocations.length) {
      present.nextEvent = allocations[present.allocation];
      if (present.nextEvent <= now) {
        changeHolding(present);
      } else {
        events.add(present);
      }
    } else if (allocations.length > 0) {
      holdings.leave(present.number);
    }
  }

  private void elapseTo(long time) {
    while (now < time && !(willStart.isEmpty() && neverStart.isEmpty())) {
      long until = Math.min(time, pool.quotas().nextChange(now));
      chargeUntil(until);
      now = until;
    }
    now = time;
  }

  /** Gives a stretch in which nothing changes to every job that is waiting. */
  private void chargeUntil(long until) {
    long capacity = pool.capacityAt(now);
    long free = capacity - holdings.total();
    missedNodes |= nodes != null && !nodes.isKnown();
    long oldest = arrivals;
    long oldestBlocked = arrivals;
    for (Map.Entry<Long, SizeQueue> size : willStart.entrySet()) {
      long first = size.getValue().held.oldest();
      oldest = Math.min(oldest, first);
      oldestBlocked =
          size.getKey() > free || isFragmented(size.getKey())
              ? Math.min(oldestBlocked, first)
              : oldestBlocked;
    }
    charge(willStart, until - now, capacity, oldestBlocked);
    charge(neverStart, until - now, capacity, oldestBlocked);
    if (oldest < oldestBlocked) {
      while (!heldUntil.isEmpty() && heldUntil.firstKey() < oldestBlocked) {
        heldUntil.pollFirstEntry();
      }
      heldUntil.put(oldestBlocked, until);
    }
  }

  private void charge(
      NavigableMap<Long, SizeQueue> queues, long millis, long capacity, long oldestBlocked) {
    // Jobs from this number on cannot be overtaken. It only falls as the size grows.
    long overtakenBefore = arrivals;
    for (Map.Entry<Long, SizeQueue> size : queues.entrySet()) {
      SizeQueue queue = size.getValue();
      long othersMayHold = capacity - size.getKey();
      if (holdings.total() <= othersMayHold) {
        if (isFragmented(size.getKey())) {
          queue.fragmentedMillis += millis;
        } else {
          queue.held.addBefore(oldestBlocked, millis);
        }
        continue;
      }
      queue.blockedMillis += millis;
      if (othersMayHold >= 0 && queue.overtaken.oldest() < overtakenBefore) {
        overtakenBefore = holdings.firstToExceed(othersMayHold);
        queue.overtaken.addBefore(overtakenBefore, millis);
      }
    }
  }

  private boolean isFragmented(long need) {
    return nodes != null && nodes.isFragmentedFor(need);
  }

  private NavigableMap<Long, SizeQueue> queuesOf(QueuedJob job) {
    return job.fate().ran() ? willStart : neverStart;
  }
}

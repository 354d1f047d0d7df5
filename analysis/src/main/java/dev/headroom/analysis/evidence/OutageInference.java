package dev.headroom.analysis.evidence;

import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.WalkedPool;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds the outages of one pool: an hour or more between two starts in which it stands nearly empty
 * while several owners wait with jobs that fit. An owner who has a job running may be waiting for a
 * limit or for that job, and does not count.
 */
final class OutageInference {
  private static final long SHORTEST_MILLIS = Duration.ofHours(1).toMillis();
  private static final long JOINED_MILLIS = Duration.ofHours(2).toMillis();
  private static final long LONGEST_DRAIN_MILLIS = Duration.ofDays(7).toMillis();

  /** Nearly empty is at most one GPU in this many in use. */
  private static final long ONE_IN = 10;

  private static final class Owner {
    int waiting;
    int running;

    int standsIdle() {
      return waiting > 0 && running == 0 ? 1 : 0;
    }
  }

  private record Start(long time, long limitEnd) {}

  /** It has the starts before it that no later one reaches past. */
  private record Found(long from, long to, List<Start> before) {}

  private final WalkedPool pool;
  private final Map<String, Owner> owners = new HashMap<>();
  private final NavigableMap<Long, Integer> waitingBySize = new TreeMap<>();

  /** The latest start last. Each reaches less far than the one before it. */
  private final Deque<Start> starts = new ArrayDeque<>();

  private final List<Found> found = new ArrayList<>();
  private long idleOwners;
  private long used;
  private long quietSince;
  private long quietMillis;

  OutageInference(WalkedPool pool) {
    this.pool = pool;
  }

  /** A job that never started may have waited for anything, and shows nothing. */
  void changeWaiting(QueuedJob job, int sign) {
    if (job.queues() && job.fate().ran()) {
      waitingBySize.merge(job.need(), sign, (jobs, more) -> jobs + more == 0 ? null : jobs + more);
      change(job.request().user(), sign, 0);
    }
  }

  void changeRunning(QueuedJob job, QueuedJob.Run run, int sign) {
    used += sign * run.gpus();
    change(job.request().user(), 0, sign);
    if (sign > 0) {
      endQuiet(run.start());
      Start start = new Start(run.start(), run.start() + job.request().timeLimit());
      while (!starts.isEmpty() && starts.getLast().limitEnd <= start.limitEnd) {
        starts.removeLast();
      }
      while (!starts.isEmpty() && starts.getFirst().time < start.time - LONGEST_DRAIN_MILLIS) {
        starts.removeFirst();
      }
      starts.addLast(start);
    }
  }

  void elapse(long from, long to) {
    long capacity = idleOwners < 2 ? 0 : pool.capacityAt(from);
    if (idleOwners >= 2
        && ONE_IN * used <= capacity
        && waitingBySize.lastKey() <= capacity - used) {
      quietSince = quietMillis == 0 ? from : quietSince;
      quietMillis += to - from;
    }
  }

  /** The drain begins after the last start of a job whose time limit reaches past the outage. */
  List<InferredOutageRow> rows() {
    return found.stream()
        .map(
            outage ->
                new InferredOutageRow(
                    pool.key().trace(),
                    pool.key().pool(),
                    outage.before.stream()
                        .filter(start -> start.limitEnd > outage.to)
                        .mapToLong(Start::time)
                        .reduce(outage.from - LONGEST_DRAIN_MILLIS, Math::max),
                    outage.from,
                    outage.to))
        .toList();
  }

  private void endQuiet(long now) {
    if (quietMillis >= SHORTEST_MILLIS) {
      boolean joins =
          !found.isEmpty() && quietSince - found.get(found.size() - 1).to < JOINED_MILLIS;
      Found first =
          joins ? found.remove(found.size() - 1) : new Found(quietSince, now, List.copyOf(starts));
      found.add(new Found(first.from, now, first.before));
    }
    quietMillis = 0;
  }

  /** In a log without users, each job is its own owner. */
  private void change(String user, int waiting, int running) {
    if (user.isEmpty()) {
      idleOwners += waiting;
      return;
    }
    Owner owner = owners.computeIfAbsent(user, any -> new Owner());
    idleOwners -= owner.standsIdle();
    owner.waiting += waiting;
    owner.running += running;
    idleOwners += owner.standsIdle();
  }
}

package dev.headroom.analysis.evidence;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.limits.InferredLimitRow;
import dev.headroom.analysis.queue.Periods;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.WalkedPool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows what each user of one pool holds, and notes it at each of their starts. {@link
 * BlockOfStarts} looks for a limit in those of each fortnight.
 */
final class LimitInference {
  private static final long BLOCK_MILLIS = Duration.ofDays(14).toMillis();

  /** A start is idle if its job waited this long, and its GPUs were free a little before. */
  private static final long SHORTEST_WAIT_MILLIS = 600_000;

  private static final long LOOK_BEFORE_MILLIS = 180_000;
  private static final double MOST_OF_THE_POOL = 0.75;

  private static final class User {
    final List<BlockOfStarts.Start> starts = new ArrayList<>();
    final NavigableMap<Long, BlockOfStarts> blocks = new TreeMap<>();
    long jobs;
    long gpus;

    /**
     * The GPUs of the running jobs that have a time limit, and their sum times the limits' ends.
     */
    long bookedGpus;

    long bookedEnds;

    /** The sum of ends may overflow, and the difference is right all the same. */
    BlockOfStarts.Levels levels(long now) {
      return new BlockOfStarts.Levels(jobs, gpus, bookedEnds - bookedGpus * now);
    }
  }

  /** One job. Its user is null where the log does not say. */
  final class Watched {
    private final QueuedJob job;
    private final @Nullable User user;

    /** What its user held a little before its start, if its GPUs were free then. */
    private BlockOfStarts.@Nullable Levels beforeIdleStart;

    private Watched(QueuedJob job, @Nullable User user) {
      this.job = job;
      this.user = user;
    }

    /** Takes 1 at a run's start, and -1 at its end. */
    void change(int index, int sign) {
      QueuedJob.Run run = job.runs().get(index);
      used += sign * run.gpus();
      if (user == null) {
        return;
      }
      user.jobs += sign;
      user.gpus += sign * run.gpus();
      if (job.request().timeLimit() > 0) {
        user.bookedGpus += sign * run.gpus();
        user.bookedEnds += sign * run.gpus() * (run.start() + job.request().timeLimit());
      }
      if (sign > 0 && index == 0) {
        justStarted.add(this);
      }
    }
  }

  private final WalkedPool pool;
  private final Map<String, User> users = new HashMap<>();
  private final PriorityQueue<Watched> toLookAt =
      new PriorityQueue<>(Comparator.comparingLong(watched -> watched.job.waitEnd()));
  private final List<Watched> justStarted = new ArrayList<>();
  private long firstArrival = Long.MAX_VALUE;
  private long block;
  private long used;

  LimitInference(WalkedPool pool) {
    this.pool = pool;
  }

  Watched arrive(QueuedJob job) {
    firstArrival = Math.min(firstArrival, job.arrival());
    String name = job.request().user();
    Watched watched =
        new Watched(job, name.isEmpty() ? null : users.computeIfAbsent(name, any -> new User()));
    if (!name.isEmpty() && job.fate().ran() && job.waitMillis() >= SHORTEST_WAIT_MILLIS) {
      toLookAt.add(watched);
    }
    return watched;
  }

  /** Jobs that start together share the levels after all of them. */
  void elapse(long from, long to) {
    if (!justStarted.isEmpty() && (from - firstArrival) / BLOCK_MILLIS > block) {
      endBlock();
      block = (from - firstArrival) / BLOCK_MILLIS;
    }
    for (Watched started : justStarted) {
      User user = requireNonNull(started.user);
      user.starts.add(
          new BlockOfStarts.Start(
              from,
              started.job.arrival(),
              started.job.need(),
              started.beforeIdleStart,
              user.levels(from)));
    }
    justStarted.clear();
    while (!toLookAt.isEmpty() && toLookAt.element().job.waitEnd() - LOOK_BEFORE_MILLIS < to) {
      Watched waiting = toLookAt.remove();
      long then = waiting.job.waitEnd() - LOOK_BEFORE_MILLIS;
      if (waiting.job.need() <= pool.capacityAt(then) - used) {
        waiting.beforeIdleStart = requireNonNull(waiting.user).levels(then);
      }
    }
  }

  /** Every job must have left. */
  List<InferredLimitRow> rows() {
    endBlock();
    List<InferredLimitRow> rows = new ArrayList<>();
    // A pool's only user cannot be told from the pool, and neither can a limit of nearly all of it.
    if (users.size() > 1) {
      new TreeMap<>(users).forEach((name, user) -> rows.addAll(rows(name, extended(user.blocks))));
    }
    rows.removeIf(
        row ->
            row.kind() == InferredLimitRow.Kind.GPUS
                && (double) row.limit().most()
                    > MOST_OF_THE_POOL * (double) pool.capacityAt(row.fromMs()));
    return rows;
  }

  private void endBlock() {
    for (User user : users.values()) {
      if (!user.starts.isEmpty()) {
        user.blocks.put(block, BlockOfStarts.of(user.starts));
        user.starts.clear();
      }
    }
  }

  /**
   * A limit holds on, forwards and then backwards, up to a block that has its own or that passes
   * it.
   */
  private SortedMap<Long, BlockOfStarts.Found> extended(NavigableMap<Long, BlockOfStarts> blocks) {
    SortedMap<Long, BlockOfStarts.Found> own = new TreeMap<>();
    blocks.forEach((number, starts) -> starts.limit().ifPresent(limit -> own.put(number, limit)));
    SortedMap<Long, BlockOfStarts.Found> all = new TreeMap<>(own);
    for (long step : new long[] {1, -1}) {
      own.forEach(
          (number, limit) -> {
            for (long next = number + step;
                next >= 0 && next <= block && !all.containsKey(next);
                next += step) {
              BlockOfStarts starts = blocks.get(next);
              if (starts != null && starts.passes(limit)) {
                break;
              }
              all.put(next, limit);
            }
          });
    }
    return all;
  }

  /** Blocks that follow each other with the same limit make one row. */
  private List<InferredLimitRow> rows(String user, SortedMap<Long, BlockOfStarts.Found> limits) {
    Map<BlockOfStarts.Found, Periods> periods = new LinkedHashMap<>();
    limits.forEach(
        (number, limit) ->
            periods
                .computeIfAbsent(limit, any -> new Periods())
                .add(
                    firstArrival + number * BLOCK_MILLIS,
                    firstArrival + (number + 1) * BLOCK_MILLIS));
    List<InferredLimitRow> rows = new ArrayList<>();
    periods.forEach(
        (limit, when) ->
            when.all()
                .forEach(
                    (from, to) ->
                        rows.add(
                            new InferredLimitRow(
                                pool.key().trace(),
                                pool.key().pool(),
                                user,
                                limit.kind(),
                                (double) limit.most() / (double) limit.kind().unit(),
                                from,
                                to))));
    return rows;
  }
}

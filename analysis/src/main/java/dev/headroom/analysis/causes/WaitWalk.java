package dev.headroom.analysis.causes;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.evidence.Evidence;
import dev.headroom.analysis.limits.Caps;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.analysis.queue.Sweep;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.analysis.quota.BorrowingRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Walks the jobs of some linked pools in order of time, and gives every instant of every wait its
 * {@link Reason}.
 *
 * <p>Between two events nothing changes, and jobs that are alike stand in one {@link Line}. A line
 * is looked at only when one of its limits may have changed.
 */
public final class WaitWalk {
  /**
   * What the walk found in one pool, besides its waits.
   *
   * @param missedPlaces whether its jobs waited while it was not known what was free on its nodes
   * @param borrowing of all linked pools, with the first
   */
  public record Walked(GpuHours hours, boolean missedPlaces, List<BorrowingRow> borrowing) {}

  private final class Events implements Sweep.Listener<Visit> {
    @Override
    public Visit arrive(QueuedJob job, long number) {
      Room room =
          job.pool() != QueuedJob.NO_POOL
              ? roomOfPool.get(job.pool())
              : nodes.hold(job) ? onNodes : null;
      Visit visit = new Visit(job, number, caps.of(job), room);
      if (room != null) {
        room.arrive(visit);
        if (job.queues()) {
          queue(visit, room.need(visit));
        }
      }
      return visit;
    }

    @Override
    public void endWait(Visit visit) {
      Line line = visit.line;
      out.accept(line == null ? new Wait(visit.job, List.of(), 0) : line.leave(visit));
      visit.line = null;
      if (line != null) {
        waiting[visit.job.pool()]--;
      }
      if (line != null && line.isEmpty()) {
        lines.remove(line.key);
        rechecks.remove(line);
      }
    }

    @Override
    public void start(Visit visit, int run) {
      change(visit, run, 1);
    }

    @Override
    public void end(Visit visit, int run) {
      change(visit, run, -1);
    }

    @Override
    public void leave(Visit visit) {
      if (visit.room != null) {
        visit.room.leave(visit);
      }
    }

    @Override
    public void elapse(long from, long to) {
      for (long now = from; now < to; ) {
        now = charge(now, to);
      }
    }

    private void change(Visit visit, int run, int sign) {
      visit.claim.charge(visit.job, run, sign);
      if (visit.room != null) {
        visit.room.change(visit, run, sign);
      }
    }
  }

  private final SiteNodes nodes;
  private final Caps caps;
  private final Consumer<Wait> out;
  private final Room onNodes;
  private final QuotaRoom inQueues;
  private final List<Room> rooms = new ArrayList<>();

  /** These are by the pool's place among the linked ones. */
  private final List<Room> roomOfPool = new ArrayList<>();

  private final List<GpuHours> hours = new ArrayList<>();
  private final List<InferredDrains> drains = new ArrayList<>();
  private final long[] waiting;
  private final boolean[] missedPlaces;

  private final Map<Line.Key, Line> lines = new HashMap<>();

  private final FreeLines free = new FreeLines();

  private final List<Line> due = new ArrayList<>();
  private final NavigableSet<Line> rechecks =
      new TreeSet<>(
          Comparator.comparingLong((Line line) -> line.recheckAt)
              .thenComparingLong(line -> line.serial));

  private WaitWalk(LinkedPools linked, Evidence evidence, Consumer<Wait> out) {
    this.out = out;
    nodes = evidence.nodes();
    caps = new Caps(linked, evidence.passed(), evidence.limits());
    onNodes = new NodeRoom(nodes, linked.preemption());
    inQueues = new QuotaRoom(linked);
    for (WalkedPool pool : linked.pools()) {
      roomOfPool.add(
          inQueues.has(hours.size())
              ? inQueues
              : nodes.ofPool().get(hours.size()).isEmpty() ? new CountedRoom(pool) : onNodes);
      hours.add(new GpuHours(pool));
      drains.add(new InferredDrains(evidence.outages(), pool.key(), linked.clock()));
    }
    roomOfPool.stream().distinct().forEach(rooms::add);
    waiting = new long[hours.size()];
    missedPlaces = new boolean[hours.size()];
  }

  /**
   * Takes the jobs in arrival order, and hands on each when its wait ends. Gives a result for each
   * pool.
   */
  public static List<Walked> run(
      LinkedPools linked, Evidence evidence, Iterator<QueuedJob> jobs, Consumer<Wait> out) {
    WaitWalk walk = new WaitWalk(linked, evidence, out);
    Sweep<Visit> sweep = new Sweep<>(walk.new Events());
    jobs.forEachRemaining(sweep::add);
    sweep.finish();
    return IntStream.range(0, walk.hours.size())
        .mapToObj(
            pool ->
                new Walked(
                    walk.hours.get(pool),
                    walk.missedPlaces[pool],
                    pool == 0 ? walk.inQueues.borrowing() : List.of()))
        .toList();
  }

  private void queue(Visit visit, Need need) {
    QueuedJob job = visit.job;
    Line.Key key =
        new Line.Key(
            job.pool(),
            need,
            visit.claim.asks(job),
            drains.get(job.pool()).of(job),
            job.fate().ran());
    Line line = lines.get(key);
    if (line == null) {
      line = new Line(key, visit.number, hours.get(job.pool()), free, this::markDue);
      lines.put(key, line);
      markDue(line);
    }
    line.join(visit);
    visit.line = line;
    waiting[job.pool()]++;
  }

  private void markDue(Line line) {
    if (!line.isDue) {
      line.isDue = true;
      due.add(line);
    }
  }

  /** Gives the time from now to every waiting job and every GPU, for as long as nothing changes. */
  private long charge(long now, long latest) {
    long until = Math.min(latest, checkLimits(now));
    for (Room room : rooms) {
      until = Math.min(until, room.advanceTo(now));
    }
    until = free.charge(now, until);
    for (int pool = 0; pool < hours.size(); pool++) {
      Room room = roomOfPool.get(pool);
      missedPlaces[pool] |= waiting[pool] > 0 && room.missesPlaces(pool);
      hours.get(pool).elapse(now, until, room.claimUse(pool, hours.get(pool)));
    }
    return until;
  }

  /**
   * Asks the limits of the lines for which they may have changed, and gives the next time to do so.
   */
  private long checkLimits(long now) {
    while (!rechecks.isEmpty() && rechecks.first().recheckAt <= now) {
      markDue(requireNonNull(rechecks.pollFirst()));
    }
    for (Line line : due) {
      line.isDue = false;
      if (!line.isEmpty()) {
        long next = line.check(now);

        if (next != line.recheckAt) {
          recheck(line, next);
        }
      }
    }
    due.clear();
    return rechecks.isEmpty() ? Long.MAX_VALUE : rechecks.first().recheckAt;
  }

  private void recheck(Line line, long time) {
    rechecks.remove(line);
    line.recheckAt = time;
    if (time < Long.MAX_VALUE) {
      rechecks.add(line);
    }
  }
}

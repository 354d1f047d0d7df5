package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Holdings;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.SiteRules;
import dev.headroom.simulation.slurm.Room;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The waiting jobs of {@link SlurmOnNodes}, which a pass reads in order of priority for as long as
 * some job that it has not read has room.
 *
 * <p>Jobs that are alike stand in a {@link SlurmLine}. The lines of one owner lie in bundles, each
 * with a bound on its jobs' priority, and a pass opens only the bundles that it comes to. A line
 * that is at a limit is parked there until some job gives room back. So a pass costs little more in
 * a long queue than in a short one.
 */
final class SlurmQueue {
  private static final int LINES_A_BUNDLE = 32;

  /** The lines of one partition whose jobs need the same room. */
  static final class Demand {
    final Room room;
    final JobKind.Partition partition;

    /** Those that are not parked, and in a pass those of them that have jobs left to read. */
    private int lines;

    private int unread;
    private boolean isListed;

    /** In a pass: whether a job of it could start, and whether none is to be read. */
    private boolean hasRoom;

    private boolean isClosed;

    /** In a pass of backfilling: no longer job can start now. */
    long longestNow;

    /** None of its waiting jobs is shorter. */
    private long shortest = Long.MAX_VALUE;

    Demand(Room room, JobKind.Partition partition) {
      this.room = room;
      this.partition = partition;
    }
  }

  /** Some lines of one owner. Its rank is at least that of any of their jobs. */
  private static final class Bundle extends RankedHeap.Ranked {
    final int lane;
    final List<SlurmLine> lines = new ArrayList<>(2);
    boolean isParked;
    long tierPart;
    double fixedPart;
    long firstArrival;
    long leastSeniority;

    /** In a pass: its owner's part in its rank, and the lines that it had at the start. */
    double lanePart;

    int linesInPass;

    Bundle(int lane) {
      this.lane = lane;
      number = -1;
      forgetBounds();
    }

    void forgetBounds() {
      tierPart = 0;
      fixedPart = 0;
      firstArrival = Long.MAX_VALUE;
      leastSeniority = Long.MAX_VALUE;
    }
  }

  /** Bundles, with the one that each owner's next line joins. */
  private static final class Shelf {
    final List<Bundle> bundles = new ArrayList<>();
    final Map<Integer, Bundle> latest = new HashMap<>();
  }

  private final Engine engine;
  private final Priority priority;
  private final @Nullable Holdings holdings;
  private final IntFunction<Demand> demandOfClass;

  /** The line that a job joins, unless it is senior to the last one there. */
  private final Map<SlurmLine.Key, SlurmLine> open = new HashMap<>();

  private final Shelf free = new Shelf();

  /** By what they wait for. */
  private final Map<Integer, Shelf> parked = new HashMap<>();

  private final List<Demand> demands = new ArrayList<>();
  private final RankedHeap heap = new RankedHeap();

  /** The bundles that are not parked, as the first pass of a decision found them. */
  private final RankedHeap ranked = new RankedHeap();

  private boolean isAlone;
  private long parkedUntil;
  private int size;

  /** In a pass: the unread lines whose jobs have room, and whether those at limits are read too. */
  private int withRoom;

  private boolean readsParked;

  SlurmQueue(Engine engine, Priority priority, IntFunction<Demand> demandOfClass) {
    this.engine = engine;
    this.priority = priority;
    this.demandOfClass = demandOfClass;
    holdings = engine.holdings().orElse(null);
  }

  int size() {
    return size;
  }

  void add(int job) {
    SlurmLine.Key key =
        new SlurmLine.Key(engine.jobs().sizeClass(job), priority.lane(job), priority.array(job));
    SlurmLine.Entry entry =
        new SlurmLine.Entry(
            job, engine.jobs().number(job), engine.jobs().submitTime(job), priority.seniority(job));
    SlurmLine line = open.get(key);
    if (line != null && line.canTake(entry)) {
      line.add(entry);
    } else {
      line = new SlurmLine(key, demandOfClass.apply(key.sizeClass()));
      open.put(key, line);
      line.add(entry);
      setFree(line);
    }
    line.demand.shortest = Math.min(line.demand.shortest, engine.estimatedRemaining(job));
    size++;
  }

  /** Learns that a job of a class has given back what it held under its limits. */
  void released(int sizeClass) {
    for (JobKind.Charge charge : engine.source().kind(sizeClass).charges()) {
      Shelf shelf = parked.remove(charge.limit());
      if (shelf != null) {
        unpark(shelf);
      }
    }
  }

  /** Begins the first pass of a decision, unless no job has room. */
  boolean open() {
    if (holdings != null && holdings.nextChange() != parkedUntil) {
      parkedUntil = holdings.nextChange();
      List<Shelf> shelves = List.copyOf(parked.values());
      parked.clear();
      shelves.forEach(this::unpark);
    }
    if (!rewind()) {
      return false;
    }
    readsParked = false;
    // A line that has emptied is dropped when its bundle is next opened, or here if it is the last.
    for (Bundle bundle : free.bundles) {
      if (bundle.lines.isEmpty() || (bundle.lines.size() == 1 && bundle.lines.get(0).isEmpty())) {
        bundle.lines.clear();
        free.latest.remove(bundle.lane, bundle);
      }
    }
    free.bundles.removeIf(bundle -> bundle.lines.isEmpty());
    // A lone line needs no ranking, which spares ranking the owners.
    isAlone = free.bundles.size() == 1 && free.bundles.get(0).lines.size() == 1;
    free.bundles.forEach(this::rank);
    ranked.fill(free.bundles);
    heap.fill(ranked);
    return true;
  }

  /**
   * Begins another pass at the same instant, unless no job has room. No job may have ended since
   * the first. Takes whether the jobs that are at a limit are to be read too.
   */
  boolean reopen(boolean withThoseAtLimits) {
    if (!rewind()) {
      return false;
    }
    readsParked = withThoseAtLimits;
    if (isAlone) {
      isAlone = false;
      free.bundles.forEach(this::rank);
      ranked.fill(free.bundles);
    }
    heap.fill(ranked);
    for (Map.Entry<Integer, Shelf> limit :
        readsParked ? parked.entrySet() : Set.<Map.Entry<Integer, Shelf>>of()) {
      for (Bundle bundle :
          limit.getKey() == Holdings.OUTAGE ? List.<Bundle>of() : limit.getValue().bundles) {
        rank(bundle);
        heap.add(bundle);
      }
    }
    return true;
  }

  private boolean rewind() {
    for (Demand demand : demands) {
      demand.isListed = demand.lines > 0;
      demand.unread = demand.lines;
      demand.isClosed = false;
      demand.longestNow = Long.MAX_VALUE;
    }
    demands.removeIf(demand -> !demand.isListed);
    countRoom();
    return withRoom > 0;
  }

  /** The line whose job is next; null when the pass is over. */
  @Nullable SlurmLine next() {
    while (withRoom > 0 && !heap.isEmpty()) {
      if (heap.first() instanceof SlurmLine line) {
        if (!line.isFree || !line.demand.isClosed) {
          return line;
        }
        skipLine();
      } else {
        Bundle bundle = (Bundle) heap.first();
        heap.removeFirst();
        unpack(bundle);
      }
    }
    return null;
  }

  /** Goes on past the next job, and takes it out of the queue if it has started. */
  void advance(boolean started) {
    SlurmLine line = (SlurmLine) heap.first();
    if (line.advance(started)) {
      rank(line);
      heap.sinkFirst();
    } else {
      skipLine();
    }
    if (line.isEmpty()) {
      open.remove(line.key, line);
      line.demand.lines--;
    }
    if (started) {
      size--;
      countRoom();
    }
  }

  /** Reads no more of the next job's line in this pass. */
  void skipLine() {
    SlurmLine line = (SlurmLine) heap.first();
    heap.removeFirst();
    if (line.isFree) {
      markRead(line.demand);
    }
  }

  /**
   * Learns that reservations have taken nodes that had room. Takes how long a job can be that
   * starts now.
   */
  void recheck(ToLongFunction<Room> longestNow) {
    for (int index = 0; index < demands.size(); index++) {
      if (demands.get(index).hasRoom) {
        setLongest(demands.get(index), longestNow.applyAsLong(demands.get(index).room));
      }
    }
  }

  /** Reads no more jobs of some partitions in this pass. */
  void close(Predicate<JobKind.Partition> unwanted) {
    demands.forEach(demand -> demand.isClosed |= unwanted.test(demand.partition));
    countRoom();
  }

  /** Learns that no longer job of a demand can start in this pass. */
  void setLongest(Demand demand, long longest) {
    demand.longestNow = longest;
    if (demand.hasRoom && longest < demand.shortest) {
      demand.hasRoom = false;
      withRoom -= demand.unread;
    }
  }

  private void countRoom() {
    withRoom = 0;
    for (int index = 0; index < demands.size(); index++) {
      Demand demand = demands.get(index);
      demand.hasRoom =
          demand.unread > 0
              && !demand.isClosed
              && demand.shortest <= demand.longestNow
              && demand.room.isEnough();
      withRoom += demand.hasRoom ? demand.unread : 0;
    }
  }

  private void markRead(Demand demand) {
    demand.unread--;
    withRoom -= demand.hasRoom ? 1 : 0;
  }

  private void rank(Bundle bundle) {
    bundle.lanePart = isAlone ? 0 : priority.lanePart(bundle.lane);
    bundle.rank =
        bundle.tierPart + priority.of(bundle.firstArrival, bundle.fixedPart, bundle.lanePart);
    bundle.seniority = bundle.leastSeniority;
    bundle.linesInPass = bundle.lines.size();
  }

  /** Puts a bundle's lines into the pass, and parks those that are at a limit. */
  private void unpack(Bundle bundle) {
    if (bundle.isParked) {
      bundle
          .lines
          .subList(0, bundle.linesInPass)
          .forEach(line -> enter(line, bundle.lanePart, false));
      return;
    }
    bundle.forgetBounds();
    int kept = 0;
    for (int index = 0; index < bundle.lines.size(); index++) {
      SlurmLine line = bundle.lines.get(index);
      if (line.isEmpty()) {
        continue;
      }
      int obstacle = holdings == null ? Holdings.NONE : holdings.obstacle(line.sizeClass);
      boolean staysFree = !parks(obstacle);
      if (staysFree) {
        bundle.lines.set(kept++, line);
        widen(bundle, line);
      } else {
        markRead(line.demand);
        line.demand.lines--;
        shelve(parked.computeIfAbsent(obstacle, any -> new Shelf()), line).isParked = true;
      }
      if (staysFree || readsParked) {
        enter(line, bundle.lanePart, staysFree);
      }
    }
    bundle.lines.subList(kept, bundle.lines.size()).clear();
  }

  /** Booked time runs down by itself, so a line cannot wait for a job to give it back. */
  private boolean parks(int obstacle) {
    return obstacle == Holdings.OUTAGE
        || (obstacle != Holdings.NONE
            && engine.source().rules().limits().get(obstacle).counts()
                != SiteRules.Counts.BOOKED_TIME);
  }

  private void enter(SlurmLine line, double lanePart, boolean isFree) {
    line.rewind();
    line.lanePart = lanePart;
    line.isFree = isFree;
    rank(line);
    heap.add(line);
  }

  private void rank(SlurmLine line) {
    SlurmLine.Entry entry = line.current();
    line.rank =
        priority.tierPart(line.sizeClass)
            + priority.of(entry.arrival, priority.fixedPart(line.sizeClass), line.lanePart);
    line.seniority = entry.seniority;
    line.number = entry.number;
  }

  private void unpark(Shelf shelf) {
    shelf.bundles.forEach(bundle -> bundle.lines.forEach(this::setFree));
  }

  private void setFree(SlurmLine line) {
    shelve(free, line);
    line.demand.lines++;
    if (!line.demand.isListed) {
      line.demand.isListed = true;
      demands.add(line.demand);
    }
  }

  private Bundle shelve(Shelf shelf, SlurmLine line) {
    Bundle bundle = shelf.latest.get(line.key.lane());
    if (bundle == null || bundle.lines.size() >= LINES_A_BUNDLE) {
      bundle = new Bundle(line.key.lane());
      shelf.latest.put(bundle.lane, bundle);
      shelf.bundles.add(bundle);
    }
    bundle.lines.add(line);
    widen(bundle, line);
    return bundle;
  }

  private void widen(Bundle bundle, SlurmLine line) {
    bundle.tierPart = Math.max(bundle.tierPart, priority.tierPart(line.sizeClass));
    bundle.fixedPart = Math.max(bundle.fixedPart, priority.fixedPart(line.sizeClass));
    bundle.firstArrival = Math.min(bundle.firstArrival, line.first().arrival);
    bundle.leastSeniority = Math.min(bundle.leastSeniority, line.first().seniority);
  }
}

package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Holdings;
import dev.headroom.simulation.engine.Nodes;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.nodes.NodeLayout;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Shape;
import dev.headroom.simulation.site.SiteRules;
import dev.headroom.simulation.slurm.NodePlan;
import dev.headroom.simulation.slurm.NodeStates;
import dev.headroom.simulation.slurm.Room;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's two schedulers, where each job needs its nodes. The main one starts jobs in order, and
 * the first that finds its nodes busy closes its partition's nodes to all behind it. Backfilling
 * then gives each waiting job its earliest nodes, and starts those whose time is now. A job that is
 * at a limit blocks no one.
 *
 * <p>A preemption may free more than it needs, so both begin again after one. Only the starts
 * matter, so a job is put into the plan only when one behind it could start.
 */
final class SlurmOnNodes implements Policy {
  /**
   * Beyond this many shapes, what is known of their room is forgotten, and found again when it is
   * needed.
   */
  private static final int MOST_ROOMS = 2_000;

  private static final BitSet NO_NODES = new BitSet();

  private record Need(Shape shape, JobKind.Partition partition) {}

  private record PassedOver(Room room, long length) {}

  private final Engine engine;
  private final BackfillPolicy.Reach reach;
  private final Priority ranking;
  private final @Nullable Holdings holdings;
  private final NodeStates states;
  private final NodePlan plan;
  private final SlurmQueue queue;
  private final NodeLayout layout;
  private final int perGpu;
  private final BitSet allNodes = new BitSet();
  private final Map<Need, SlurmQueue.Demand> demands = new HashMap<>();
  private final SlurmQueue.@Nullable Demand[] demandOfClass;
  private final BitSet closed = new BitSet();
  private boolean hasPreempted;

  SlurmOnNodes(
      Engine engine,
      Nodes nodes,
      BackfillPolicy.Reach reach,
      Priority ranking,
      boolean youngestFirst) {
    this.engine = engine;
    this.reach = reach;
    this.ranking = ranking;
    holdings = engine.holdings().orElse(null);
    layout = nodes.pool().layout();
    perGpu = (int) nodes.pool().perGpu();
    allNodes.set(0, layout.nodes().size());
    states = new NodeStates(engine, nodes, youngestFirst);
    plan = new NodePlan(engine, states, this::preempt);
    queue = new SlurmQueue(engine, ranking, this::demand);
    demandOfClass = new SlurmQueue.Demand[engine.sizeClasses()];
  }

  /** It gives out whole GPUs, and asks no tail gate. */
  static boolean suits(Nodes nodes) {
    return nodes.pool().rules().neverSpills()
        && !nodes.pool().rules().tailGate()
        && !nodes.hasFractions();
  }

  @Override
  public void admit(int job) {
    if (engine.jobs().isRunning(job)) {
      ranking.started(job);
      states.add(job);
    } else {
      queue.add(job);
    }
  }

  @Override
  public void release(int job) {
    ranking.ended(job);
    states.remove(job);
    queue.released(engine.jobs().sizeClass(job));
  }

  @Override
  public void inherit(Policy earlier) {
    if (earlier instanceof SlurmOnNodes slurm) {
      ranking.inherit(slurm.ranking);
    }
  }

  @Override
  public long precedence(int job) {
    return -ranking.of(job);
  }

  @Override
  public void decide() {
    long nextChange = states.catchUp();
    do {
      hasPreempted = false;
      if (queue.open()) {
        plan.begin();
        startInOrder();
        if (!hasPreempted && reach.depth() > 0 && queue.reopen(queue.size() > reach.depth())) {
          backfill();
        }
      }
    } while (hasPreempted);
    if (nextChange < Settings.FOREVER) {
      engine.wakeAt(nextChange);
    }
  }

  private void startInOrder() {
    closed.clear();
    for (SlurmLine line = queue.next(); line != null; line = queue.next()) {
      if (engine.isAtLimit(line.sizeClass)) {
        queue.skipLine();
      } else if (start(line, closed)) {
        queue.advance(true);
      } else {
        closed.or(nodesOf(line.demand.partition));
        IdentityHashMap<JobKind.Partition, Boolean> isClosed = new IdentityHashMap<>();
        queue.close(partition -> isClosed.computeIfAbsent(partition, this::isClosed));
      }
      if (hasPreempted) {
        return;
      }
    }
  }

  private boolean isClosed(JobKind.Partition partition) {
    BitSet open = (BitSet) nodesOf(partition).clone();
    open.andNot(closed);
    return open.isEmpty();
  }

  private BitSet nodesOf(JobKind.Partition partition) {
    return Objects.requireNonNullElse(partition.nodes(), allNodes);
  }

  private void backfill() {
    Deque<PassedOver> unplanned = new ArrayDeque<>();

    for (int tested = 0; tested < reach.depth() && !hasPreempted; ) {
      SlurmLine line = queue.next();
      if (line == null) {
        return;
      }
      int obstacle = holdings == null ? Holdings.NONE : holdings.obstacle(line.sizeClass);
      if (obstacle != Holdings.NONE) {
        // Slurm finds a limit on resources only after it has looked for nodes, which uses up its
        // depth.
        boolean isTested =
            obstacle != Holdings.OUTAGE
                && engine.source().rules().limits().get(obstacle).counts() != SiteRules.Counts.JOBS;
        tested += isTested ? 1 : 0;
        goPast(isTested && !line.isArray());
        continue;
      }
      tested++;
      long length = length(line.job());
      if (fitsBesidePlan(line.demand, length, unplanned) && start(line, NO_NODES)) {
        queue.advance(true);
      } else {
        unplanned.add(new PassedOver(line.demand.room, length));
        goPast(!line.isArray() || ++line.passedOver < reach.arrayDepth());
      }
    }
  }

  /**
   * Plans the jobs ahead of one for as long as it could still start now. Within a pass, room only
   * shrinks.
   */
  private boolean fitsBesidePlan(
      SlurmQueue.Demand demand, long length, Deque<PassedOver> unplanned) {
    if (length <= demand.longestNow) {
      queue.setLongest(demand, plan.longestNow(demand.room));
    }
    while (length <= demand.longestNow && !unplanned.isEmpty()) {
      PassedOver ahead = unplanned.remove();
      if (plan.reserve(ahead.room, ahead.length, reach.window(), demand.room)) {
        queue.recheck(plan::longestNow);
      }
    }
    return length <= demand.longestNow;
  }

  /** Goes on past a job that must wait, and past the rest of its line unless that is wanted. */
  private void goPast(boolean readsRestOfLine) {
    if (readsRestOfLine) {
      queue.advance(false);
    } else {
      queue.skipLine();
    }
  }

  private boolean start(SlurmLine line, BitSet without) {
    boolean started = plan.start(line.job(), line.demand.room, length(line.job()), without);
    if (started) {
      ranking.started(line.job());
    }
    return started;
  }

  private void preempt(int job) {
    hasPreempted = true;
    release(job);
    engine.requeue(job, engine.source().rules().machines().requeueDelay());
  }

  private long length(int job) {
    return Math.max(1, engine.estimatedRemaining(job));
  }

  private SlurmQueue.Demand demand(int sizeClass) {
    SlurmQueue.Demand demand = demandOfClass[sizeClass];
    if (demand == null) {
      if (demands.size() > MOST_ROOMS) {
        demands.clear();
        Arrays.fill(demandOfClass, null);
      }
      JobKind kind = engine.source().kind(sizeClass);
      Shape shape =
          Objects.requireNonNullElseGet(
              kind.shape(),
              () ->
                  Shape.onFewestNodes(
                      (int) (engine.classNeed(sizeClass) / perGpu), allNodes, layout::size));
      demand =
          demands.computeIfAbsent(
              new Need(shape, kind.partition()),
              need ->
                  new SlurmQueue.Demand(
                      new Room(states, shape, need.partition.victims()), need.partition));
      demandOfClass[sizeClass] = demand;
    }
    return demand;
  }
}

package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.PoolHardware;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.SortedJobs;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.Node;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that a task needs to make the jobs of any scenario. It is broadcast, so an executor reads
 * each pool's jobs once.
 */
final class PlanInput implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * What random numbers are drawn for. Each has its own stream, so that one change does not move
   * the draws of another.
   */
  enum Purpose {
    GROWTH,
    ADDED,
    PROBES
  }

  private final PlannedPools pools;
  private final PlanOptions options;
  private final SortedJobs sorted;
  private final PoolHardware nodes;
  private final Map<String, List<ReplayJob>> files;
  private transient @Nullable Loaded loaded;

  /** The jobs that have been read, and what is made of them for all draws. */
  private final class Loaded {
    final List<LoggedPool> members =
        IntStream.range(0, pools.members().size()).mapToObj(this::read).toList();

    final Map<List<PoolRow>, JobSample> samples = new ConcurrentHashMap<>();
    final Map<List<PoolRow>, GrowthCopies> growths = new ConcurrentHashMap<>();

    final Map<Map.Entry<Scenario, Integer>, ScenarioDraw> draws = new ConcurrentHashMap<>();

    /** How many more jobs the kept draws may hold: about a tenth of the heap. */
    final AtomicLong roomForDraws = new AtomicLong(Runtime.getRuntime().maxMemory() / 1_500);

    private LoggedPool read(int group) {
      PoolRow row = pools.members().get(group);
      return LoggedPool.of(
          row,
          sorted.read(group),
          nodes.onlySpeed(List.of(row.key())) / speedToday(),
          pools.reported().contains(row),
          options);
    }
  }

  /**
   * Takes the jobs of the members as groups in their order, and the jobs of each file of new ones.
   */
  PlanInput(
      PlannedPools pools,
      PlanOptions options,
      SortedJobs sorted,
      PoolHardware nodes,
      Map<String, List<ReplayJob>> files) {
    this.pools = pools;
    this.options = options;
    this.sorted = sorted;
    this.nodes = nodes;
    this.files = files;
  }

  PlannedPools pools() {
    return pools;
  }

  PlanOptions options() {
    return options;
  }

  LoggedPool logged(PoolRow pool) {
    return loaded().members.get(pools.members().indexOf(pool));
  }

  /**
   * The nodes of a queue's pools, one after another. A pool that has none stated is one node beside
   * those that have. Last comes the node that the scenario would buy.
   */
  Hardware hardware(List<PoolRow> queue, Scenario scenario) {
    boolean hasNodes = queue.stream().anyMatch(pool -> !nodes.nodes(pool.key()).isEmpty());
    List<Node> today = new ArrayList<>();
    for (PoolRow pool : hasNodes ? queue : List.<PoolRow>of()) {
      List<Node> own = nodes.nodes(pool.key());
      today.addAll(
          own.isEmpty()
              ? List.of(new Node(pool.pool(), (int) Math.ceil(pool.capacityGpus()), "", 1))
              : own);
    }
    double speed = speedToday();
    return new Hardware(
        scenario.site().nodes().apply(new Hardware(today, options.hardware())).nodes().stream()
            .map(node -> node.relativeTo(speed))
            .toList(),
        options.hardware());
  }

  /** A plan's jobs have what the scheduler is told of their length as their time limit. */
  Replay.Setup setup(List<PoolRow> queue, Scenario scenario, Model model, long capacityMilliGpus) {
    return new Replay.Setup(
        capacityMilliGpus,
        hardware(queue, scenario),
        options.caps().under(model.holds()),
        Estimates.LIMIT,
        options.restartCostMillis(),
        model.stretch(),
        scenario.site().maxTimeMillis());
  }

  /** How many draws a scenario takes. */
  int draws(Scenario scenario) {
    return scenario.dependsOnChance() ? options.seeds() : 1;
  }

  /** Draws are kept as far as there is room, since a search replays each at many capacities. */
  ScenarioDraw draw(Scenario scenario, int number) {
    Loaded own = loaded();
    Map.Entry<Scenario, Integer> key = Map.entry(scenario.withoutCapacity(), number);
    ScenarioDraw draw = own.draws.get(key);
    if (draw == null) {
      draw = new ScenarioDraw(this, key.getKey(), number);
      if (own.roomForDraws.addAndGet(-draw.jobs().size()) >= 0) {
        own.draws.put(key, draw);
      }
    }
    return draw;
  }

  /** The speed that counts as 1 in every scenario: that of today's cards, where all are alike. */
  private double speedToday() {
    return nodes.onlySpeed(pools.reported().stream().map(PoolRow::key).toList());
  }

  /** The jobs of a file that a change adds. */
  List<ReplayJob> jobsOf(String file) {
    return requireNonNull(files.get(file));
  }

  /** The logged jobs of some pools. */
  JobSample sample(List<PoolRow> rows) {
    return loaded()
        .samples
        .computeIfAbsent(
            rows,
            key ->
                new JobSample(
                    rows.stream().flatMap(pool -> logged(pool).jobs().stream()).toList()));
  }

  GrowthCopies growth(List<PoolRow> rows) {
    return loaded().growths.computeIfAbsent(rows, key -> new GrowthCopies(sample(rows)));
  }

  /**
   * The jobs of one queue under a scenario, in the order in which they join it. At one instant, the
   * log's own come first, as in a replay, and new jobs last. The log's are in order already, so the
   * sort only merges the others in.
   */
  List<ReplayJob> jobs(List<PoolRow> queue, Scenario scenario, int draw) {
    List<ReplayJob> jobs = new ArrayList<>();
    queue.forEach(pool -> jobs.addAll(logged(pool).jobs()));
    Map<Class<?>, Integer> earlier = new HashMap<>();
    for (MoreJobs change : scenario.moreJobs()) {
      jobs.addAll(
          change.jobs(this, queue, earlier.merge(change.getClass(), 1, Integer::sum) - 1, draw));
    }
    jobs.sort(
        Comparator.comparingLong(ReplayJob::submit)
            .thenComparing(job -> job.group() == JobGroup.ADDED));
    return jobs;
  }

  SplittableRandom random(Purpose purpose, int index, int draw) {
    long seed = options.seed();
    for (long part : new long[] {purpose.name().hashCode(), index, draw}) {
      seed = new SplittableRandom(seed).nextLong() + part;
    }
    return new SplittableRandom(seed);
  }

  private synchronized Loaded loaded() {
    if (loaded == null) {
      loaded = new Loaded();
    }
    return loaded;
  }
}

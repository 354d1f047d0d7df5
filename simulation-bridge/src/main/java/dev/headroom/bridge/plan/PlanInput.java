package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.bridge.replay.Estimates;
import dev.headroom.bridge.replay.Holds;
import dev.headroom.bridge.replay.JobGroup;
import dev.headroom.bridge.replay.PoolHardware;
import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.bridge.replay.SortedJobs;
import dev.headroom.bridge.site.ReplayedSite;
import dev.headroom.bridge.site.SiteModel;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.kueue.QuotaHolder;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.HardwareRules;
import dev.headroom.simulation.nodes.Node;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * All that a task needs to make the jobs of any scenario. It is broadcast, so an executor reads
 * each pool's jobs once.
 */
final class PlanInput implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A larger log evens out chance by itself. */
  private static final long JOBS_IN_ALL_REPEATS = 500_000;

  /**
   * What random numbers are drawn for. Each has its own stream, so that one change does not move
   * the draws of another.
   */
  enum Purpose {
    GROWTH,
    ADDED,
    PROBES,
    LENGTHS
  }

  private final PlannedPools pools;
  private final PlanOptions options;
  private final SortedJobs sorted;
  private final Map<List<SiteChange>, ChangedSites.Sent> sites;
  private final Map<String, List<ReplayJob>> files;

  /** An input of the same pools whose jobs this one shares; or else null. */
  private final @Nullable Broadcast<PlanInput> earlier;

  private transient @Nullable Loaded loaded;

  /** The jobs that have been read, and what is made of them for all draws. */
  private final class Loaded {
    final Map<String, Long> reach = reachOfQueues();
    final List<LoggedPool> members =
        IntStream.range(0, pools.all().size()).mapToObj(this::read).toList();

    final Map<List<PoolRow>, JobSample> samples = new ConcurrentHashMap<>();
    final Map<List<PoolRow>, GrowthCopies> growths = new ConcurrentHashMap<>();

    final Map<Map.Entry<Scenario, Integer>, ScenarioDraw> draws = new ConcurrentHashMap<>();

    /** How many more jobs the kept draws may hold: about a tenth of the heap. */
    final AtomicLong roomForDraws = new AtomicLong(Runtime.getRuntime().maxMemory() / 1_500);

    private LoggedPool read(int group) {
      PoolRow row = pools.all().get(group);
      return LoggedPool.of(
          row,
          sorted.read(group),
          site(Scenario.TODAY).hardware().onlySpeed(List.of(row.key())) / speedToday(),
          pools.reported().contains(row),
          !pools.linked().isEmpty(),
          reach.getOrDefault(row.pool(), 0L),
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
      Map<List<SiteChange>, ChangedSites.Sent> sites,
      Map<String, List<ReplayJob>> files) {
    this(pools, options, sorted, sites, files, null);
  }

  private PlanInput(
      PlannedPools pools,
      PlanOptions options,
      SortedJobs sorted,
      Map<List<SiteChange>, ChangedSites.Sent> sites,
      Map<String, List<ReplayJob>> files,
      @Nullable Broadcast<PlanInput> earlier) {
    this.earlier = earlier;
    this.pools = pools;
    this.options = options;
    this.sorted = sorted;
    this.sites = sites;
    this.files = files;
  }

  /** Other scenarios for the jobs of this input, which has been sent as the broadcast. */
  PlanInput followedBy(
      Broadcast<PlanInput> sent,
      PlannedPools otherPools,
      PlanOptions otherOptions,
      Map<List<SiteChange>, ChangedSites.Sent> otherSites) {
    return new PlanInput(otherPools, otherOptions, sorted, otherSites, files, sent);
  }

  PlannedPools pools() {
    return pools;
  }

  PlanOptions options() {
    return options;
  }

  LoggedPool logged(PoolRow pool) {
    return loaded().members.get(pools.all().indexOf(pool));
  }

  /**
   * The nodes of a queue's pools, one after another. A pool that has none stated is one node beside
   * those that have. Last comes the node that the scenario would buy.
   */
  Hardware hardware(List<PoolRow> queue, Scenario scenario) {
    PoolHardware nodes = site(scenario).hardware();
    // Today's scheduler sets the rules for every other that is tried.
    HardwareRules rules =
        options.policy() != null
                && options.policy().has(PolicyType.Trait.RUNS_A_SITE)
                && model(queue, scenario)
                    .links(queue.get(0).pool(), options.policy(), options.hardware())
            ? options.hardware().waitingForNodes()
            : options.hardware();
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
        scenario.site().nodes().apply(new Hardware(today, rules)).nodes().stream()
            .map(node -> node.relativeTo(speed))
            .toList(),
        rules);
  }

  /** A plan's jobs have what the scheduler is told of their length as their time limit. */
  Replay.Setup setup(
      List<PoolRow> queue, Scenario scenario, Model model, long capacity, int repeat) {
    ReplayedSite site = site(queue, scenario, model, capacity);
    return new Replay.Setup(
        site.isTogether() ? site.capacity() : capacity,
        site.isTogether() ? site.hardware(options.hardware()) : hardware(queue, scenario),
        options.caps().under(model.holds()),
        Estimates.LIMIT,
        options.restartCostMillis(),
        model.stretch(),
        scenario.site().maxTimeMillis(),
        site,
        repeat == 0 || capacity == Trial.UNLIMITED
            ? 0
            : random(Purpose.LENGTHS, 0, repeat).nextLong());
  }

  /**
   * Which repeat a draw is. In all but repeat 0 the jobs' lengths are moved a little, which a plan
   * does only on a whole site.
   */
  int repeat(int draw) {
    return pools.linked().isEmpty() ? 0 : draw;
  }

  /** The capacity is that of the queue, or of all its pools together. */
  private ReplayedSite site(List<PoolRow> queue, Scenario scenario, Model model, long capacity) {
    List<String> names =
        Stream.concat(queue.stream(), pools.linked().stream())
            .map(PoolRow::pool)
            .distinct()
            .toList();
    boolean keepsHolds = model.holds() == Holds.KEEP;
    SiteModel site = model(queue, scenario);
    if (capacity == Trial.UNLIMITED || (pools.linked().isEmpty() && !scenario.hasCohort())) {
      return ReplayedSite.apart(site, names, keepsHolds, policy(scenario, model));
    }
    if (!site.queues().hasAny() && !scenario.hasCohort()) {
      return ReplayedSite.onNodes(
          site,
          names,
          pools.isWholeSite() ? Map.of() : Map.of(names.get(0), capacity / JobRow.MILLI),
          keepsHolds);
    }
    Map<PoolRow, Long> capacities = new HashMap<>();
    (scenario.hasCohort() ? queue : pools.linked())
        .forEach(pool -> capacities.put(pool, pools.capacity(pool, scenario)));
    if (!pools.isWholeSite()) {
      capacities.merge(
          queue.get(0),
          capacity - queue.stream().mapToLong(pool -> pools.capacity(pool, scenario)).sum(),
          Long::sum);
    }
    return ReplayedSite.inQueues(
        site,
        scenario.hasCohort() ? cohortOf(queue) : site.queues(),
        capacities,
        names,
        keepsHolds);
  }

  /** Their GPUs are of one flavor. */
  private static KueueQueues cohortOf(List<PoolRow> members) {
    KueueQueues queues = KueueQueues.NONE;
    for (PoolRow pool : members) {
      queues =
          queues.withQueue(
              QuotaHolder.of(
                  pool.pool(),
                  "",
                  List.of(new QuotaHolder.FlavorQuota("", pool.capacityMilliGpus(), null, null))));
    }
    return queues.inOneCohort(members.stream().map(PoolRow::pool).toList());
  }

  /**
   * The largest job that each pool could admit today; none unless the pools are replayed as
   * ClusterQueues.
   */
  private Map<String, Long> reachOfQueues() {
    return pools.linked().isEmpty() || !model(pools.linked(), Scenario.TODAY).queues().hasAny()
        ? Map.of()
        : site(
                pools.reported(),
                Scenario.TODAY,
                new Model(PolicySpec.KUEUE, 1, Holds.KEEP),
                pools.capacityToday())
            .reach();
  }

  /** A scenario's scheduler, with the settings that its site gives it. */
  PolicySpec policy(Scenario scenario, Model model) {
    Map<String, String> changed = site(scenario).slurm();
    PolicySpec policy = scenario.policy(model.policy());
    return changed == null ? policy : policy.reconfigured(changed);
  }

  SiteModel model(List<PoolRow> queue, Scenario scenario) {
    return requireNonNull(site(scenario).models().get(queue.get(0).trace()));
  }

  private ChangedSites.Sent site(Scenario scenario) {
    return requireNonNull(sites.get(scenario.siteChanges()));
  }

  /**
   * How many draws a scenario takes. A site's schedule is chaotic, so its replay is repeated even
   * where no job is left to chance.
   */
  int draws(Scenario scenario) {
    long jobs = pools.linked().stream().mapToLong(PoolRow::jobs).sum();
    return scenario.dependsOnChance()
        ? options.seeds()
        : jobs == 0 ? 1 : (int) Math.max(1, Math.min(options.seeds(), JOBS_IN_ALL_REPEATS / jobs));
  }

  /** Draws are kept as far as there is room, since a search replays each at many capacities. */
  ScenarioDraw draw(Scenario scenario, int number) {
    Loaded own = loaded();
    Map.Entry<Scenario, Integer> key =
        Map.entry(scenario.withoutCapacity(), scenario.dependsOnChance() ? number : 0);
    ScenarioDraw draw = own.draws.get(key);
    if (draw == null) {
      draw = new ScenarioDraw(this, key.getKey(), key.getValue());
      if (own.roomForDraws.addAndGet(-draw.jobs().size()) >= 0) {
        return Objects.requireNonNullElse(own.draws.putIfAbsent(key, draw), draw);
      }
    }
    return draw;
  }

  /** The speed that counts as 1 in every scenario: that of today's cards, where all are alike. */
  private double speedToday() {
    return site(Scenario.TODAY)
        .hardware()
        .onlySpeed(pools.reported().stream().map(PoolRow::key).toList());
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
    (pools.linked().isEmpty() ? queue : pools.linked())
        .forEach(pool -> jobs.addAll(logged(pool).jobs()));
    scenario
        .all(RequestTrim.class)
        .forEach(trim -> jobs.replaceAll(trim.on(model(queue, scenario))));
    Map<Class<?>, Integer> seen = new HashMap<>();
    for (MoreJobs change : scenario.moreJobs()) {
      jobs.addAll(
          change.jobs(this, queue, seen.merge(change.getClass(), 1, Integer::sum) - 1, draw));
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
      loaded = earlier == null ? new Loaded() : earlier.value().loaded();
    }
    return loaded;
  }
}

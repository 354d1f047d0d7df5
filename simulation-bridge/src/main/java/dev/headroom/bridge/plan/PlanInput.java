package dev.headroom.bridge.plan;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.waits.Band;
import dev.headroom.bridge.replay.PoolHardware;
import dev.headroom.bridge.replay.SortedJobs;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.nodes.Hardware;
import dev.headroom.simulation.nodes.Node;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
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
  private final Map<String, List<FileJob>> files;
  private transient @Nullable Loaded loaded;

  /** The jobs that have been read, and what is made of them for all draws. */
  private final class Loaded {
    final List<LoggedPool> members =
        IntStream.range(0, pools.members().size()).mapToObj(this::read).toList();

    final Map<List<PoolRow>, JobSample> samples = new ConcurrentHashMap<>();
    final Map<List<PoolRow>, GrowthCopies> growths = new ConcurrentHashMap<>();

    final Map<ScenarioDraw.Key, ScenarioDraw> draws = new ConcurrentHashMap<>();

    /** How many more jobs the kept draws may hold: about a tenth of the heap. */
    final AtomicLong roomForDraws = new AtomicLong(Runtime.getRuntime().maxMemory() / 1_000);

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
      Map<String, List<FileJob>> files) {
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
    Optional<Change.Card> card = scenario.one(Change.Card.class);
    if (queue.stream().allMatch(pool -> nodes.nodes(pool.key()).isEmpty())) {
      if (card.isPresent()) {
        throw new UserError("--card needs nodes. State them with --nodes or --node-size.");
      }
      return new Hardware(List.of(), options.hardware());
    }
    Hardware today =
        new Hardware(
            queue.stream()
                .flatMap(
                    pool ->
                        nodes.nodes(pool.key()).isEmpty()
                            ? Stream.of(
                                new Node(pool.pool(), (int) Math.ceil(pool.capacityGpus()), "", 1))
                            : nodes.nodes(pool.key()).stream())
                .toList(),
            options.hardware());
    double speed = speedToday();
    return new Hardware(
        card.map(change -> change.addedTo(today)).orElse(today).nodes().stream()
            .map(node -> node.relativeTo(speed))
            .toList(),
        options.hardware());
  }

  /** How many draws a scenario takes. */
  int draws(Scenario scenario) {
    return scenario.isDrawn() ? options.seeds() : 1;
  }

  /** Draws are kept as far as there is room, since a search replays each at many capacities. */
  ScenarioDraw draw(Trial trial, int number) {
    Loaded own = loaded();
    ScenarioDraw.Key key =
        new ScenarioDraw.Key(
            trial.scenario().withoutCapacity(),
            trial.basis().model(),
            number,
            trial.hasWholeGpus());
    ScenarioDraw draw = own.draws.get(key);
    if (draw == null) {
      draw = new ScenarioDraw(this, key);
      if (own.roomForDraws.addAndGet(-draw.jobs().size()) >= 0) {
        own.draws.put(key, draw);
      }
    }
    return draw;
  }

  /** The pools as they are today, for a model that is replayed once. */
  ScenarioDraw today(Model model) {
    return new ScenarioDraw(
        this,
        new ScenarioDraw.Key(Scenario.TODAY, model, 0, pools.capacityToday() % JobRow.MILLI == 0));
  }

  /** The speed that counts as 1 in every scenario: that of today's cards, where all are alike. */
  private double speedToday() {
    return nodes.onlySpeed(pools.reported().stream().map(PoolRow::key).toList());
  }

  /** The group whose checks apply: new jobs count as large ones if any of them is. */
  JobGroup judgedAs(JobGroup group, Scenario scenario) {
    return group == JobGroup.ADDED
            && newSizes(scenario)
                .anyMatch(size -> Band.of(size, pools.capacityToday()) == Band.LARGE)
        ? JobGroup.LARGE
        : group;
  }

  /** The sizes of the jobs that a scenario adds. */
  LongStream newSizes(Scenario scenario) {
    return LongStream.concat(
        scenario.all(Change.AddAtRate.class).stream().mapToLong(Change.AddAtRate::milliGpus),
        fileJobs(scenario).stream().mapToLong(FileJob::milliGpus));
  }

  /** The jobs of the files that a scenario adds. */
  List<FileJob> fileJobs(Scenario scenario) {
    return scenario.all(Change.AddFromFile.class).stream()
        .flatMap(change -> requireNonNull(files.get(change.file())).stream())
        .toList();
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

  /** The copies that a scenario's growth makes of these pools' jobs. */
  List<PlannedJob> copies(List<PoolRow> rows, double factor, int draw) {
    return factor == 1 ? List.of() : growth(rows).draw(factor, random(Purpose.GROWTH, 0, draw));
  }

  GrowthCopies growth(List<PoolRow> rows) {
    return loaded().growths.computeIfAbsent(rows, key -> new GrowthCopies(sample(rows)));
  }

  /**
   * The jobs of one queue under a scenario, in the order in which they join it. At one instant, the
   * log's own come first, as in a replay.
   */
  List<PlannedJob> jobs(List<PoolRow> queue, Scenario scenario, int draw) {
    List<PlannedJob> jobs = new ArrayList<>();
    queue.forEach(pool -> jobs.addAll(logged(pool).jobs()));
    jobs.addAll(copies(queue, scenario.growth(), draw));
    jobs.addAll(added(scenario, draw));
    jobs.sort(Comparator.comparingLong(PlannedJob::submit));
    return jobs;
  }

  /**
   * How many jobs a rate brings in the log's window: the nearest whole number, and at least one.
   */
  static long count(Change.AddAtRate change, long spanMillis) {
    return Math.max(
        1, Math.round(change.jobsAWeek() * (double) spanMillis / (double) JobSample.WEEK_MILLIS));
  }

  SplittableRandom random(Purpose purpose, int index, int draw) {
    long seed = options.seed();
    for (long part : new long[] {purpose.name().hashCode(), index, draw}) {
      seed = new SplittableRandom(seed).nextLong() + part;
    }
    return new SplittableRandom(seed);
  }

  private List<PlannedJob> added(Scenario scenario, int draw) {
    JobSample log = sample(pools.reported());
    List<PlannedJob> added = new ArrayList<>();

    for (FileJob job : fileJobs(scenario)) {
      added.add(
          new PlannedJob(
              job.milliGpus(),
              job.submit(),
              job.duration(),
              options.estimates().of(job.timeLimit(), job.duration()),
              job.owner(),
              job.model(),
              1,
              JobGroup.ADDED,
              PlannedJob.UNRECORDED,
              /* pending= */ false));
    }
    int stream = 0;
    for (Change.AddAtRate change : scenario.all(Change.AddAtRate.class)) {
      SplittableRandom random = random(Purpose.ADDED, stream++, draw);
      for (long left = count(change, log.window().length()); left > 0; left--) {
        added.add(
            PlannedJob.added(change.milliGpus(), log.drawTime(random), change.lengthMillis()));
      }
    }
    return added;
  }

  private synchronized Loaded loaded() {
    if (loaded == null) {
      loaded = new Loaded();
    }
    return loaded;
  }
}

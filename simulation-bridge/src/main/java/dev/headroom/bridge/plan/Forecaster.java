package dev.headroom.bridge.plan;

import dev.headroom.bridge.replay.SortedJobs;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.store.Tables;
import dev.headroom.data.store.Workspace;
import dev.headroom.data.user.UserError;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.site.SiteReader;
import dev.headroom.simulation.policy.PolicySpec;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * Fits a plan's model once, and then answers for scenario after scenario. Its figures are those
 * that a plan of each would give.
 */
public final class Forecaster {

  /**
   * One replay to make. Repeat 0 has the log's own lengths, and each other has them moved by up to
   * 1%.
   */
  public record Order(Scenario scenario, int repeat) implements Serializable {}

  private final Cluster cluster;
  private final Tables measured;
  private final Site site;
  private final SiteReader reader;
  private final PlanTasks today;
  private final LogFacts facts;
  private final List<Calibration> calibrations;

  /** Takes options that have no changes, and whether the scenarios will change the site itself. */
  public Forecaster(
      Cluster cluster,
      Tables measured,
      Site site,
      SiteReader reader,
      PlanOptions options,
      boolean changesSite,
      Workspace work)
      throws IOException {
    this.cluster = cluster;
    this.measured = measured;
    this.site = site;
    this.reader = reader;
    ChangedSites sites = ChangedSites.of(site, reader, options);
    PlannedPools pools = PlannedPools.of(measured, sites, options, changesSite);
    today =
        new PlanTasks(
            cluster,
            new PlanInput(
                pools,
                options,
                SortedJobs.withPending(cluster, measured, pools.all(), work),
                sites.toSend(cluster, measured),
                Map.of()));
    facts = LogFacts.of(today);
    calibrations = Calibration.of(today, facts);
  }

  public PlannedPools pools() {
    return today.input().pools();
  }

  public PlanChecks checks() {
    return calibrations.get(0).checks();
  }

  /** Today's scheduler, as it was stated or fitted. */
  public PolicySpec policy() {
    return basis().model().policy();
  }

  /** In milliseconds; 0 where no pool has time limits that can be right. */
  public long longestTimeLimit() {
    return facts.members().stream().mapToLong(LogFacts.Member::longestLimit).max().orElse(0);
  }

  /**
   * Makes the replays in Spark tasks, and says after each batch how many are done. One is empty if
   * some job could never start in its scenario.
   */
  public List<Optional<Repeat>> replay(List<Order> orders, IntConsumer done) throws IOException {
    PlanTasks tasks = tasks(orders.stream().map(Order::scenario).distinct().toList());
    Model model = basis().model();
    long lastThird = facts.window().at(2, 3);
    int batch = PlanTasks.TASKS_A_CORE * cluster.context().defaultParallelism();
    List<Optional<Repeat>> repeats = new ArrayList<>();
    while (repeats.size() < orders.size()) {
      tasks
          .map(
              orders.subList(repeats.size(), Math.min(orders.size(), repeats.size() + batch)),
              (input, order) -> replay(input, order, model, lastThird))
          .forEach(one -> repeats.add(one.stream().findFirst()));
      done.accept(repeats.size());
    }
    return repeats;
  }

  /** False for one that a plan would refuse, such as a weight that this Slurm would ignore. */
  public boolean canReplay(Scenario scenario) throws IOException {
    try {
      ChangedSites.of(site, reader, options(List.of(scenario)));
      return true;
    } catch (UserError refused) {
      return false;
    }
  }

  /** The answers and the accounts of a plan, for today and for each scenario. */
  public PlanTables plan(List<Scenario> scenarios) throws IOException {
    PlanTasks tasks = tasks(scenarios);
    PlanInput input = tasks.input();
    List<PlanRow> rows = new ArrayList<>();
    for (Calibration answer : calibrations) {
      List<Trial> trials =
          input.options().scenarios().stream()
              .map(
                  scenario ->
                      new Trial(scenario, answer.bases().get(0), input.pools().capacity(scenario)))
              .toList();
      rows.addAll(PlanStage.rows(tasks, facts, trials, answer.checks()));
    }
    return new PlanTables(
        rows,
        List.of(),
        List.of(),
        List.of(),
        AccountDelays.rows(tasks, basis(), scenarios),
        checks(),
        ChangeChecks.check(today, facts, PlanStage.resource(measured, pools())));
  }

  /** A list of one or none, since an Optional cannot leave a task. */
  private static List<Repeat> replay(PlanInput input, Order order, Model model, long lastThird) {
    ScenarioDraw draw = input.draw(order.scenario, 0);
    try {
      return List.of(
          Repeat.of(
              draw,
              draw.repeat(model, input.pools().capacity(order.scenario), order.repeat),
              draw.about(input.pools()),
              lastThird));
    } catch (UserError jobsCannotStart) {
      return List.of();
    }
  }

  private Basis basis() {
    return calibrations.get(0).bases().get(0);
  }

  private PlanOptions options(List<Scenario> scenarios) {
    PlanOptions base = today.input().options();
    return base.with(
        base.policy(), scenarios.isEmpty() ? List.of() : List.of(List.copyOf(scenarios)));
  }

  private PlanTasks tasks(List<Scenario> scenarios) throws IOException {
    PlanOptions options = options(scenarios);
    ChangedSites sites = ChangedSites.of(site, reader, options);
    return today.followedBy(
        pools().with(sites.capacities(measured)), options, sites.toSend(cluster, measured));
  }
}

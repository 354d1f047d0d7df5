package dev.headroom.bridge.plan;

import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes that are made together. With none, it is the pool as it is today. */
public record Scenario(List<Change> changes) implements Change {
  public static final Scenario TODAY = new Scenario(List.of());

  /** One scenario for each way to take one change from every list. */
  static List<Scenario> combine(List<List<Change>> lists) {
    List<Scenario> scenarios = List.of(TODAY);
    for (List<Change> list : lists) {
      scenarios =
          scenarios.stream().flatMap(scenario -> list.stream().map(scenario::plus)).toList();
    }
    return scenarios;
  }

  @Override
  public String typed() {
    return label();
  }

  @Override
  public List<Change> parts() {
    return changes;
  }

  /** Its name in the tables. */
  public String label() {
    return changes.isEmpty()
        ? "today"
        : changes.stream().map(Change::typed).collect(Collectors.joining(" + "));
  }

  <C extends Change> List<C> all(Class<C> kind) {
    return changes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  PlannedSite site() {
    PlannedSite site = PlannedSite.TODAY;
    for (Change change : changes) {
      site = change.applyTo(site);
    }
    return site;
  }

  List<SiteChange> siteChanges() {
    return all(SiteChange.class);
  }

  /** Whether it changes what a site's files state, or what its jobs ask of its nodes. */
  boolean changesSite() {
    return !siteChanges().isEmpty() || !all(RequestTrim.class).isEmpty();
  }

  List<MoreJobs> moreJobs() {
    return all(MoreJobs.class);
  }

  /** The scenario that is sized for a target. */
  public Scenario withoutCapacity() {
    return new Scenario(
        changes.stream()
            .filter(change -> change.applyTo(PlannedSite.TODAY).milliGpus() == null)
            .toList());
  }

  PolicySpec policy(PolicySpec today) {
    if (hasCohort()) {
      return today.has(PolicyType.Trait.RUNS_COHORTS)
          ? today
          : today.equals(PolicySpec.FCFS)
              ? PolicySpec.parse("kueue:strict=true")
              : PolicySpec.KUEUE;
    }
    return Objects.requireNonNullElse(site().policy(), today);
  }

  /** Whether it puts pools that are no queues of Kueue's into a cohort. */
  boolean hasCohort() {
    return !all(Change.Cohort.class).isEmpty();
  }

  double growth() {
    return moreJobs().stream().mapToDouble(MoreJobs::growth).reduce(1, (one, other) -> one * other);
  }

  /** Whether it has new jobs, beyond copies of the log's own. */
  boolean addsJobs() {
    return moreJobs().size() > all(Growth.class).size();
  }

  /** Whether anything in it is left to chance. */
  boolean dependsOnChance() {
    return moreJobs().stream().anyMatch(MoreJobs::dependsOnChance);
  }

  Scenario plus(Change change) {
    return new Scenario(Stream.concat(changes.stream(), change.parts().stream()).toList());
  }
}

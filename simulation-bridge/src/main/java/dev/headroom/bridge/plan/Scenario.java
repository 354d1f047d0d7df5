package dev.headroom.bridge.plan;

import dev.headroom.simulation.policy.PolicySpec;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes that are made together. With none, it is the pool as it is today. */
public record Scenario(List<Change> changes) implements Serializable {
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

  /** Its name in the tables. */
  public String label() {
    return changes.isEmpty()
        ? "today"
        : changes.stream().map(Change::typed).collect(Collectors.joining(" + "));
  }

  <C extends Change> List<C> all(Class<C> kind) {
    return changes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  <C extends Change> Optional<C> one(Class<C> kind) {
    return all(kind).stream().findFirst();
  }

  /** The scenario that is sized for a target. */
  public Scenario withoutCapacity() {
    return new Scenario(
        changes.stream().filter(change -> !(change instanceof Change.Capacity)).toList());
  }

  PolicySpec policy(PolicySpec today) {
    return one(Change.OtherPolicy.class).map(Change.OtherPolicy::policy).orElse(today);
  }

  double growth() {
    return one(Change.Growth.class).map(Change.Growth::factor).orElse(1.0);
  }

  long maxTimeMillis() {
    return one(Change.MaxTime.class).map(Change.MaxTime::millis).orElse(Long.MAX_VALUE);
  }

  boolean addsJobs() {
    return one(Change.AddAtRate.class).isPresent() || one(Change.AddFromFile.class).isPresent();
  }

  /** Whether anything in it is left to chance. */
  boolean isDrawn() {
    return growth() > 1 || one(Change.AddAtRate.class).isPresent();
  }

  private Scenario plus(Change change) {
    return new Scenario(Stream.concat(changes.stream(), Stream.of(change)).toList());
  }
}

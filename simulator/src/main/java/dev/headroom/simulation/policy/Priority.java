package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Arrivals;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.site.JobKind;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's multifactor priority: the whole part of the weighted sum of a job's factors, each from 0
 * to 1. The defaults are those of slurm.conf(5). Where the site's nodes are not known, a job's size
 * is its share of the pool's GPUs.
 */
final class Priority implements Ranking {
  private static final Setting AGE = weight("age");
  private static final Setting MAX_AGE = new Setting("max-age", Setting.Kind.TIME, "7d");
  private static final Setting SIZE = weight("size");
  private static final Setting FAVOR_SMALL =
      new Setting("favor-small", Setting.Kind.SWITCH, "false");
  static final Setting FAIR_SHARE = weight("fairshare");
  private static final Setting HALF_LIFE = new Setting("half-life", Setting.Kind.TIME, "7d");

  /** The weights of the factors that only a site gives. */
  private record OfSite(Setting weight, ToDoubleFunction<JobKind.Factors> factor) {}

  private static final List<OfSite> OF_SITE =
      List.of(
          new OfSite(weight("partition"), JobKind.Factors::partition),
          new OfSite(weight("qos"), JobKind.Factors::qos),
          new OfSite(weight("association"), JobKind.Factors::association),
          new OfSite(weight("cpus"), JobKind.Factors::cpus),
          new OfSite(weight("memory"), JobKind.Factors::memory),
          new OfSite(weight("gpus"), JobKind.Factors::gpus));

  static final List<Setting> SETTINGS =
      Stream.concat(
              Stream.of(AGE, MAX_AGE, SIZE, FAVOR_SMALL, FAIR_SHARE, HALF_LIFE),
              OF_SITE.stream().map(OfSite::weight))
          .toList();

  private static final long TIER = PolicyType.TIER;

  private final Engine engine;
  private final boolean asSlurm;
  private final double ageWeight;
  private final long maxAge;
  private final double fairShareWeight;

  /** For each size class: the weighted factors that do not change, and what its tier adds. */
  private final double[] fixedParts;

  private final long[] tierParts;

  /** Null where fair share has no weight. */
  private final @Nullable FairTree tree;

  /**
   * Takes whether it goes by all that Slurm knows of a job. Otherwise it knows only a job's
   * arrival, GPUs and owner.
   */
  Priority(Engine engine, Settings settings, boolean asSlurm) {
    this.engine = engine;
    this.asSlurm = asSlurm;
    ageWeight = settings.weight(AGE);
    maxAge = settings.ticks(MAX_AGE);
    fairShareWeight = settings.weight(FAIR_SHARE);
    double sizeWeight = settings.weight(SIZE);
    boolean favorsSmall = settings.isOn(FAVOR_SMALL);
    double[] weights = OF_SITE.stream().map(OfSite::weight).mapToDouble(settings::weight).toArray();
    fixedParts = new double[engine.sizeClasses()];
    tierParts = new long[fixedParts.length];
    for (int sizeClass = 0; sizeClass < fixedParts.length; sizeClass++) {
      JobKind.Factors factors = factors(sizeClass);
      long need = engine.classNeed(sizeClass);
      fixedParts[sizeClass] =
          factors == null || Double.isNaN(factors.size())
              ? sizeWeight
                  * (double) (favorsSmall ? engine.capacity() - need : need)
                  / (double) engine.capacity()
              : sizeWeight * (favorsSmall ? 1 - factors.size() : factors.size());
      for (int index = 0; factors != null && index < weights.length; index++) {
        fixedParts[sizeClass] += weights[index] * OF_SITE.get(index).factor.applyAsDouble(factors);
      }
      tierParts[sizeClass] =
          asSlurm ? TIER * engine.source().kind(sizeClass).partition().tier() : 0;
    }
    tree =
        fairShareWeight == 0
            ? null
            : new FairTree(
                engine.source().owners(),
                asSlurm ? engine.source().rules().shares() : List.of(),
                settings.ticks(HALF_LIFE));
  }

  /** Takes settings that are fixed in the code. With none, it ranks by arrival. */
  static Priority with(Engine engine, Map<String, String> settings) {
    return new Priority(
        engine, new Settings(settings, engine.source().units()), /* asSlurm= */ false);
  }

  /** The number of a job's owner, or 0 where owners make no difference. */
  @Override
  public int lane(int job) {
    return tree == null ? 0 : tree.number(engine.owner(job));
  }

  /** The part of a priority that its owner's fair share gives now. */
  @Override
  public double lanePart(int owner) {
    return tree == null ? 0 : fairShareWeight * tree.factor(owner, engine.now());
  }

  @Override
  public long of(int job, double sharePart) {
    int sizeClass = engine.jobs().sizeClass(job);
    return tierParts[sizeClass]
        + of(engine.jobs().submitTime(job), fixedParts[sizeClass], sharePart);
  }

  /** The priority of a job that arrived at some time. It rises with each of its parts. */
  long of(long arrival, double fixedPart, double sharePart) {
    long waited = engine.now() - arrival;
    double agePart =
        waited >= maxAge || ageWeight == 0
            ? ageWeight
            : ageWeight * (double) waited / (double) maxAge;
    return (long) (agePart + fixedPart + sharePart);
  }

  double fixedPart(int sizeClass) {
    return fixedParts[sizeClass];
  }

  long tierPart(int sizeClass) {
    return tierParts[sizeClass];
  }

  @Override
  public long seniority(int job) {
    return asSlurm ? engine.source().firstSubmitted(engine.jobs(), job) : 0;
  }

  @Override
  public int array(int job) {
    return asSlurm ? engine.source().array(engine.jobs().tag(job)) : Arrivals.NO_ARRAY;
  }

  @Override
  public void started(int job) {
    use(job, 1);
  }

  @Override
  public void ended(int job) {
    use(job, -1);
  }

  /** Takes over past usage. The running jobs are then started again. */
  @Override
  public void inherit(Ranking earlier) {
    if (tree != null && earlier instanceof Priority priority && priority.tree != null) {
      tree.inherit(priority.tree, engine.now());
    }
  }

  private void use(int job, int sign) {
    if (tree != null) {
      JobKind.Factors factors = factors(engine.jobs().sizeClass(job));
      tree.changeHolding(
          lane(job), sign * (factors == null ? engine.need(job) : factors.usage()), engine.now());
    }
  }

  private JobKind.@Nullable Factors factors(int sizeClass) {
    return asSlurm ? engine.source().kind(sizeClass).factors() : null;
  }

  private static Setting weight(String key) {
    return new Setting(key, Setting.Kind.WEIGHT, "0");
  }
}

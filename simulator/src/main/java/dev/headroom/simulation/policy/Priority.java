package dev.headroom.simulation.policy;

import dev.headroom.simulation.engine.Engine;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Slurm's multifactor priority, as far as a log shows it: the whole part of the weighted sum of a
 * job's age, its size and its owner's fair share, each from 0 to 1. The defaults are those of
 * slurm.conf(5). Slurm's size counts nodes and CPUs, and this one GPUs.
 */
final class Priority implements Ranking {
  private static final Setting AGE = new Setting("age", Setting.Kind.WEIGHT, "0");
  private static final Setting MAX_AGE = new Setting("max-age", Setting.Kind.TIME, "7d");
  private static final Setting SIZE = new Setting("size", Setting.Kind.WEIGHT, "0");
  private static final Setting FAVOR_SMALL =
      new Setting("favor-small", Setting.Kind.SWITCH, "false");
  static final Setting FAIR_SHARE = new Setting("fairshare", Setting.Kind.WEIGHT, "0");
  private static final Setting HALF_LIFE = new Setting("half-life", Setting.Kind.TIME, "7d");

  static final List<Setting> SETTINGS =
      List.of(AGE, MAX_AGE, SIZE, FAVOR_SMALL, FAIR_SHARE, HALF_LIFE);

  private final Engine engine;
  private final double ageWeight;
  private final long maxAge;
  private final double fairShareWeight;

  /** The weighted size of each size class. */
  private final double[] sizeParts;

  /** Null where fair share has no weight. */
  private final @Nullable FairTree tree;

  Priority(Engine engine, Settings settings) {
    this.engine = engine;
    ageWeight = settings.weight(AGE);
    maxAge = settings.ticks(MAX_AGE);
    fairShareWeight = settings.weight(FAIR_SHARE);
    double sizeWeight = settings.weight(SIZE);
    boolean favorsSmall = settings.isOn(FAVOR_SMALL);
    sizeParts =
        IntStream.range(0, engine.sizeClasses())
            .mapToLong(engine::classNeed)
            .mapToDouble(
                need ->
                    sizeWeight
                        * (double) (favorsSmall ? engine.capacity() - need : need)
                        / (double) engine.capacity())
            .toArray();
    tree =
        fairShareWeight == 0
            ? null
            : new FairTree(engine.source().owners(), settings.ticks(HALF_LIFE));
  }

  /** Takes settings that are fixed in the code. With none, it ranks by arrival. */
  static Priority with(Engine engine, Map<String, String> settings) {
    return new Priority(engine, new Settings(settings, engine.source().units()));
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
    long waited = engine.now() - engine.jobs().submitTime(job);
    double agePart =
        waited >= maxAge || ageWeight == 0
            ? ageWeight
            : ageWeight * (double) waited / (double) maxAge;
    return (long) (agePart + sizeParts[engine.jobs().sizeClass(job)] + sharePart);
  }

  @Override
  public void started(int job) {
    use(job, engine.need(job));
  }

  @Override
  public void ended(int job) {
    use(job, -engine.need(job));
  }

  /** Takes over past usage. The running jobs are then started again. */
  @Override
  public void inherit(Ranking earlier) {
    if (tree != null && earlier instanceof Priority priority && priority.tree != null) {
      tree.inherit(priority.tree, engine.now());
    }
  }

  private void use(int job, long more) {
    if (tree != null) {
      tree.changeHolding(lane(job), more, engine.now());
    }
  }
}

package dev.headroom.simulation.policy;

import dev.headroom.data.user.Words;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Policy;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Every policy, by name. */
public enum PolicyKind {
  /**
   * First come, first served: start in arrival order, and stop at the first job that is blocked.
   */
  FCFS(InOrderPolicy::new),

  /** Start in arrival order, skipping each job that does not fit. */
  FIRST_FIT(engine -> new GreedyPolicy(engine, Order.ARRIVAL, /* preempts= */ false)),

  /** FCFS with backfilling behind one reservation (Lifka, JSSPP 1995). */
  EASY(EasyPolicy::new),

  /**
   * Order all unfinished jobs by remaining time, and run each that still fits. This is the "greedy
   * SRPT" of the research notes in kbmt327-dev/scientific-os-research, whose boundary is published.
   */
  SRPT(engine -> new GreedyPolicy(engine, Order.REMAINING_TIME, /* preempts= */ true)),

  /** The same among the waiting jobs only: shortest job first, with no preemption. */
  SRPT_NP(engine -> new GreedyPolicy(engine, Order.REMAINING_TIME, /* preempts= */ false)),

  /** Fill the pool from the oldest jobs (Grosof, Harchol-Balter and Scheller-Wolf, QUESTA 2022). */
  SERVER_FILLING(engine -> new FillingPolicy(engine, Order.ARRIVAL)),

  /**
   * Fill the pool from the jobs with the least remaining time x need (Grosof, Scully,
   * Harchol-Balter and Scheller-Wolf, POMACS 2022).
   */
  SERVER_FILLING_SRPT(engine -> new FillingPolicy(engine, Order.REMAINING_WORK)),

  /**
   * Fill the pool from the jobs with the least remaining time. The research notes ran this under
   * the name ServerFilling-SRPT.
   */
  SERVER_FILLING_DURATION(engine -> new FillingPolicy(engine, Order.REMAINING_TIME));

  public static final String GAPS_WARNING =
      "The filling policies are sure to fill a pool only where its capacity and all job sizes are"
          + " powers of two, which they are not here.";

  @SuppressWarnings("ImmutableEnumChecker") // Each factory is a stateless lambda.
  private final Function<Engine, Policy> factory;

  PolicyKind(Function<Engine, Policy> factory) {
    this.factory = factory;
  }

  /** The policy with this name, such as {@code srpt-np}. */
  public static PolicyKind named(String name) {
    return Arrays.stream(values())
        .filter(kind -> kind.toString().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Invalid policy: " + name + " (one of " + Arrays.toString(values()) + ")"));
  }

  public Policy create(Engine engine) {
    return factory.apply(engine);
  }

  /** Whether this is a filling policy, which is sure to fill only a pool of powers of two. */
  public boolean fills() {
    return this == SERVER_FILLING || this == SERVER_FILLING_SRPT || this == SERVER_FILLING_DURATION;
  }

  public boolean preempts() {
    return this == SRPT || fills();
  }

  /** Whether this is a filling policy on a pool where its guarantee does not hold. */
  public boolean mayLeaveGaps(long capacity, long[] needs) {
    LongStream sizes = LongStream.concat(LongStream.of(capacity), Arrays.stream(needs));
    return fills() && sizes.anyMatch(size -> Long.bitCount(size) != 1);
  }

  @Override
  public String toString() {
    return Words.label(this);
  }
}

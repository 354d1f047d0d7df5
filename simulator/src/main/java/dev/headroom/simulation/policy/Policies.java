package dev.headroom.simulation.policy;

import java.util.Comparator;
import java.util.List;

/** Every policy. Tables list them in this order. */
public final class Policies {
  private static final List<PolicyType> TYPES =
      List.of(
          InOrderPolicy.FCFS,
          GreedyPolicy.FIRST_FIT,
          EasyPolicy.EASY,
          BackfillPolicy.CONSERVATIVE,
          Slurm.TYPE,
          Kueue.TYPE,
          GreedyPolicy.SRPT,
          GreedyPolicy.SRPT_NP,
          TwoQueuePolicy.SRPT_AGED,
          TwoQueuePolicy.LAS,
          QuickswapPolicy.QUICKSWAP,
          FillingPolicy.SERVER_FILLING,
          FillingPolicy.SERVER_FILLING_SRPT,
          FillingPolicy.SERVER_FILLING_DURATION,
          LookaheadPolicy.LOOKAHEAD);

  private static final List<String> NAMES = TYPES.stream().map(PolicyType::name).toList();

  /**
   * Orders policies, as they are written, by this list and then by their settings. Users' own come
   * last.
   */
  public static final Comparator<String> ORDER =
      Comparator.comparingInt(Policies::place).thenComparing(Comparator.naturalOrder());

  private Policies() {}

  public static List<String> names() {
    return NAMES;
  }

  static PolicyType named(String name) {
    if (!NAMES.contains(name)) {
      throw new IllegalArgumentException("Invalid policy: " + name + " (one of " + NAMES + ")");
    }
    return TYPES.get(NAMES.indexOf(name));
  }

  private static int place(String policy) {
    int index =
        NAMES.indexOf(policy.indexOf(':') < 0 ? policy : policy.substring(0, policy.indexOf(':')));
    return index < 0 ? NAMES.size() : index;
  }
}

package dev.headroom.ingest.rules;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the limits that a job is under, by Slurm's order of precedence: the partition's QOS, the
 * job's QOS, its association, and the accounts above that. The first level that has a setting
 * decides it, even where a later one is tighter.
 */
public final class LimitBook {
  private static final String USUAL_QOS = "normal";

  /** Slurm checks counts of jobs first, and a QOS before an association. */
  private static final Comparator<Applied> AS_CHECKED =
      Comparator.comparing((Applied applied) -> applied.limit().counted() != Limit.Counted.JOBS)
          .thenComparing(applied -> !applied.ofQos())
          .thenComparing(applied -> applied.limit().booked())
          .thenComparing(applied -> applied.limit().per());

  /**
   * A limit that a job counts towards.
   *
   * @param subject names it, as in "QOS normal: 16 GPUs for each user"
   * @param holder whose use it is held against, among all that the subject is about
   * @param decides false where an earlier level overrules it for this job
   */
  public record Applied(
      String subject, String holder, Limit limit, boolean ofQos, boolean decides) {}

  private final Partitions partitions;
  private final Map<String, Qos> qosByName = new HashMap<>();

  /** By account, user and partition. */
  private final Map<List<String>, Association> associations = new HashMap<>();

  /** Takes the limits of one cluster. */
  public LimitBook(UsageLimits limits, Partitions partitions) {
    this.partitions = partitions;
    limits.qos().forEach(qos -> qosByName.put(qos.name(), qos));
    limits
        .associations()
        .forEach(one -> associations.put(List.of(one.account(), one.user(), one.partition()), one));
  }

  /** In the order in which Slurm checks them. A name is empty where the log does not give it. */
  public List<Applied> of(String user, String account, String qos, String partition) {
    List<Applied> applied = new ArrayList<>();
    for (Qos level : qosLevels(qos.isEmpty() ? USUAL_QOS : qos, partition)) {
      for (Limit limit : level.limits()) {
        String holder =
            switch (limit.per()) {
              case USER -> user;
              case ACCOUNT -> account;
              case GROUP, JOB -> level.name();
            };
        if (!holder.isEmpty()) {
          applied.add(
              new Applied(subject(level, limit), holder, limit, true, !isSet(limit, applied)));
        }
      }
    }
    addAssociations(user, account, partition, applied);
    applied.sort(AS_CHECKED);
    return applied;
  }

  public static String subject(Qos qos, Limit limit) {
    return "QOS " + qos.name() + ": " + limit.describe();
  }

  public static String subject(Association association, Limit limit) {
    return association.describe() + ": " + limit.describe();
  }

  private List<Qos> qosLevels(String name, String partition) {
    Qos own = qosByName.get(name);
    Qos shared = partitions.named(partition).map(Partition::qos).map(qosByName::get).orElse(null);
    return (own != null && own.overPartition() ? Stream.of(own, shared) : Stream.of(shared, own))
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /**
   * A limit on a group holds at every level. Any other is inherited from the nearest that has it.
   */
  private void addAssociations(
      String user, String account, String partition, List<Applied> applied) {
    List<Applied> ofQos = List.copyOf(applied);
    List<Association> chain = chain(user, account, partition);
    for (int level = 0; level < chain.size(); level++) {
      for (Limit limit : chain.get(level).limits()) {
        boolean isGroup = limit.per() == Limit.Per.GROUP;
        if (!isGroup
            && (user.isEmpty() || isSet(limit, applied.subList(ofQos.size(), applied.size())))) {
          continue;
        }
        /* The listing fills in inherited values, so the limit is named for where it comes from. */
        int origin = level;
        while (!isGroup
            && origin + 1 < chain.size()
            && chain.get(origin + 1).limits().contains(limit)) {
          origin++;
        }
        applied.add(
            new Applied(
                subject(chain.get(origin), limit),
                isGroup ? "" : user + " " + chain.get(0).describe(),
                limit,
                false,
                !isSet(limit, ofQos)));
      }
    }
  }

  /** The job's own association and the accounts above it, as far as they are listed. */
  private List<Association> chain(String user, String account, String partition) {
    Set<Association> chain = new LinkedHashSet<>();
    Stream.of(partition, "")
        .map(place -> associations.get(List.of(account, user, place)))
        .filter(Objects::nonNull)
        .limit(1)
        .forEach(chain::add);
    Set<String> seen = new HashSet<>();
    for (String name = account; seen.add(name); ) {
      Association level = associations.get(List.of(name, "", ""));
      if (level != null) {
        chain.add(level);
      }
      name = level == null || level.parent().isEmpty() ? Association.ROOT : level.parent();
    }
    return List.copyOf(chain);
  }

  private static boolean isSet(Limit limit, List<Applied> earlier) {
    return earlier.stream().anyMatch(applied -> applied.limit().isSameSetting(limit));
  }
}

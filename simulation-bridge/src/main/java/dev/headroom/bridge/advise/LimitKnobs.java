package dev.headroom.bridge.advise;

import dev.headroom.data.user.Words;
import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Limit;
import dev.headroom.ingest.rules.LimitBook;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.tables.JobRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Raises Slurm's limits that made jobs wait. */
final class LimitKnobs {

  private static final int MOST_LIMITS = 4;
  private static final List<Double> FACTORS = List.of(1.5, 2.0, 4.0, 8.0);
  private static final long MINUTE_MILLIS = 60_000;

  /**
   * A limit, and who has it.
   *
   * @param entity qos, account or user, as sacctmgr calls them
   * @param subject as the causes of waiting name it
   */
  private record Stated(String entity, String name, String cluster, String subject, Limit limit) {}

  private LimitKnobs() {}

  /** Takes the GPUs of the whole site, in thousandths, past which no limit on GPUs need go. */
  static List<Knob> of(UsageLimits limits, Causes causes, long capacity) {
    Set<String> binding = causes.limits();
    // Users who each have the same limit of their own are raised together.
    Map<Object, List<Stated>> groups =
        stated(limits)
            .filter(one -> binding.contains(one.subject))
            .collect(
                Collectors.groupingBy(
                    one -> one.entity.equals("user") ? one.limit : one,
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<Knob> knobs =
        new ArrayList<>(
            causes
                .notable(
                    groups.values().stream(),
                    (group, row) ->
                        group.stream().anyMatch(one -> one.subject.equals(row.subject())),
                    MOST_LIMITS)
                .stream()
                .map(group -> knob(group, capacity))
                .toList());
    // A job that passes one limit often meets the next.
    if (knobs.size() > 1) {
      knobs.add(Knob.pair(knobs.get(0), knobs.get(1)));
    }
    return knobs;
  }

  /**
   * A change to a user is to all of their associations, so only a limit that those share can be
   * undone.
   */
  private static Stream<Stated> stated(UsageLimits limits) {
    Map<String, List<Association>> ofUser =
        limits.associations().stream().collect(Collectors.groupingBy(Association::user));
    return Stream.concat(
        limits.qos().stream()
            .flatMap(
                qos ->
                    qos.limits().stream()
                        .map(
                            limit ->
                                new Stated(
                                    "qos", qos.name(), "", LimitBook.subject(qos, limit), limit))),
        limits.associations().stream()
            .flatMap(
                one ->
                    one.limits().stream()
                        .filter(
                            limit ->
                                one.user().isEmpty()
                                    || ofUser.getOrDefault(one.user(), List.of()).stream()
                                        .allMatch(own -> own.limits().contains(limit)))
                        .map(
                            limit ->
                                new Stated(
                                    one.user().isEmpty() ? "account" : "user",
                                    one.user().isEmpty() ? one.account() : one.user(),
                                    one.cluster(),
                                    LimitBook.subject(one, limit),
                                    limit))));
  }

  private static Knob knob(List<Stated> holders, long capacity) {
    Limit limit = holders.get(0).limit;
    long unit = unit(limit);
    long ceiling =
        limit.counted() == Limit.Counted.GPUS && !limit.booked() ? capacity : Long.MAX_VALUE / 2;
    return Knob.of(
        FACTORS.stream()
            .map(
                factor ->
                    Math.min(
                        ceiling,
                        (long) Math.ceil(factor * (double) limit.most() / (double) unit) * unit))
            .filter(most -> most > limit.most())
            .map(
                most ->
                    step(
                        holders,
                        new Limit(
                            limit.per(), limit.counted(), limit.gpuType(), limit.booked(), most))));
  }

  private static Step step(List<Stated> holders, Limit raised) {
    Stated first = holders.get(0);
    List<String> names = holders.stream().map(Stated::name).distinct().toList();
    String column = column(first);
    String summary =
        "raise the limit of "
            + (first.entity.equals("qos") ? "QOS" : first.entity)
            + (names.size() > 1 ? "s " : " ")
            + Words.some(names, 3)
            + " from "
            + first.limit.describe().split(" ", 2)[0]
            + " to "
            + raised.describe();
    return holders.stream()
        .map(
            holder ->
                Step.of(
                    Step.setting(holder.entity + "." + holder.name + "." + column, value(raised)),
                    "",
                    sacctmgr(holder, column, raised),
                    sacctmgr(holder, column, holder.limit)))
        .reduce(Step::plus)
        .orElseThrow()
        .saying(summary)
        .raisingLimit();
  }

  private static Lines sacctmgr(Stated holder, String column, Limit limit) {
    return Lines.command(
        Stream.of(
                "sacctmgr",
                "-i",
                "modify",
                holder.entity,
                "where",
                "name=" + holder.name,
                holder.cluster.isEmpty() ? "" : "cluster=" + holder.cluster,
                "set",
                column + "=" + value(limit))
            .filter(word -> !word.isEmpty())
            .toArray(String[]::new));
  }

  /** As in MaxTRESPerUser. */
  private static String column(Stated stated) {
    Limit limit = stated.limit;
    String what =
        limit.counted() == Limit.Counted.JOBS ? "Jobs" : limit.booked() ? "TRESRunMins" : "TRES";
    if (limit.per() == Limit.Per.GROUP) {
      return "Grp" + what;
    }
    return "Max"
        + what
        + (!stated.entity.equals("qos")
            ? ""
            : limit.per() == Limit.Per.USER ? "PerUser" : "PerAccount");
  }

  private static String value(Limit limit) {
    long amount = limit.most() / unit(limit);
    return switch (limit.counted()) {
      case JOBS -> String.valueOf(amount);
      case GPUS ->
          "gres/gpu" + (limit.gpuType().isEmpty() ? "" : ":" + limit.gpuType()) + "=" + amount;
      case CPUS -> "cpu=" + amount;
      case MEMORY -> "mem=" + amount + "M";
      case NODES -> "node=" + amount;
    };
  }

  /** What sacctmgr counts as one. */
  private static long unit(Limit limit) {
    return (limit.counted() == Limit.Counted.GPUS ? JobRow.MILLI : 1)
        * (limit.booked() ? MINUTE_MILLIS : 1);
  }
}

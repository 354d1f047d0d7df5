package dev.headroom.ingest.change;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.rules.Partition;
import dev.headroom.ingest.rules.Partitions;
import dev.headroom.ingest.rules.Qos;
import dev.headroom.ingest.site.Site;
import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.slurm.SlurmScheduling;
import dev.headroom.ingest.slurm.UnmodelledSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Applies one {@code KEY=VALUE} to a site. A key that is unknown or not modelled is refused, since
 * it would pass for a change that does nothing.
 */
public final class SiteSetting {
  private static final List<String> PARAMETERS =
      List.of("bf_window", "bf_max_job_test", "bf_max_job_array_resv", "bf_interval");
  private static final List<String> OF_PREEMPTION = List.of("PreemptType", "PreemptMode");
  private static final List<String> OF_PARTITIONS =
      List.of("PriorityTier", "PriorityJobFactor", "PreemptMode", "QOS");
  private static final Pattern OF_ENTITY = Pattern.compile("(?i)([a-z]+)\\.(.+)\\.([^.]+)");

  private SiteSetting() {}

  public static Site apply(Site site, String key, String value) {
    if (site.rules().queues().hasAny()) {
      return QueueChanges.set(site, key, value);
    }
    Matcher entity = OF_ENTITY.matcher(key);
    if (!entity.matches()) {
      return ofCluster(site, key, value);
    }
    String name = entity.group(2);
    return switch (Names.among(
        List.of("qos", "account", "user", "partition"), entity.group(1), "kind of setting")) {
      case "qos" -> new LimitSetting(site, entity.group(3), value).ofQos(name);
      case "account" -> new LimitSetting(site, entity.group(3), value).ofAccount(name);
      case "user" -> new LimitSetting(site, entity.group(3), value).ofUser(name);
      default -> ofPartition(site, name, entity.group(3), value);
    };
  }

  private static Site ofCluster(Site site, String typed, String value) {
    String key =
        Names.amongModelled(
            Stream.of(SlurmScheduling.KEYS, PARAMETERS, OF_PREEMPTION)
                .flatMap(List::stream)
                .toList(),
            typed);
    if (OF_PREEMPTION.contains(key)) {
      Partitions today = known(site.rules().partitions());
      return with(
          site,
          new Partitions(
              today.cluster(),
              key.equals("PreemptType") ? preemptBy(value) : today.preemptBy(),
              key.equals("PreemptMode") ? preemptMode(value) : today.preemptMode(),
              today.requeueSeconds(),
              today.all()));
    }
    SlurmScheduling today = site.scheduler().slurm();
    if (today == null || today.stated().isEmpty()) {
      throw new UserError(
          "Today's settings of Slurm are not known. Put its slurm.conf beside the log, or give"
              + " --slurm-conf.");
    }
    if (key.equals("bf_interval")
        && !value.equals("-1")
        && !today.settings().containsKey("backfill")) {
      throw new UserError(
          "Slurm's timers are not modelled. Of bf_interval, only -1 is, which turns backfilling"
              + " off.");
    }
    if (key.equals("PriorityType")) {
      Names.among(List.of("priority/basic", "priority/multifactor"), value, "value");
    }
    SlurmScheduling changed =
        PARAMETERS.contains(key) ? today.withParameter(key, value) : today.with(key, value);
    List<String> unmodelled =
        new ArrayList<>(UnmodelledSettings.of(SlurmConf.of(changed.stated())));
    unmodelled.removeAll(UnmodelledSettings.of(SlurmConf.of(today.stated())));
    boolean isList = key.endsWith("Parameters") && !value.equals(today.stated().get(key));
    if (!unmodelled.isEmpty() || (isList && changed.settings().equals(today.settings()))) {
      throw new UserError(
          (unmodelled.isEmpty() ? "What this changes" : String.join(", ", unmodelled))
              + " is not modelled, so a replay cannot say what it would do.");
    }
    return site.with(
        new Site.Scheduler(site.scheduler().file(), changed, site.scheduler().policy()));
  }

  private static Site ofPartition(Site site, String typedName, String typedKey, String value) {
    Partitions today = known(site.rules().partitions());
    String name =
        Names.among(today.all().stream().map(Partition::name).toList(), typedName, "partition");
    if (typedKey.equalsIgnoreCase("MaxTime")) {
      throw new UserError(
          "MaxTime is not modelled, since users would submit other jobs. --max-time cuts longer"
              + " jobs into pieces.");
    }
    String key = Names.amongModelled(OF_PARTITIONS, typedKey);
    Partition old = today.named(name).orElseThrow();
    Partition changed =
        new Partition(
            name,
            old.nodes(),
            key.equals("PriorityTier") ? Names.number(value) : old.tier(),
            key.equals("PreemptMode") ? preemptMode(value) : old.preemptMode(),
            !key.equals("QOS")
                ? old.qos()
                : value.isEmpty()
                    ? ""
                    : Names.among(
                        site.rules().limits().qos().stream().map(Qos::name).toList(), value, "QOS"),
            key.equals("PriorityJobFactor") ? Names.number(value) : old.jobFactor(),
            old.billing());
    return with(
        site,
        new Partitions(
            today.cluster(),
            today.preemptBy(),
            today.preemptMode(),
            today.requeueSeconds(),
            today.all().stream().map(one -> one.equals(old) ? changed : one).toList()));
  }

  static String preemptMode(String value) {
    if (value.matches("(?i).*(suspend|gang|within).*")) {
      throw new UserError("Of PreemptMode, only OFF, REQUEUE and CANCEL are modelled.");
    }
    return Names.among(List.of("OFF", "REQUEUE", "CANCEL"), value, "value");
  }

  private static Partitions.PreemptBy preemptBy(String value) {
    return switch (Names.among(
        List.of("preempt/none", "preempt/partition_prio", "preempt/qos"), value, "value")) {
      case "preempt/none" -> Partitions.PreemptBy.NOTHING;
      case "preempt/qos" -> Partitions.PreemptBy.QOS;
      default -> Partitions.PreemptBy.PARTITION;
    };
  }

  private static Partitions known(Partitions partitions) {
    if (partitions.all().isEmpty()) {
      throw new UserError(
          "The site's partitions are not known. Put its slurm.conf, or what 'scontrol show"
              + " partition' prints, beside the log.");
    }
    return partitions;
  }

  private static Site with(Site site, Partitions partitions) {
    return site.with(site.rules().with(partitions));
  }
}

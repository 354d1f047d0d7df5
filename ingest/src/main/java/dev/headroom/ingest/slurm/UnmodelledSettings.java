package dev.headroom.ingest.slurm;

import dev.headroom.data.user.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** The settings of a configuration that bear on Slurm's queue, and that a replay leaves out. */
public final class UnmodelledSettings {
  /** Values with which a setting does nothing. */
  private static final Pattern OFF =
      Pattern.compile("(?i)|[0:]+|no|off|none|n/a|preempt/none|topology/(none|default|flat)");

  private static final List<String> OF_CLUSTER =
      List.of(
          "PriorityFlags",
          "PriorityUsageResetPeriod",
          "PrioritySiteFactorPlugin",
          "TopologyPlugin",
          "PreemptExemptTime");
  private static final List<String> OF_PARTITIONS =
      List.of("OverSubscribe", "GraceTime", "LLN", "ExclusiveUser");

  /**
   * The SchedulerParameters that change which jobs are tried or get a reservation. The others set
   * how often and how long the scheduler runs.
   */
  private static final Pattern PARAMETER =
      Pattern.compile(
          "(?i)(bf_max_job_(assoc|part|start|user|user_part)|bf_job_part_count_reserve|bf_min_(age|prio)_reserve|bf_one_resv_per_job|bf_window_linear|bf_licenses"
              + "|bf_hetjob_\\w+|bf_busy_nodes|pack_serial_at_end|assoc_limit_(stop|continue)|default_queue_depth|partition_job_depth)(=.*)?");

  /** These count once the site's partitions and limits are known. */
  private static final List<String> OF_SITE =
      List.of(
          "PriorityWeightQOS",
          "PriorityWeightPartition",
          "PriorityWeightAssoc",
          "PriorityWeightTRES",
          "PreemptType",
          "PreemptMode");

  private static final List<String> OF_SITES_PARTITIONS =
      List.of("PriorityTier", "Priority", "QOS", "PreemptMode");

  private UnmodelledSettings() {}

  /** Each as it is written, or with the partitions that set it. */
  public static List<String> of(SlurmConf conf) {
    List<String> found = new ArrayList<>(set(conf, OF_CLUSTER, OF_PARTITIONS));
    SlurmScheduling.parameters(conf).filter(PARAMETER.asMatchPredicate()).forEach(found::add);
    if (conf.value("PreemptMode").matches("(?i).*(suspend|gang).*")) {
      found.add("PreemptMode=" + conf.value("PreemptMode"));
    }
    Arrays.stream(conf.value("PriorityWeightTRES").split(","))
        .filter(weight -> !isOff(weight) && !weight.matches("(?i)(cpu|mem|gres/gpu)=\\d+"))
        .forEach(weight -> found.add("PriorityWeightTRES=" + weight));
    return found;
  }

  static List<String> remarks(SlurmConf conf, boolean knowsSite) {
    List<String> remarks = new ArrayList<>();
    if (!of(conf).isEmpty()) {
      remarks.add(
          "These settings bear on Slurm's queue, and in a replay are not modelled: "
              + String.join(", ", of(conf))
              + ".");
    }
    List<String> ofSite = new ArrayList<>(set(conf, OF_SITE, OF_SITES_PARTITIONS));
    if (conf.value("AccountingStorageEnforce").matches("(?i).*(limits|qos|safe|all).*")) {
      ofSite.add(
          "the limits of AccountingStorageEnforce=" + conf.value("AccountingStorageEnforce"));
    }
    if (!knowsSite && !ofSite.isEmpty()) {
      remarks.add(
          "These settings are not modelled unless the site's files are given as INPUT beside the"
              + " log: "
              + String.join(", ", ofSite)
              + ".");
    }
    return remarks;
  }

  static boolean isOff(String value) {
    return OFF.matcher(value).matches();
  }

  private static List<String> set(
      SlurmConf conf, List<String> ofCluster, List<String> ofPartitions) {
    List<String> found = new ArrayList<>();
    ofCluster.stream()
        .filter(key -> !isOff(conf.value(key)))
        .forEach(key -> found.add(key + "=" + conf.value(key)));
    for (String key : ofPartitions) {
      List<String> partitions =
          conf.entities(SlurmConf.PARTITION).stream()
              .filter(line -> !isOff(line.get(key)))
              .map(line -> line.get(SlurmConf.PARTITION))
              .toList();
      if (!partitions.isEmpty()) {
        found.add(key + " (partition " + Words.some(partitions, 3) + ")");
      }
    }
    return found;
  }
}

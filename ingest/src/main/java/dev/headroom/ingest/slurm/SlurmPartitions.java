package dev.headroom.ingest.slurm;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.rules.Partition;
import dev.headroom.ingest.rules.Partitions;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the partitions of a slurm.conf, or of what {@code scontrol show partition} prints. */
public final class SlurmPartitions {
  private SlurmPartitions() {}

  /** The cluster's settings may stand in the same file, or in none. */
  public static Partitions read(SlurmConf listing, SlurmConf settings) {
    List<Partition> all =
        listing.entities(SlurmConf.PARTITION).stream()
            .map(line -> partition(line, listing))
            .toList();
    return new Partitions(
        settings.value("ClusterName").toLowerCase(Locale.ROOT),
        preemptBy(settings, all),
        settings.value("PreemptMode"),
        requeueSeconds(settings),
        all);
  }

  /** Without the settings, a partition that is preempted from a higher tier shows the type. */
  private static Partitions.PreemptBy preemptBy(SlurmConf settings, List<Partition> all) {
    String type = settings.value("PreemptType").toLowerCase(Locale.ROOT);
    if (type.isEmpty() && !settings.isWhole()) {
      return all.stream().map(Partition::tier).distinct().count() > 1
              && all.stream().anyMatch(one -> one.preemptMode().matches("(?i).*(requeue|cancel).*"))
          ? Partitions.PreemptBy.PARTITION
          : Partitions.PreemptBy.UNKNOWN;
    }
    return type.endsWith("partition_prio")
        ? Partitions.PreemptBy.PARTITION
        : type.endsWith("qos") ? Partitions.PreemptBy.QOS : Partitions.PreemptBy.NOTHING;
  }

  private static Partition partition(SlurmConf.Line line, SlurmConf listing) {
    String tier = line.pairs().has("PriorityTier") ? "PriorityTier" : "Priority";
    return new Partition(
        line.get(SlurmConf.PARTITION),
        nodes(line, listing),
        line.pairs().has(tier) ? line.wholeNumber(tier) : 1,
        line.get("PreemptMode"),
        line.get("QOS").replace("N/A", "").toLowerCase(Locale.ROOT),
        line.pairs().has("PriorityJobFactor")
            ? line.wholeNumber("PriorityJobFactor")
            : line.pairs().has("Priority") ? line.wholeNumber("Priority") : 1,
        billing(line.get("TRESBillingWeights")));
  }

  private static long requeueSeconds(SlurmConf settings) {
    Matcher delay =
        Pattern.compile("(?i)(?:requeue_delay|cred_expire)=(\\d{1,6})")
            .matcher(settings.value("SchedulerParameters") + "," + settings.value("AuthInfo"));
    return delay.find() ? Long.parseLong(delay.group(1)) + 1 : Partitions.USUAL_REQUEUE_SECONDS;
  }

  /** Of several weights for types of GPU, the first stands for all. */
  private static Partition.Billing billing(String weights) {
    ToDoubleFunction<String> weight =
        resource -> {
          Matcher entry =
              Pattern.compile("(?i)(?:^|,)" + resource + "=(\\d*\\.?\\d+)([kmgt]?)")
                  .matcher(weights);
          return !entry.find()
              ? 0
              : Double.parseDouble(entry.group(1))
                  / (entry.group(2).isEmpty()
                      ? 1
                      : Math.pow(
                          1_024, "kmgt".indexOf(entry.group(2).toLowerCase(Locale.ROOT)) - 1));
        };
    return weights.isEmpty()
        ? Partition.Billing.BY_CPUS
        : new Partition.Billing(
            weight.applyAsDouble("cpu"),
            weight.applyAsDouble("mem"),
            weight.applyAsDouble("gres/gpu(?::[^=,]+)?"));
  }

  /** A configuration that defines its nodes says which are in each partition when they are read. */
  private static List<String> nodes(SlurmConf.Line line, SlurmConf listing) {
    if (!listing.entities(SlurmConf.NODE).isEmpty() || line.get("Nodes").equalsIgnoreCase("ALL")) {
      return List.of();
    }
    try {
      return Hostlist.expand(line.get("Nodes").replace(' ', ','));
    } catch (UserError e) {
      throw line.error(e.getMessage() + ". Mend the line.");
    }
  }
}

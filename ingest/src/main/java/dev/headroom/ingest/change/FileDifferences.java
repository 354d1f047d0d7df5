package dev.headroom.ingest.change;

import dev.headroom.ingest.sacctmgr.Listing;
import dev.headroom.ingest.site.SiteFile;
import dev.headroom.ingest.slurm.SlurmConf;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the settings in which an edited file differs from today's, and that bear on the queue
 * though no replay sees them.
 */
final class FileDifferences {
  private static final Pattern OF_CONFIGURATIONS =
      Pattern.compile(
          "(?i)Priority(Flags|UsageResetPeriod|SiteFactorPlugin|CalcPeriod)|Topology.*|PreemptExemptTime|Select.*|OverSubscribe|OverTimeLimit|GraceTime|LLN|Exclusive.*"
              + "|(Allow|Deny)(Accounts|Groups|Qos)|DefaultTime|(Def|Max)(Mem|Cpu).*|Max(Time|Nodes|CPUsPerNode|JobCount|ArraySize)|MinNodes|JobSubmitPlugins");
  private static final Pattern MODELLED_PARAMETER =
      Pattern.compile(
          "(?i)(bf_window|bf_max_job_test|bf_max_job_array_resv|requeue_delay)=.*|bf_interval=-1|preempt_youngest_first|");
  private static final Pattern OF_LISTINGS =
      Pattern.compile(
          "gracetime|preemptexempttime|usage(factor|thres)|(grp|max)(tresmins|submit.*|wall.*|trespernode|jobsaccrue.*)|mintres");

  private FileDifferences() {}

  static List<String> unmodelled(SiteFile today, String edited) throws IOException {
    Set<String> before = settings(today.kind(), today.address());
    Set<String> after = settings(today.kind(), edited);
    return Stream.concat(
            after.stream().filter(setting -> !before.contains(setting)),
            before.stream().filter(setting -> !after.contains(setting)))
        .map(setting -> StringUtils.substringBefore(setting, "="))
        .distinct()
        .toList();
  }

  private static Set<String> settings(SiteFile.Kind kind, String file) throws IOException {
    Set<String> settings = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    switch (kind) {
      case SLURM_CONF, SETTINGS, PARTITIONS ->
          SlurmConf.read(file).lines().forEach(line -> add(line, settings));
      case QOS, ASSOCIATIONS ->
          (kind == SiteFile.Kind.QOS ? Listing.QOS : Listing.ASSOCIATIONS)
              .forEachCell(
                  file,
                  (owner, column, cell) -> {
                    if (OF_LISTINGS.matcher(column).matches() && !cell.matches("|[0:]+|1\\.0+")) {
                      settings.add(column + " of " + owner + "=" + cell);
                    }
                  });
      default -> {}
    }
    return settings;
  }

  private static void add(SlurmConf.Line line, Set<String> settings) {
    String owner =
        line.get(SlurmConf.PARTITION).isEmpty()
            ? ""
            : " of partition " + line.get(SlurmConf.PARTITION);
    line.pairs()
        .values()
        .forEach(
            (key, value) -> {
              if (OF_CONFIGURATIONS.matcher(key).matches()) {
                settings.add(key + owner + "=" + value);
              } else if (key.equalsIgnoreCase("SchedulerParameters")) {
                Arrays.stream(value.split(","))
                    .filter(MODELLED_PARAMETER.asMatchPredicate().negate())
                    .forEach(settings::add);
              }
            });
  }
}

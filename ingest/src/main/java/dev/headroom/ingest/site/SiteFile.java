package dev.headroom.ingest.site;

import dev.headroom.ingest.kueue.QueueFiles;
import dev.headroom.ingest.sacctmgr.Listing;
import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.JsonRecords;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A file that tells of the cluster, and not of its jobs. */
public record SiteFile(Kind kind, String address) {
  /** What a file holds. Where two hold the same, the earlier kind wins. */
  public enum Kind {
    /** What headroom-collect wrote down: the window, the zone and its notes. */
    COLLECTION,
    /** From {@code scontrol show config}. */
    SETTINGS,
    /** From {@code scontrol show node}. */
    NODES,
    /** From {@code scontrol show partition}. */
    PARTITIONS,
    SLURM_CONF,
    /** From {@code sinfo}. */
    NODE_SUMMARY,
    QOS,
    ASSOCIATIONS,
    EVENTS,
    RESERVATIONS,
    /** Kueue's ClusterQueues, LocalQueues, Cohorts and ResourceFlavors. */
    QUEUES,
    /** A part of the configuration that another file includes. */
    INCLUDED;

    private static final Pattern PAIR =
        Pattern.compile("(?i)\\w+\\h*=.*|include\\h.*|Configuration data as of.*");

    /** The kinds of a file, by its content. Outputs that were saved together make several. */
    public static Set<Kind> of(Head head) {
      Set<Kind> kinds = EnumSet.noneOf(Kind.class);
      if (head.isParquet()) {
        return kinds;
      }
      boolean hasPairs =
          head.lines().stream()
              .map(Cells::strip)
              .filter(line -> !line.isEmpty() && !line.startsWith("#"))
              .limit(2)
              .anyMatch(PAIR.asMatchPredicate());
      Predicate<String> has = sign -> Pattern.compile(sign).matcher(head.text()).find();
      boolean isJson = JsonRecords.isJson(head) && !has.test("\"(jobs|job_id|jobid)\"\\s*:");
      for (Kind kind : values()) {
        boolean holds =
            switch (kind) {
              case COLLECTION -> hasPairs && has.test("(?m)^Collector=headroom-collect");
              case SETTINGS ->
                  hasPairs && has.test("(?m)^(Configuration data as of|SLURM_VERSION +=)");
              case NODES ->
                  hasPairs
                      ? has.test("(?m)^NodeName=") && has.test("\\s(CPUTot|CfgTRES)=")
                      : isJson
                          && has.test("\"nodes\"\\s*:\\s*\\[\\s*\\{")
                          && has.test("\"gres\"\\s*:");
              case PARTITIONS ->
                  hasPairs && has.test("(?m)^PartitionName=") && has.test("\\sTotal(CPUs|Nodes)=");
              case SLURM_CONF ->
                  hasPairs
                      && kinds.isEmpty()
                      && has.test(
                          "(?im)^\\h*(ClusterName|SlurmctldHost|ControlMachine|PartitionName)\\h*=");
              case NODE_SUMMARY ->
                  isJson
                      ? has.test("\"sinfo\"\\s*:\\s*\\[")
                      : has.test(
                          "\\A(.*\\R)?(?=.*\\b(NODELIST|HOSTNAMES)\\b)(?=.*\\bGRES\\b)(?!.*JOBID)");
              case QOS -> Listing.QOS.isIn(head);
              case ASSOCIATIONS -> Listing.ASSOCIATIONS.isIn(head);
              case EVENTS -> Listing.EVENTS.isIn(head);
              case RESERVATIONS -> Listing.RESERVATIONS.isIn(head);
              case QUEUES -> QueueFiles.areIn(head);
              case INCLUDED -> false;
            };
        if (holds) {
          kinds.add(kind);
        }
      }
      return kinds;
    }
  }
}

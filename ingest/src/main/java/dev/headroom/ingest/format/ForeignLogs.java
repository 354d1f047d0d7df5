package dev.headroom.ingest.format;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.kueue.KubeObjects;
import dev.headroom.ingest.source.Source;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The accounting logs of schedulers that Headroom does not read, so that a refusal can name them.
 */
public final class ForeignLogs {
  private static final int LINES_TRIED = 20;

  /** What a line of each begins with, as written and as its own command prints it. */
  private static final Map<String, Pattern> SIGNS =
      Map.of(
          "LSF",
          Pattern.compile(
              "\"(JOB|EVENT)_[A-Z_0-9]+\" \"\\d|Job <\\d+(\\[\\d+])?>, |Accounting information"
                  + " about jobs"),
          "Grid Engine",
          Pattern.compile(
              "(\\d+:acct:)?([^:]*+:){5}\\d++:[^:]*+:-?\\d++(:\\d++){3}(:[^:]*+){30}|qname"
                  + " {2,}\\S|\\{\"job_number\":"));

  private ForeignLogs() {}

  private static final Pattern KUBERNETES =
      Pattern.compile("(?s)\\bapiVersion\"?\\s*:.*?\\bkind\"?\\s*:\\s*\"?(\\w+)");

  /** Refuses such a log, and says how to give its jobs. */
  public static void refuse(Source source) {
    Matcher object = KUBERNETES.matcher(source.head().text());
    if (source.head().text().contains("apiVersion")
        && KubeObjects.kindsIn(source.head()).isEmpty()
        && object.find()) {
      throw UserError.at(
          source.name(),
          1,
          (object.group(1).equals("List")
                  ? "this list of Kubernetes objects has no Workload"
                  : "this holds Kubernetes objects of the kind "
                      + object.group(1)
                      + ", and no Workload")
              + ". Give what 'kubectl get workloads -A -o json' prints or, without Kueue, a table"
              + " of jobs.");
    }
    SIGNS.forEach(
        (scheduler, sign) -> {
          if (source.head().lines().stream()
              .limit(LINES_TRIED)
              .anyMatch(line -> sign.matcher(line).lookingAt())) {
            throw UserError.at(
                source.name(),
                1,
                "this is "
                    + scheduler
                    + " accounting, which Headroom does not read. Make a table of jobs from it,"
                    + " with the columns job_id, pool, gpus, submit_time, start_time and"
                    + " end_time.");
          }
        });
  }
}

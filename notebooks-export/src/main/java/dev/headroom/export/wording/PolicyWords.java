package dev.headroom.export.wording;

import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Each scheduler in a line. */
public final class PolicyWords {
  private static final Map<String, String> LINES =
      Map.ofEntries(
          Map.entry(
              "fcfs", "first come, first served: a job that does not fit blocks all behind it"),
          Map.entry("first-fit", "in order of arrival, skipping any job that does not fit"),
          Map.entry(
              "easy", "in order of arrival, with room reserved for the first job that is blocked"),
          Map.entry(
              "conservative",
              "in order of arrival, with room reserved for every job that is blocked"),
          Map.entry("slurm", "Slurm's priority order, with room reserved for the jobs at its head"),
          Map.entry("kueue", "Kueue's order, with borrowing and preemption among its queues"),
          Map.entry("srpt", "shortest job first, pausing longer jobs for shorter ones"),
          Map.entry("srpt-np", "shortest job first, never pausing a running job"),
          Map.entry("srpt-aged", "shortest job first, but a job that has waited long goes ahead"),
          Map.entry("las", "jobs that have used little so far go first, pausing the others"),
          Map.entry(
              "quickswap", "largest job first, letting the pool drain when a size is shut out"),
          Map.entry(
              "server-filling", "the oldest jobs that would fill the pool run, largest first"),
          Map.entry(
              "server-filling-srpt",
              "the jobs with the least work left that would fill the pool run, largest first"),
          Map.entry(
              "server-filling-duration",
              "the shortest jobs that would fill the pool run, largest first"),
          Map.entry(
              "lookahead",
              "chooses the job and its GPUs together, by what the queue would do next"));

  private PolicyWords() {}

  /** The start of a sentence on what was simulated. */
  public static String premise(String policy) {
    return switch (policy) {
      case "srpt" -> "If you switched to shortest-job-first";
      case "srpt-np" -> "If you switched to shortest-job-first without preemption";
      default -> "With the scheduler " + policy;
    };
  }

  /** The same inside a sentence. */
  public static String condition(String policy) {
    return StringUtils.uncapitalize(premise(policy));
  }

  /** Takes a policy as it is written, with any settings. */
  public static String of(String policy) {
    return LINES.getOrDefault(policy.split(":", 2)[0], "a policy of your own");
  }
}

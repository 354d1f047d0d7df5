package dev.headroom.export.wording;

import dev.headroom.analysis.causes.GpuState;
import dev.headroom.analysis.queue.Reason;
import org.apache.commons.lang3.StringUtils;

/** The causes of waiting and the states of GPUs, as an operator would say them. */
public final class CauseWords {
  private CauseWords() {}

  /** A name of a word or two, for a heading or a legend. */
  public static String name(Reason.Kind kind) {
    return switch (kind) {
      case LIMIT -> "at a limit";
      case DOWNTIME -> "maintenance";
      case FULL -> "pool full";
      case OVERTAKEN -> "overtaken";
      case FRAGMENTED -> "scattered GPUs";
      case STRANDED -> "no CPUs or memory";
      case BEHIND -> "behind older jobs";
      case YIELDED -> "lower priority";
      case UNEXPLAINED -> "unexplained";
    };
  }

  /**
   * A cause, to follow a share of the waiting. Takes whether its subject is only the greatest of
   * several.
   */
  static String of(Reason reason, boolean hasOthers) {
    String subject = reason.subject();
    if (reason.inferred()) {
      return reason.kind() == Reason.Kind.LIMIT
          ? "the log behaves as if users had limits"
              + (hasOthers ? ", above all " : " of ")
              + subject.replace(" for the user", "")
          : "the log behaves as if there had been "
              + (hasOthers ? "outages, above all an " : "an ")
              + subject;
    }
    return switch (reason.kind()) {
      case LIMIT ->
          "at the limit of "
              + StringUtils.substringAfterLast(subject, ": ")
              + " ("
              + StringUtils.substringBeforeLast(subject, ": ")
              + ")";
      case DOWNTIME ->
          "maintenance"
              + (hasOthers ? ", above all " : ": ")
              + (subject.startsWith("reservation") ? "the " : "")
              + subject;
      case FULL -> "too few free GPUs, because older jobs filled the pool";
      case OVERTAKEN -> "too few free GPUs, because later jobs had taken them";
      case FRAGMENTED -> "free GPUs, scattered over too many nodes";
      case STRANDED ->
          "free GPUs, on nodes that had run out of " + (hasOthers ? "CPUs or memory" : subject);
      case BEHIND -> "room for the job, behind an older one that did not fit";
      case YIELDED -> "room for the job, kept for a later one of higher priority";
      case UNEXPLAINED -> "unexplained: there was room, and no older job was blocked";
    };
  }

  /** A state, as a legend has it. */
  public static String name(GpuState state) {
    return switch (state) {
      case USED -> "in use";
      case PREEMPTIBLE -> "lent";
      case DOWN -> "down or reserved";
      case UNEXPLAINED -> "idle: unexplained";
      case YIELDED, BEHIND -> "idle: kept for another job";
      case STRANDED -> "idle: no CPUs or memory";
      case FRAGMENTED, TOO_FEW -> "idle: too few or scattered";
      case DOWNTIME -> "idle: maintenance";
      case LIMIT -> "idle: jobs at a limit";
      case NO_DEMAND -> "idle: no demand";
    };
  }
}

package dev.headroom.analysis.queue;

/**
 * Why a job was waiting at one instant, in full.
 *
 * @param subject the limit, the reservation or the resource; empty for a kind that has none
 * @param inferred whether the log only behaves as if that were so
 */
public record Reason(Kind kind, String subject, boolean inferred) {
  public static final Reason FULL = new Reason(Kind.FULL, "", false);
  public static final Reason OVERTAKEN = new Reason(Kind.OVERTAKEN, "", false);
  public static final Reason FRAGMENTED = new Reason(Kind.FRAGMENTED, "", false);
  public static final Reason BEHIND = new Reason(Kind.BEHIND, "", false);
  public static final Reason YIELDED = new Reason(Kind.YIELDED, "", false);
  public static final Reason UNEXPLAINED = new Reason(Kind.UNEXPLAINED, "", false);

  /** The finer causes. An instant takes the first that applies. */
  public enum Kind {
    /** It would pass a limit if it started. */
    LIMIT(Cause.HELD),
    /** Its nodes are out of service, or reserved within its time limit. */
    DOWNTIME(Cause.HELD),
    FULL(Cause.FULL),
    OVERTAKEN(Cause.OVERTAKEN),
    FRAGMENTED(Cause.FRAGMENTED),
    /** Its GPUs are free, on nodes that lack the CPUs or the memory. */
    STRANDED(Cause.FRAGMENTED),
    BEHIND(Cause.BEHIND),
    /** It fits, and a younger job that does not starts no later than it. */
    YIELDED(Cause.HELD),
    UNEXPLAINED(Cause.HELD);

    private final Cause total;

    Kind(Cause total) {
      this.total = total;
    }

    /** The one of the five causes that it counts under. */
    public Cause total() {
      return total;
    }
  }
}

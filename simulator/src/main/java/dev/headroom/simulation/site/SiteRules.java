package dev.headroom.simulation.site;

import java.util.List;

/**
 * What a site lays down for one replay. Times are in ticks.
 *
 * @param kinds what the rules say of each kind of job; none if there are no rules
 * @param outages of the whole pool
 * @param shares the tree of accounts and users; an owner that it lacks has one share
 */
public record SiteRules(
    List<JobKind> kinds,
    List<Limit> limits,
    List<Outage> outages,
    List<Share> shares,
    Machines machines,
    Cohorts cohorts) {

  /** Of a site without Kueue. */
  public SiteRules(
      List<JobKind> kinds,
      List<Limit> limits,
      List<Outage> outages,
      List<Share> shares,
      Machines machines) {
    this(kinds, limits, outages, shares, machines, Cohorts.NONE);
  }

  public static final SiteRules NONE =
      new SiteRules(List.of(), List.of(), List.of(), List.of(), Machines.UNKNOWN);

  /**
   * The most that the running jobs of one holder may have. It never stops a holder's only job.
   *
   * @param pauses the times in which it is not in force
   */
  public record Limit(long most, Counts counts, List<Period> pauses) {}

  /** What a limit is on. */
  public enum Counts {
    JOBS,
    RESOURCES,
    /** Resources times the time that the jobs' limits leave them. */
    BOOKED_TIME
  }

  /** The time from one instant up to another. */
  public record Period(long from, long to) {}

  /**
   * A time in which no job starts.
   *
   * @param announced from when on no job starts whose time limit would reach into it
   */
  public record Outage(long announced, long from, long to) {}

  /**
   * The shares of an account, or of a user in an account.
   *
   * @param user empty for the account itself
   * @param parent of an account; empty at the top of the tree
   * @param shares or {@link #OF_PARENT}
   */
  public record Share(String account, String user, String parent, long shares) {
    /** It has no share of its own, and ranks as the account above it does. */
    public static final long OF_PARENT = -1;
  }

  /** Whether a job that has room may be kept waiting. */
  public boolean keepJobsWaiting() {
    return !limits.isEmpty() || !outages.isEmpty();
  }
}

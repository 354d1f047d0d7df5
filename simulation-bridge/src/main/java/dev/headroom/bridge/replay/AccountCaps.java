package dev.headroom.bridge.replay;

import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.table.RowReader;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Owner;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The most that some accounts hold of a pool at one time.
 *
 * @param milliGpus by account or, for jobs that have none, by user
 */
public record AccountCaps(SortedMap<String, Long> milliGpus) implements Serializable {
  public static final AccountCaps NONE = new AccountCaps(Collections.emptySortedMap());

  private record Owned(@Nullable String user, @Nullable String account) {
    static final Table<Owned> TABLE = JobRow.TABLE.select(Owned.class);
  }

  public boolean isEmpty() {
    return milliGpus.isEmpty();
  }

  /** These caps, or none in a plain replay. */
  public AccountCaps under(Holds holds) {
    return holds == Holds.KEEP ? this : NONE;
  }

  /** Whether a job could ever start. */
  public boolean allow(Owner owner, long jobMilliGpus) {
    return jobMilliGpus <= milliGpus.getOrDefault(owner.accountOrUser(), Long.MAX_VALUE);
  }

  /** Refuses a cap on a name that no job has, which would otherwise change nothing in silence. */
  public void requireKnown(Cluster cluster, List<Location> jobParts) {
    if (milliGpus.isEmpty()) {
      return;
    }
    Set<String> known = new TreeSet<>();
    cluster.tasks(jobParts).map(AccountCaps::accounts).collect().forEach(known::addAll);
    known.remove("");
    for (String account : milliGpus.keySet()) {
      if (!known.contains(account)) {
        throw UserError.invalid(
            "--max-gpus",
            Words.quote(account),
            known.isEmpty()
                ? "the log names no account and no user"
                : "an account of the log: " + Words.some(known, 20));
      }
    }
  }

  private static Set<String> accounts(Location part) throws IOException {
    Set<String> accounts = new HashSet<>();
    RowReader.forEach(
        Owned.TABLE,
        part,
        job ->
            accounts.add(
                new Owner(
                        Objects.requireNonNullElse(job.user(), ""),
                        Objects.requireNonNullElse(job.account(), ""))
                    .accountOrUser()));
    return accounts;
  }
}

package dev.headroom.bridge.replay;

import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.table.RowReader;
import dev.headroom.data.table.Table;
import dev.headroom.data.user.Flags;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The accounts that a log's jobs were charged to or, for jobs that have none, their users. */
public final class LoggedAccounts {
  private record Owned(@Nullable String user, @Nullable String account) {
    static final Table<Owned> TABLE = JobRow.TABLE.select(Owned.class);
  }

  private LoggedAccounts() {}

  /** Refuses a cap on a name that no job has, which would otherwise change nothing in silence. */
  public static void requireKnown(AccountCaps caps, Cluster cluster, List<Location> jobParts) {
    if (caps.isEmpty()) {
      return;
    }
    Set<String> known = new TreeSet<>();
    cluster.tasks(jobParts).map(LoggedAccounts::of).collect().forEach(known::addAll);
    for (String account : caps.milliGpus().keySet()) {
      if (!known.contains(account)) {
        throw UserError.invalid(
            Flags.MAX_GPUS,
            Words.quote(account),
            known.isEmpty()
                ? "the log names no account and no user"
                : "an account of the log: " + Words.some(known, 20));
      }
    }
  }

  private static Set<String> of(Location part) throws IOException {
    Set<String> accounts = new HashSet<>();
    RowReader.forEach(
        Owned.TABLE,
        part,
        job ->
            Stream.of(job.account(), job.user())
                .filter(Objects::nonNull)
                .limit(1)
                .forEach(accounts::add));
    return accounts;
  }
}

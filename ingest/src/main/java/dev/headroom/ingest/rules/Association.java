package dev.headroom.ingest.rules;

import java.io.Serializable;
import java.util.List;

/**
 * An account, or a user in an account. A text is empty where the listing has none.
 *
 * @param partition the only partition that it is for
 * @param parent of an account, the account above it
 * @param shares or {@link #SHARES_OF_PARENT}
 */
public record Association(
    String cluster,
    String account,
    String user,
    String partition,
    String parent,
    long shares,
    long priority,
    List<Limit> limits)
    implements Serializable {
  /** The account above all others. */
  public static final String ROOT = "root";

  /** It has no shares of its own. */
  public static final long SHARES_OF_PARENT = -1;

  /** The same with other limits. */
  public Association with(List<Limit> others) {
    return new Association(cluster, account, user, partition, parent, shares, priority, others);
  }

  /** As in "account bio" or "account bio of user ann". */
  public String describe() {
    return "account "
        + account
        + (user.isEmpty() ? "" : " of user " + user)
        + (partition.isEmpty() ? "" : " on " + partition);
  }
}

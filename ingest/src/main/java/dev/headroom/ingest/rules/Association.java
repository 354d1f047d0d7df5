package dev.headroom.ingest.rules;

import java.io.Serializable;
import java.util.List;

/**
 * An account, or a user in an account. A text is empty where the listing has none.
 *
 * @param partition the only partition that it is for
 * @param parent of an account, the account above it
 */
public record Association(
    String cluster,
    String account,
    String user,
    String partition,
    String parent,
    List<Limit> limits)
    implements Serializable {
  /** The account above all others. */
  public static final String ROOT = "root";

  /** As in "account bio" or "account bio of user ann". */
  public String describe() {
    return "account "
        + account
        + (user.isEmpty() ? "" : " of user " + user)
        + (partition.isEmpty() ? "" : " on " + partition);
  }
}

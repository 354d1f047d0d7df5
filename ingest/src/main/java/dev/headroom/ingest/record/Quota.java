package dev.headroom.ingest.record;

import java.io.Serializable;

/**
 * A capacity that a log states. Equal quotas count once; the rest of a pool's add up.
 *
 * @param pool empty for the capacity of the whole trace
 * @param holder what provides it, such as a machine
 * @param from the start of its day, or {@link LogRecord#NONE} if it always holds
 */
public record Quota(String pool, String holder, long from, long to, long milliGpus)
    implements Serializable {
  public static Quota constant(String pool, String holder, long milliGpus) {
    return new Quota(pool, holder, LogRecord.NONE, LogRecord.NONE, milliGpus);
  }
}

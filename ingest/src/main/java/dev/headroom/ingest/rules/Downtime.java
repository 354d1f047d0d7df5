package dev.headroom.ingest.rules;

import java.io.Serializable;
import java.util.List;

/**
 * A time in which some nodes take no ordinary job.
 *
 * @param reservation its name; empty where a node was drained or had failed
 * @param nodes of a reservation, none where the listing leaves them out
 * @param cpus those of a reservation; 0 if they are not listed
 * @param toMs {@code Long.MAX_VALUE} if it has not ended
 */
public record Downtime(
    String cluster, String reservation, List<String> nodes, long cpus, long fromMs, long toMs)
    implements Serializable {
  public boolean isReservation() {
    return !reservation.isEmpty();
  }
}

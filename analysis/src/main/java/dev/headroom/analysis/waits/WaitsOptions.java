package dev.headroom.analysis.waits;

import java.io.Serializable;
import java.time.Duration;

/**
 * The options of the waits stage.
 *
 * @param minJobs pools with fewer jobs are left out; 0 unless the user says otherwise
 * @param maxWaitMillis a job that waited longer is starved
 */
public record WaitsOptions(long minJobs, long maxWaitMillis) implements Serializable {
  public static final long USUAL_MAX_WAIT_MILLIS = Duration.ofDays(3).toMillis();
}

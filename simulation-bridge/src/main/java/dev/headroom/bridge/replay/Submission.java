package dev.headroom.bridge.replay;

import dev.headroom.bridge.site.JobRequest;
import dev.headroom.ingest.tables.JobRow;
import java.io.Serializable;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/**
 * What a Slurm or Kueue log says of how a job was submitted.
 *
 * @param array the id of the array that it is a task of; or else empty
 * @param heldMillis how long before it became eligible that was
 * @param lastRunMillis 0 unless it was requeued and began again
 */
public record Submission(JobRequest request, String array, long heldMillis, long lastRunMillis)
    implements Serializable {
  public static final Submission NONE = new Submission(JobRequest.NONE, "", 0, 0);

  static Submission of(JobRow row) {
    if (row.partition() == null) {
      return NONE;
    }
    return new Submission(
        new JobRequest(
            row.pool(),
            row.partition(),
            Objects.requireNonNullElse(row.qos(), ""),
            Objects.requireNonNullElse(row.askedGpuType(), ""),
            Objects.requireNonNullElse(row.gpuType(), ""),
            Objects.requireNonNullElse(row.cpus(), 0L),
            Objects.requireNonNullElse(row.memoryMb(), 0L),
            Objects.requireNonNullElse(row.nodes(), 0L),
            Objects.requireNonNullElse(row.priority(), 0L)),
        row.jobId().contains("_") ? StringUtils.substringBefore(row.jobId(), "_") : "",
        Objects.requireNonNullElse(row.heldMs(), 0L),
        Objects.requireNonNullElse(row.lastRunMs(), 0L));
  }

  /** That of a copy of the job, which waits for no other. */
  Submission ofCopy() {
    return equals(NONE) ? this : new Submission(request, "", 0, lastRunMillis);
  }

  /** One text, for a file or a shuffle. It is empty for {@link #NONE}. */
  String packed() {
    return equals(NONE)
        ? ""
        : StringUtils.joinWith(
            "\0",
            request.pool(),
            request.partition(),
            request.qos(),
            request.askedGpuType(),
            request.gpuType(),
            request.cpus(),
            request.memoryMb(),
            request.nodes(),
            array,
            heldMillis,
            lastRunMillis,
            request.priority());
  }

  static Submission unpack(String packed) {
    if (packed.isEmpty()) {
      return NONE;
    }
    String[] parts = packed.split("\0", -1);
    return new Submission(
        new JobRequest(
            parts[0],
            parts[1],
            parts[2],
            parts[3],
            parts[4],
            Long.parseLong(parts[5]),
            Long.parseLong(parts[6]),
            Long.parseLong(parts[7]),
            Long.parseLong(parts[11])),
        parts[8],
        Long.parseLong(parts[9]),
        Long.parseLong(parts[10]));
  }
}

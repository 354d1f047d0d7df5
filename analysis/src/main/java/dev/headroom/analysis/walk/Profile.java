package dev.headroom.analysis.walk;

import dev.headroom.data.table.ExactSum;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.SpanRow;
import java.io.Serializable;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The jobs and GPUs of one pool over time: how long at each level, and a thinned timeline. */
public final class Profile implements Serializable {
  private static final long serialVersionUID = 1L;

  private final SpanRow span;
  private final long bucketMillis;
  private final Levels jobs = new Levels();
  private final Levels milliGpus = new Levels();

  /** The same inside the export's window; empty where the averages run over all of the time. */
  private final Levels jobsInWindow = new Levels();

  private final Levels milliGpusInWindow = new Levels();
  private final SortedMap<Long, Bucket> buckets = new TreeMap<>();

  /** The bucket that the last stretch ended in, where the next most likely lies too. */
  private @Nullable Bucket current;

  Profile(SpanRow span, int bucketCount) {
    this.span = span;
    bucketMillis = (span.lastEndMs() - span.firstStartMs()) / bucketCount + 1;
  }

  public Levels jobs() {
    return jobs;
  }

  public Levels milliGpus() {
    return milliGpus;
  }

  /** The levels that time averages are taken of. */
  public Levels averagedJobs() {
    return jobsInWindow.busyMillis() > 0 ? jobsInWindow : jobs;
  }

  public Levels averagedMilliGpus() {
    return jobsInWindow.busyMillis() > 0 ? milliGpusInWindow : milliGpus;
  }

  public List<TimelineRow> timeline() {
    return buckets.values().stream()
        .map(
            bucket ->
                new TimelineRow(
                    span.trace(),
                    span.pool(),
                    bucket.start,
                    bucket.start + bucket.millis,
                    bucket.area.over(bucket.millis, JobRow.MILLI),
                    (double) bucket.peakMilliGpus / JobRow.MILLI,
                    bucket.peakJobs))
        .toList();
  }

  /** Adds a stretch in which nothing changed. */
  void add(long from, long to, long jobLevel, long gpuLevel) {
    if (from == to) {
      return;
    }
    jobs.add(jobLevel, to - from);
    milliGpus.add(gpuLevel, to - from);
    if (span.isAveragedInPart()) {
      jobsInWindow.add(jobLevel, span.averagedMillis(from, to));
      milliGpusInWindow.add(gpuLevel, span.averagedMillis(from, to));
    }
    for (long time = from; time < to; ) {
      Bucket bucket = bucketAt(time);
      long until = Math.min(to, bucket.start + bucketMillis);
      bucket.add(until - time, jobLevel, gpuLevel);
      bucket.area.addProduct(gpuLevel, until - time);
      time = until;
    }
  }

  /** Adds a range that was walked from level 0, and really began at these levels. */
  void add(Profile range, long jobOffset, long gpuOffset) {
    jobs.add(range.jobs, jobOffset);
    milliGpus.add(range.milliGpus, gpuOffset);
    jobsInWindow.add(range.jobsInWindow, jobOffset);
    milliGpusInWindow.add(range.milliGpusInWindow, gpuOffset);
    for (Bucket part : range.buckets.values()) {
      Bucket bucket = bucketAt(part.start);
      bucket.add(part.millis, part.peakJobs + jobOffset, part.peakMilliGpus + gpuOffset);
      bucket.area.add(part.area);
      bucket.area.addProduct(gpuOffset, part.millis);
    }
  }

  private Bucket bucketAt(long time) {
    if (current == null || time < current.start || time >= current.start + bucketMillis) {
      current =
          buckets.computeIfAbsent(time - (time - span.firstStartMs()) % bucketMillis, Bucket::new);
    }
    return current;
  }

  private static final class Bucket implements Serializable {
    private static final long serialVersionUID = 1L;

    final long start;
    final ExactSum area = new ExactSum();
    long millis;
    long peakJobs = Long.MIN_VALUE;
    long peakMilliGpus = Long.MIN_VALUE;

    Bucket(long start) {
      this.start = start;
    }

    void add(long moreMillis, long jobLevel, long gpuLevel) {
      millis += moreMillis;
      peakJobs = Math.max(peakJobs, jobLevel);
      peakMilliGpus = Math.max(peakMilliGpus, gpuLevel);
    }
  }
}

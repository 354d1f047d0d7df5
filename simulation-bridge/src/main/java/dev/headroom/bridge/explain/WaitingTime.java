package dev.headroom.bridge.explain;

import dev.headroom.bridge.replay.JobTable;
import dev.headroom.simulation.workload.Schedule;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;

/** The times of a replay at which some job was waiting. */
final class WaitingTime {

  /** Where a spell of waiting begins or ends, in turn, and the waiting time before each. */
  private final long[] edges;

  private final long[] before;

  WaitingTime(FullSchedule record) {
    JobTable jobs = record.replay().jobs();
    List<Schedule.Run> runs = record.runs();
    // A job waits from its submission and from the end of each stretch, until its next stretch or
    // its own end.
    long[] joins = sorted(jobs.size(), jobs::submit, runs.size(), index -> runs.get(index).end());
    long[] leaves = sorted(jobs.size(), record::end, runs.size(), index -> runs.get(index).start());
    LongStream.Builder found = LongStream.builder();
    boolean anyWaits = false;
    for (int joined = 0, left = 0; left < leaves.length; ) {
      long time = joined < joins.length ? Math.min(joins[joined], leaves[left]) : leaves[left];
      while (joined < joins.length && joins[joined] == time) {
        joined++;
      }
      while (left < leaves.length && leaves[left] == time) {
        left++;
      }
      if (anyWaits != (joined > left)) {
        anyWaits = !anyWaits;
        found.add(time);
      }
    }
    edges = found.build().toArray();
    before = new long[edges.length];
    for (int edge = 1; edge < edges.length; edge++) {
      before[edge] = before[edge - 1] + (edge % 2 == 1 ? edges[edge] - edges[edge - 1] : 0);
    }
  }

  /** For how long some job was waiting between two times. */
  long within(long from, long to) {
    return upTo(to) - upTo(from);
  }

  private long upTo(long time) {
    int found = Arrays.binarySearch(edges, time);
    int edge = found >= 0 ? found : -found - 2;
    return edge < 0 ? 0 : before[edge] + (edge % 2 == 0 ? time - edges[edge] : 0);
  }

  private static long[] sorted(
      int jobs, IntToLongFunction ofJob, int stretches, IntToLongFunction ofStretch) {
    long[] times = new long[jobs + stretches];
    Arrays.setAll(
        times,
        index -> index < jobs ? ofJob.applyAsLong(index) : ofStretch.applyAsLong(index - jobs));
    Arrays.sort(times);
    return times;
  }
}

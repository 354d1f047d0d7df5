package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.data.spark.Unpacker;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads a task's blocks as the jobs of one group of linked pools after another. */
final class GroupedJobs {
  private final Iterator<Unpacker> blocks;
  private Unpacker block = new Unpacker(new byte[0]);
  private @Nullable QueuedJob next;

  GroupedJobs(Iterator<Unpacker> blocks) {
    this.blocks = blocks;
    next = read();
  }

  /**
   * The work on a group must read all of its jobs. Gives what that work gives, by the group's
   * number.
   */
  <T> Map<Integer, T> map(BiFunction<Integer, Iterator<QueuedJob>, T> work) {
    Map<Integer, T> results = new TreeMap<>();
    while (next != null) {
      int group = next.group();
      results.put(
          group,
          work.apply(
              group,
              new Iterator<>() {
                @Override
                public boolean hasNext() {
                  return next != null && next.group() == group;
                }

                @Override
                public QueuedJob next() {
                  QueuedJob job = requireNonNull(next);
                  next = read();
                  return job;
                }
              }));
    }
    return results;
  }

  private @Nullable QueuedJob read() {
    while (!block.hasMore() && blocks.hasNext()) {
      block = blocks.next();
    }
    return block.hasMore() ? QueuedJob.unpack(block) : null;
  }
}

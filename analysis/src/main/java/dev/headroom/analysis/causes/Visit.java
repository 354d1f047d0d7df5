package dev.headroom.analysis.causes;

import dev.headroom.analysis.limits.Caps;
import dev.headroom.analysis.queue.QueuedJob;
import org.jspecify.annotations.Nullable;

/** What the walk keeps about a job for as long as that is there. */
final class Visit {
  final QueuedJob job;

  /** Its place in arrival order. */
  final long number;

  final Caps.Claim claim;

  /** Null for a job without GPUs, where no nodes are known on which it could take room. */
  final @Nullable Room room;

  /** The line that it stands in while it waits. */
  @Nullable Line line;

  WaitClocks.@Nullable Leaf leaf;

  Visit(QueuedJob job, long number, Caps.Claim claim, @Nullable Room room) {
    this.job = job;
    this.number = number;
    this.claim = claim;
    this.room = room;
  }
}

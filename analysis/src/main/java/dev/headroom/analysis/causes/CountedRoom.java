package dev.headroom.analysis.causes;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.queue.QueuedJob;
import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.queue.WalkedPool;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A pool whose GPUs are counted: what is free is its capacity less all that its jobs hold. */
final class CountedRoom implements Room {
  private final class Size extends Need {
    Size(long gpus) {
      super(CountedRoom.this.all, gpus);
    }

    @Override
    @Nullable Reason findObstacle(long now) {
      if (missing() > 0) {
        return Reason.FULL;
      }
      return nodes != null && nodes.isFragmentedFor(gpus) ? Reason.FRAGMENTED : null;
    }

    @Override
    long missing() {
      return gpus - capacity + all.holdings.total();
    }

    @Override
    long nextChange() {
      return Long.MAX_VALUE;
    }

    @Override
    void drop() {
      sizes.remove(gpus);
    }
  }

  private final WalkedPool pool;
  private final Space all = new Space();
  private final Map<Long, Size> sizes = new HashMap<>();

  /** Null if the pool has no nodes stated. */
  private final @Nullable FreeNodes nodes;

  /** For each running job, what gives its nodes back. */
  private final Map<Visit, Runnable> onNodes = new HashMap<>();

  private long capacity;
  private long nextChange = Long.MIN_VALUE;

  CountedRoom(WalkedPool pool) {
    this.pool = pool;
    nodes = pool.nodes().isEmpty() ? null : new FreeNodes(pool.nodes());
  }

  @Override
  public void arrive(Visit visit) {
    if (!visit.job.runs().isEmpty()) {
      all.holdings.join(visit.number);
    }
  }

  @Override
  public void change(Visit visit, int index, int sign) {
    QueuedJob.Run run = visit.job.runs().get(index);
    all.holdings.addTo(visit.number, sign * run.gpus());
    if (nodes != null && sign > 0) {
      onNodes.put(visit, nodes.take(run.nodeList(), run.gpus()));
    } else if (nodes != null) {
      requireNonNull(onNodes.remove(visit)).run();
    }
  }

  @Override
  public void leave(Visit visit) {
    if (!visit.job.runs().isEmpty()) {
      all.holdings.leave(visit.number);
    }
  }

  @Override
  public Need need(Visit visit) {
    return sizes.computeIfAbsent(visit.job.need(), Size::new);
  }

  @Override
  public long advanceTo(long now) {
    if (now >= nextChange) {
      capacity = pool.capacityAt(now);
      nextChange = pool.quotas().nextChange(now);
    }
    return nextChange;
  }

  @Override
  public long claimUse(int index, GpuHours hours) {
    hours.claim(GpuState.USED, all.holdings.total());
    return capacity;
  }

  @Override
  public boolean missesPlaces(int index) {
    return nodes != null && !nodes.isKnown();
  }
}

package dev.headroom.analysis.causes;

import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.data.table.ExactSum;
import dev.headroom.ingest.assemble.TraceSummary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives every GPU of one pool a {@link GpuState} at every instant of its window, and adds those up.
 */
@SuppressWarnings(
    "EnumOrdinal") // This runs for every stretch of a log, which a map of boxes would slow.
public final class GpuHours {
  private static final GpuState[] STATES = GpuState.values();
  private static final int MOST_PARTS = 90;
  private static final int JOBS_A_PART = 10;

  private final WalkedPool pool;
  private final long partMillis;
  private final List<ExactSum[]> parts = new ArrayList<>();

  /** For each state, the GPUs that are in it or that jobs with its cause ask for. */
  private final long[] claimed = new long[STATES.length];

  /** What the jobs at a stated limit ask for. They are not visited in every stretch. */
  private long askedAtLimits;

  GpuHours(WalkedPool pool) {
    this.pool = pool;
    long count = Math.min(MOST_PARTS, pool.jobs() / JOBS_A_PART + 1);
    partMillis = Math.max(1, (pool.idleTo() - pool.idleFrom() + count - 1) / count);
  }

  /** Adds to a state's GPUs, for the coming stretch alone. */
  void claim(GpuState state, long gpus) {
    claimed[state.ordinal()] += gpus;
  }

  void changeAskedAtLimits(long gpus) {
    askedAtLimits += gpus;
  }

  /** Each state takes what it claims, as far as the earlier ones have left any. */
  void elapse(long from, long to, long capacity) {
    claim(GpuState.LIMIT, askedAtLimits);
    claim(GpuState.NO_DEMAND, capacity);
    long end = Math.min(to, pool.idleTo());
    for (long now = Math.max(from, pool.idleFrom()); now < end; ) {
      int part = (int) ((now - pool.idleFrom()) / partMillis);
      long until = Math.min(end, pool.idleFrom() + (part + 1) * partMillis);
      if (part == parts.size()) {
        parts.add(Stream.generate(ExactSum::new).limit(STATES.length).toArray(ExactSum[]::new));
      }
      long left = capacity;
      for (int state = 0; state < STATES.length && left > 0; state++) {
        long taken = Math.min(left, claimed[state]);
        if (taken > 0) {
          parts.get(part)[state].addProduct(taken, until - now);
          left -= taken;
        }
      }
      now = until;
    }
    Arrays.fill(claimed, 0);
  }

  public List<IdleRow> rows() {
    List<IdleRow> rows = new ArrayList<>();
    for (GpuState state : parts.isEmpty() ? new GpuState[0] : STATES) {
      ExactSum sum = new ExactSum();
      parts.forEach(part -> sum.add(part[state.ordinal()]));
      rows.add(new IdleRow(pool.key().trace(), pool.key().pool(), state, hours(sum)));
    }
    return rows;
  }

  public List<IdleTimelineRow> timeline() {
    List<IdleTimelineRow> rows = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      long from = pool.idleFrom() + part * partMillis;
      for (GpuState state : STATES) {
        ExactSum sum = parts.get(part)[state.ordinal()];
        if (!sum.isZero()) {
          rows.add(
              new IdleTimelineRow(
                  pool.key().trace(),
                  pool.key().pool(),
                  from,
                  Math.min(pool.idleTo(), from + partMillis),
                  state,
                  hours(sum)));
        }
      }
    }
    return rows;
  }

  private static double hours(ExactSum milliGpuMs) {
    return milliGpuMs.over(TraceSummary.MILLI_GPU_MS_AN_HOUR);
  }
}

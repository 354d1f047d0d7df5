package dev.headroom.analysis.causes;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.limits.Caps;
import dev.headroom.analysis.queue.Reason;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Waiting jobs that need the same and are under the same limits. At any instant all of them are at
 * a limit or none is, and all fit or none does.
 */
final class Line {
  /** An inferred outage that keeps the jobs from starting, from some time on. */
  record Drain(Reason reason, long since, long until) {}

  /**
   * Jobs that agree in all of this stand in one line.
   *
   * @param willStart false for jobs that never started, which have causes like any other and block
   *     no one
   */
  record Key(int pool, Need need, List<Caps.Ask> asks, List<Drain> drains, boolean willStart) {}

  /** Its place among the lines that are at no stated limit. */
  private record Place(FreeLines.Group group, WaitClocks.Leaf leaf) {}

  final Key key;

  /** Orders lines whose limits are to be asked again at the same time. */
  final long serial;

  /** When its limits and drains are to be asked again, whatever starts and ends. */
  long recheckAt = Long.MAX_VALUE;

  /** Whether that is to be done before the next stretch. */
  boolean isDue;

  private final GpuHours hours;
  private final FreeLines freeLines;
  private final WaitClocks clocks = new WaitClocks();
  private final Runnable watcher;

  /** The stated limit that it is at, whose time has been added up to some instant. */
  private @Nullable Reason limit;

  private long limitSince;

  private @Nullable Place place;

  /** Takes what to tell when one of its limits may have changed. */
  Line(Key key, long serial, GpuHours hours, FreeLines freeLines, Consumer<Line> onChange) {
    this.freeLines = freeLines;
    this.key = key;
    this.serial = serial;
    this.hours = hours;
    watcher = () -> onChange.accept(this);
    key.need.changeLines(1);
    key.asks.forEach(ask -> ask.cap().watch(watcher, ask.amount()));
  }

  boolean isEmpty() {
    return clocks.jobs() == 0;
  }

  void join(Visit visit) {
    settle(visit.job.arrival());
    visit.leaf = clocks.join(visit.number, visit.job.waitEnd());
    changeJobs(1);
  }

  /** The last job to leave closes the line. */
  Wait leave(Visit visit) {
    settle(visit.job.waitEnd());
    Wait wait = clocks.leave(requireNonNull(visit.leaf), visit.job);
    changeJobs(-1);
    if (isEmpty()) {
      key.need.changeLines(-1);
      key.asks.forEach(ask -> ask.cap().unwatch(watcher));
    }
    return wait;
  }

  /** Asks its limits and drains, and gives the time at which to do so again. */
  long check(long now) {
    settle(now);
    changeAsked(-clocks.jobs());
    limit = null;
    Reason inferred = null;
    long next = Long.MAX_VALUE;
    for (Caps.Ask ask : key.asks) {
      Reason reason = ask.cap().reason();
      next = Math.min(next, ask.cap().nextChange(ask.amount(), now));
      if (ask.cap().blocks(ask.amount(), now)) {
        limit = limit == null && !reason.inferred() ? reason : limit;
        inferred = inferred == null && reason.inferred() ? reason : inferred;
      }
    }
    for (Drain drain : key.drains) {
      if (now < drain.until) {
        next = Math.min(next, now < drain.since ? drain.since : drain.until);
        inferred = inferred == null && now >= drain.since ? drain.reason : inferred;
      }
    }
    moveTo(
        limit != null
            ? null
            : new FreeLines.Key(
                hours, key.need, key.willStart, inferred == null ? Reason.UNEXPLAINED : inferred));
    changeAsked(clocks.jobs());
    return next;
  }

  private void moveTo(FreeLines.@Nullable Key wanted) {
    if (place != null && !place.group.key.equals(wanted)) {
      place.group.clocks.release(place.leaf);
      place = null;
    }
    if (place == null && wanted != null) {
      FreeLines.Group group = freeLines.groupOf(wanted);
      place = new Place(group, group.clocks.adopt(clocks));
    }
  }

  /** A line is not visited in every stretch. Its time is added up when something changes. */
  private void settle(long now) {
    if (place != null) {
      place.group.clocks.settle(place.leaf);
    } else if (limit != null && now > limitSince) {
      clocks.add(WaitClocks.Stretch.forAll(limitSince, now, limit), (reason, jobs) -> {});
    }
    limitSince = now;
  }

  private void changeJobs(int more) {
    changeAsked(more);
    if (place != null) {
      place.group.clocks.refresh(place.leaf);
    }
  }

  private void changeAsked(int jobs) {
    if (limit == null) {
      key.need.space.asked += jobs * key.need.gpus;
    } else {
      hours.changeAskedAtLimits(jobs * key.need.gpus);
    }
  }
}

package dev.headroom.analysis.causes;

import dev.headroom.analysis.queue.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The lines that are at no stated limit. Those with the same need are judged together, so a stretch
 * costs a step for each need, however many users and jobs are waiting.
 */
final class FreeLines {
  /**
   * Lines that agree in all of this are judged together.
   *
   * @param lastResort the reason of a job that fits, and stands behind no other
   */
  record Key(GpuHours hours, Need need, boolean willStart, Reason lastResort) {}

  /** The lines of one key. */
  static final class Group {
    final Key key;
    final WaitClocks clocks = new WaitClocks();
    private final WaitClocks.Counter claimIdleGpus;

    private Group(Key key) {
      this.key = key;
      claimIdleGpus =
          (reason, jobs) -> key.hours.claim(GpuState.idleFor(reason.kind()), jobs * key.need.gpus);
    }
  }

  private final Map<Key, Group> groupOfKey = new HashMap<>();
  private final List<Group> groups = new ArrayList<>();
  private long stretch;

  /** The group for a line to join at once. One that is empty at the next stretch is dropped. */
  Group groupOf(Key key) {
    return groupOfKey.computeIfAbsent(
        key,
        any -> {
          groups.add(new Group(key));
          return groups.get(groups.size() - 1);
        });
  }

  /** Gives the time from now to every job, for as long as nothing changes, and says how long. */
  long charge(long now, long latest) {
    stretch++;
    groups.removeIf(group -> group.clocks.jobs() == 0 && groupOfKey.remove(group.key, group));
    long until = latest;
    for (Group group : groups) {
      Need need = group.key.need;
      if (need.obstacle(stretch, now) != null && group.key.willStart) {
        need.space.noteBlocked(stretch, group.clocks.oldest(), group.clocks.firstStart());
      }
      until = Math.min(until, need.nextChange());
    }
    for (Group group : groups) {
      group.clocks.add(reasons(group.key, now, until), group.claimIdleGpus);
    }
    return until;
  }

  /** Holds once every group has said whether it is blocked. */
  private WaitClocks.Stretch reasons(Key key, long now, long until) {
    Reason obstacle = key.need.obstacle(stretch, now);
    if (obstacle == null) {
      Space space = key.need.space;
      long oldestBlocked = space.oldestBlockedRival(stretch);
      return new WaitClocks.Stretch(
          now,
          until,
          oldestBlocked,
          Reason.BEHIND,
          key.lastResort,
          space.firstStartOfBlockedRivals(),
          Reason.YIELDED);
    }
    return obstacle.kind() == Reason.Kind.FULL
        ? new WaitClocks.Stretch(
            now,
            until,
            key.need.overtakenBefore(),
            Reason.FULL,
            Reason.OVERTAKEN,
            Long.MAX_VALUE,
            Reason.OVERTAKEN)
        : WaitClocks.Stretch.forAll(now, until, obstacle);
  }
}

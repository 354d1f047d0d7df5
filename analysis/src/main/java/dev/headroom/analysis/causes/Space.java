package dev.headroom.analysis.causes;

import java.util.ArrayList;
import java.util.List;

/** The GPUs that some waiting jobs compete for, and who holds them. */
final class Space {
  /** What each job holds of it, leaving out the jobs that these can preempt. */
  final ArrivalSums holdings = new ArrivalSums();

  /** The spaces whose waiting jobs these can stand behind. It is one of them. */
  final List<Space> rivals = new ArrayList<>(List.of(this));

  /** What its jobs ask for that are waiting and at no limit. */
  long asked;

  /** Of its jobs that do not fit in a stretch: the first to have come, and the first start. */
  private long oldestBlocked;

  private long firstStartOfBlocked;
  private long stretch = -1;

  /** The same over its rivals, once that has been asked for in a stretch. */
  private long oldestRival;

  private long firstStartOfRivals;
  private long stretchOfRivals = -1;

  void noteBlocked(long current, long number, long start) {
    oldestBlocked = stretch == current ? Math.min(oldestBlocked, number) : number;
    firstStartOfBlocked = stretch == current ? Math.min(firstStartOfBlocked, start) : start;
    stretch = current;
  }

  /** The number of the oldest rival that does not fit; {@code Long.MAX_VALUE} if all do. */
  long oldestBlockedRival(long current) {
    if (stretchOfRivals != current) {
      stretchOfRivals = current;
      oldestRival = Long.MAX_VALUE;
      firstStartOfRivals = Long.MAX_VALUE;
      for (Space rival : rivals) {
        if (rival.stretch == current) {
          oldestRival = Math.min(oldestRival, rival.oldestBlocked);
          firstStartOfRivals = Math.min(firstStartOfRivals, rival.firstStartOfBlocked);
        }
      }
    }
    return oldestRival;
  }

  /** When the first of those starts, in the stretch that was last asked about. */
  long firstStartOfBlockedRivals() {
    return firstStartOfRivals;
  }

  /**
   * The jobs before this number would have so many GPUs more, but for the jobs that came after
   * them.
   */
  long overtakenBefore(long missing) {
    long othersMayHold = holdings.total() - missing;
    return othersMayHold < 0 ? 0 : holdings.firstToExceed(othersMayHold);
  }
}

package dev.headroom.analysis.causes;

import dev.headroom.analysis.queue.Reason;
import org.jspecify.annotations.Nullable;

/** What some waiting jobs need in order to start, and whether it is there. */
abstract class Need {
  final Space space;

  /** In thousandths of a GPU. */
  final long gpus;

  /** The lines of jobs that have this need. */
  private int lines;

  private long stretch = -1;
  private @Nullable Reason obstacle;
  private long overtakenBefore;

  Need(Space space, long gpus) {
    this.space = space;
    this.gpus = gpus;
  }

  /** Null if it fits. Too few free GPUs are {@link Reason#FULL}, whoever holds them. */
  abstract @Nullable Reason findObstacle(long now);

  /** How many more GPUs would have to be free. */
  abstract long missing();

  /** The jobs before this number would fit, but for those that came after them. */
  long findOvertakenBefore() {
    return space.overtakenBefore(missing());
  }

  /** When its obstacle may next change with no event; {@code Long.MAX_VALUE} for never. */
  abstract long nextChange();

  /** Called when no line has it any more. */
  abstract void drop();

  /** The obstacle in one stretch, which is found once for all of its lines. */
  final @Nullable Reason obstacle(long current, long now) {
    if (stretch != current) {
      stretch = current;
      obstacle = findObstacle(now);
      if (obstacle != null && obstacle.kind() == Reason.Kind.FULL) {
        overtakenBefore = findOvertakenBefore();
      }
    }
    return obstacle;
  }

  /** Where too few GPUs are free, the jobs before this number are overtaken. */
  final long overtakenBefore() {
    return overtakenBefore;
  }

  final void changeLines(int more) {
    lines += more;
    if (lines == 0) {
      drop();
    }
  }
}

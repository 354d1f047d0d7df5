package dev.headroom.data.store;

import dev.headroom.data.io.Location;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A lock for file systems such as S3, where two writers can both create a file that "must not
 * exist". Each writer leaves a claim under a name of its own, and then lists the folder. Of any
 * two, the later to list sees the other's claim, so at most one finds itself alone.
 */
record RemoteLock(Location claim) implements FolderLock {
  /** YARN gives this to a driver that it runs, and the same to each attempt of an application. */
  private static final String YARN_APPLICATION = "spark.yarn.app.id";

  /** Writers that come together all step back, and try again after pauses of different lengths. */
  private static final int TRIES = 6;

  private static final long LONGEST_PAUSE_MS = 1_000;

  static RemoteLock acquire(Location folder) throws IOException {
    String application = NAME + "-" + System.getProperty(YARN_APPLICATION, "run") + "-";
    if (System.getProperty(YARN_APPLICATION) != null) {
      // YARN starts an attempt only when it has given up on the one before.
      for (Location earlierAttempt : claims(folder, application)) {
        earlierAttempt.deleteIfLeaf();
      }
    }
    Location claim = folder.resolve(application + UUID.randomUUID());
    for (int tries = 1; ; tries++) {
      List<Location> rivals = claims(folder, NAME);
      if (rivals.isEmpty()) {
        claim.create().close();
        rivals =
            claims(folder, NAME).stream()
                .filter(other -> !other.name().equals(claim.name()))
                .toList();
        if (rivals.isEmpty()) {
          return new RemoteLock(claim);
        }
        claim.deleteIfLeaf();
      }
      if (tries == TRIES) {
        throw FolderLock.inUse(folder, " If that run is dead, delete " + rivals.get(0) + ".");
      }
      LockSupport.parkNanos(
          TimeUnit.MILLISECONDS.toNanos(ThreadLocalRandom.current().nextLong(LONGEST_PAUSE_MS)));
    }
  }

  private static List<Location> claims(Location folder, String prefix) throws IOException {
    // S3 has no folders of its own, so an empty one can vanish with another writer's claim.
    folder.makeFolder();
    return folder.children().stream().filter(file -> file.name().startsWith(prefix)).toList();
  }

  @Override
  public boolean isHeld() throws IOException {
    return claim.exists();
  }

  @Override
  public void close() throws IOException {
    claim.deleteIfLeaf();
  }
}

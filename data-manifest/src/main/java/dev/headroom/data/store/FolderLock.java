package dev.headroom.data.store;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Keeps a second writer out of an output folder, until it is closed. */
sealed interface FolderLock extends Closeable permits LocalLock, RemoteLock {
  String NAME = ".headroom.lock";

  static FolderLock acquire(Location folder) throws IOException {
    Optional<Path> local = folder.resolve(NAME).local();
    return local.isPresent() ? LocalLock.acquire(local.get(), folder) : RemoteLock.acquire(folder);
  }

  /** False once the lock has been taken from its holder, who must then leave the folder alone. */
  boolean isHeld() throws IOException;

  static UserError inUse(Location folder, String hint) {
    return new UserError(
        folder
            + ": another Headroom run is writing to this folder. Wait for it, or choose another"
            + " folder with --out."
            + hint);
  }
}

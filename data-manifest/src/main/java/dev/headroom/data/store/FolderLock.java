package dev.headroom.data.store;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a second writer out of an output folder. */
final class FolderLock {
  static final String NAME = ".headroom.lock";

  /**
   * Closing any channel to a file drops the process's lock on it, so this process asks here first.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private FolderLock() {}

  /** Takes the lock, which lasts until the result is closed. */
  static Closeable acquire(Location folder) throws IOException {
    Location file = folder.resolve(NAME);
    Optional<Path> local = file.local();
    if (local.isPresent()) {
      return lockLocal(local.get(), folder);
    }
    if (!file.createIfAbsent()) {
      throw new UserError(inUse(folder) + " If that run is dead, delete " + file + ".");
    }
    return file::deleteIfLeaf;
  }

  /** The operating system releases this lock when its process dies, however it dies. */
  private static Closeable lockLocal(Path file, Location folder) throws IOException {
    if (!HELD.add(file)) {
      throw new UserError(inUse(folder));
    }
    try {
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        throw new UserError(inUse(folder));
      }
      return () -> {
        channel.close();
        HELD.remove(file);
      };
    } catch (IOException | RuntimeException e) {
      HELD.remove(file);
      throw e;
    }
  }

  private static String inUse(Location folder) {
    return folder
        + ": another Headroom run is writing to this folder. Wait for it, or choose another folder"
        + " with --out.";
  }
}

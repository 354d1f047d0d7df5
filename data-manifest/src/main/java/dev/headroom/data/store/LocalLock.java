package dev.headroom.data.store;

import dev.headroom.data.io.Location;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The operating system's lock, which it releases when its process dies, however it dies. */
record LocalLock(Path file, FileChannel channel) implements FolderLock {
  /**
   * Closing any channel to a file drops the process's lock on it, so this process asks here first.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  static LocalLock acquire(Path file, Location folder) throws IOException {
    if (!HELD.add(file)) {
      throw FolderLock.inUse(folder, "");
    }
    try {
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        throw FolderLock.inUse(folder, "");
      }
      return new LocalLock(file, channel);
    } catch (IOException | RuntimeException e) {
      HELD.remove(file);
      throw e;
    }
  }

  @Override
  public boolean isHeld() {
    return channel.isOpen();
  }

  @Override
  public void close() throws IOException {
    channel.close();
    HELD.remove(file);
  }
}

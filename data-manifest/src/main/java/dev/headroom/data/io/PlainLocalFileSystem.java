package dev.headroom.data.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk without checksum files, and without a {@code chmod} process for each file. */
final class PlainLocalFileSystem extends RawLocalFileSystem {
  static final PlainLocalFileSystem INSTANCE = new PlainLocalFileSystem();

  private PlainLocalFileSystem() {
    try {
      initialize(URI.create("file:///"), new Configuration(/* loadDefaults= */ false));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {
    // The user's umask has already been applied.
  }
}

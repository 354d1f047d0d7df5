package dev.headroom.data.store;

import dev.headroom.data.io.Location;
import dev.headroom.data.io.Sha256;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;

/** Identifies the running code, so that tables from another build are never reused as current. */
public final class Build {
  private static final String DIGEST = digestOfOwnJar();

  private Build() {}

  public static String version() {
    return Objects.requireNonNullElse(
        Build.class.getPackage().getImplementationVersion(), "development");
  }

  static String digest() {
    return DIGEST;
  }

  private static String digestOfOwnJar() {
    try {
      Location code =
          Location.of(
              Path.of(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
      // Loose classes can change at any time, so nothing outlives their process.
      return code.isFolder() ? UUID.randomUUID().toString() : Sha256.of(code);
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException("Cannot read the application jar", e);
    }
  }
}

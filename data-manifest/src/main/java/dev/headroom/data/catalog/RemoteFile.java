package dev.headroom.data.catalog;

import org.jspecify.annotations.Nullable;

/**
 * One file of a public trace.
 *
 * @param sha256 null where none is published
 */
public record RemoteFile(String url, @Nullable String sha256) {
  public String name() {
    return url.substring(url.lastIndexOf('/') + 1);
  }
}

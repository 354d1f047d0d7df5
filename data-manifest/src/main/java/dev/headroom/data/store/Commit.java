package dev.headroom.data.store;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The move of finished stages into place. It is recorded before the first file moves, and every
 * step can be repeated, so the next command finishes a move that was interrupted.
 *
 * @param moves for each new file of the folder, the file in the work folder that becomes it
 * @param deletions files of replaced stages that nothing takes the place of
 * @param manifest the manifest to write last
 */
record Commit(Map<String, String> moves, List<String> deletions, Manifest manifest) {
  private static final String JOURNAL = "commit.json";

  Commit {
    Stream.of(moves.keySet(), moves.values(), deletions)
        .flatMap(Collection::stream)
        .forEach(Commit::requireInside);
  }

  /** Finishes the move that an earlier command recorded, if there is one. */
  static void recover(Location folder, Location work) throws IOException {
    if (work.resolve(JOURNAL).exists()) {
      StoreJson.readCommit(work.resolve(JOURNAL)).apply(folder, work);
    }
  }

  static boolean isPending(Location work) throws IOException {
    return work.resolve(JOURNAL).exists();
  }

  void record(Location work) throws IOException {
    StoreJson.write(this, work.resolve(JOURNAL + ".draft"), work.resolve(JOURNAL));
  }

  void apply(Location folder, Location work) throws IOException {
    for (String deletion : deletions) {
      folder.resolve(deletion).deleteIfLeaf();
      for (int slash = deletion.lastIndexOf('/');
          slash > 0;
          slash = deletion.lastIndexOf('/', slash - 1)) {
        folder.resolve(deletion.substring(0, slash)).deleteIfLeaf();
      }
    }
    for (Map.Entry<String, String> move : moves.entrySet()) {
      Location source = work.resolve(move.getValue());
      if (source.exists()) {
        source.moveTo(folder.resolve(move.getKey()));
      }
    }
    StoreJson.write(
        manifest, work.resolve("manifest.draft"), folder.resolve(OutputFolder.MANIFEST));
    work.resolve(JOURNAL).deleteIfLeaf();
  }

  /** A folder may come from anyone, so its manifest must not make us touch a file outside it. */
  static void requireInside(String relative) {
    if (relative.isEmpty()
        || relative.startsWith("/")
        || List.of(relative.split("/")).contains("..")) {
      throw new UserError(
          "The output folder's manifest names "
              + Words.quote(relative)
              + ", which lies outside the folder. Choose another folder with --out.");
    }
  }
}

package dev.headroom.data.store;

import dev.headroom.data.io.Location;
import dev.headroom.data.io.Sha256;
import dev.headroom.data.user.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;

/** Keeps what users have written or changed in an output folder. */
final class UserEdits {
  /** Where a changed table or page goes when Headroom needs its name. */
  private static final String KEPT = "edited/";

  private final Location folder;
  private final FileChecks checks;
  private final List<String> notices = new ArrayList<>();

  UserEdits(Location folder, FileChecks checks) {
    this.folder = folder;
    this.checks = checks;
  }

  /** What was done to keep their work, in sentences. */
  List<String> notices() {
    return notices;
  }

  /**
   * Moves a stage's editable files beside any that the user has changed, and refuses any other file
   * that would replace one of the user's own.
   */
  void makeWayFor(Workspace stage, Manifest landed) throws IOException {
    for (String file : stage.editable()) {
      String name = file;
      for (int number = 1; !isReplaceable(name, stage.draft(file), landed); number++) {
        name = withSuffix(file, number == 1 ? "-new" : "-new-" + number);
      }
      if (!name.equals(file) && !landed.files().contains(name)) {
        notices.add("You have changed " + file + ", so it stays, and the new one is " + name + ".");
      }
      stage.rename(file, name);
    }
    Set<String> owned = landed.files();
    for (String file : stage.files().keySet()) {
      if (!owned.contains(file) && !isNotebook(file) && folder.resolve(file).exists()) {
        throw new UserError(
            folder.resolve(file)
                + ": Headroom did not write this file and will not replace it. Move it, or choose"
                + " another folder with --out.");
      }
    }
  }

  /**
   * Takes the files of the last landing that are about to be replaced or deleted, and gives those
   * that the user has not changed. A changed notebook stays where it is, and any other file moves
   * aside. Parquet files are left out: a change in one is damage.
   */
  List<String> rescue(Collection<String> outgoing, Manifest landed) throws IOException {
    List<String> unchanged = new ArrayList<>();
    for (String file : outgoing) {
      if (file.endsWith(".parquet") || !isChanged(file, landed)) {
        unchanged.add(file);
      } else if (!isNotebook(file)) {
        String name = KEPT + file;
        for (int number = 2; folder.resolve(name).exists(); number++) {
          name = KEPT + withSuffix(file, "-" + number);
        }
        folder.resolve(file).moveTo(folder.resolve(name));
        notices.add(file + " was not as Headroom wrote it, and is kept as " + name + ".");
      }
    }
    return unchanged;
  }

  private boolean isReplaceable(String file, Location draft, Manifest landed) throws IOException {
    return !folder.resolve(file).exists()
        || (landed.files().contains(file) && !isChanged(file, landed))
        || (!folder.resolve(file).isFolder()
            && Sha256.of(folder.resolve(file)).equals(Sha256.of(draft)));
  }

  /** Earlier releases kept no checksum of a notebook, so it may hold the user's work. */
  private boolean isChanged(String file, Manifest landed) throws IOException {
    Location location = folder.resolve(file);
    if (!location.exists() || location.isFolder()) {
      return false;
    }
    Optional<String> written = landed.checksum(file);
    return written.isEmpty()
        ? isNotebook(file)
        : !checks.checksums(List.of(location)).contains(written.get());
  }

  private static boolean isNotebook(String file) {
    return file.endsWith(".ipynb");
  }

  private static String withSuffix(String file, String suffix) {
    return FilenameUtils.removeExtension(file) + suffix + "." + FilenameUtils.getExtension(file);
  }
}

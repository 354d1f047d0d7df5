package dev.headroom.ingest.source;

import dev.headroom.data.io.FileScanner;
import dev.headroom.data.io.Location;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.store.OutputFolder;
import dev.headroom.data.user.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the files and folders that a user names into a list of files. */
public final class Inputs {
  private static final int DEEPEST_FOLDER = 16;

  /**
   * A file under the name that the user knows, and the address of the folder that the user named;
   * empty if it was the file itself.
   */
  private record Found(String name, String folder) {}

  private final Map<Location, Found> files = new LinkedHashMap<>();

  /** Adds a file, or every file under a folder. A file that is already listed counts once. */
  public void add(String name, Location location) throws IOException {
    if (!location.exists()) {
      throw new UserError(
          name
              + ": no such file or folder. Check the path, or see 'headroom data list' for the"
              + " names of public traces.");
    }
    if (location
        .local()
        .filter(path -> !Files.isRegularFile(path) && !Files.isDirectory(path))
        .isPresent()) {
      throw new UserError(
          name
              + ": this is a pipe or a device, which cannot be read twice. Save its output to a"
              + " file.");
    }
    if (!location.isFolder()) {
      files.put(location, new Found(name, ""));
    } else if (!addFolder(name, location)) {
      throw new UserError(
          name
              + ": the folder is empty, or holds only what Headroom wrote. Give a job log, or a"
              + " folder that holds one.");
    }
  }

  /** Adds every file under a folder, and says whether there is any. */
  public boolean addFolder(String name, Location folder) throws IOException {
    return addUnder(name, folder, folder, new HashSet<>(), 0);
  }

  public List<Location> locations() {
    return List.copyOf(files.keySet());
  }

  /** Takes out the files at these addresses. */
  public Inputs without(Set<String> addresses) {
    files.keySet().removeIf(file -> addresses.contains(file.toString()));
    return this;
  }

  /** Reads each file once, to digest it and to find where it can be split. */
  public List<InputFile> survey(FileScanner scanner, long splitBytes) throws IOException {
    Iterator<FileSurvey> surveys =
        scanner
            .scan(List.copyOf(files.keySet()), file -> FileSurvey.of(file, splitBytes))
            .iterator();
    List<InputFile> surveyed = new ArrayList<>();
    files.forEach(
        (location, found) -> {
          FileSurvey survey = surveys.next();
          surveyed.add(
              new InputFile(
                  new Manifest.Input(
                      found.name(),
                      location.toString(),
                      found.folder().isEmpty(),
                      found.folder(),
                      survey.bytes(),
                      survey.sha256()),
                  location,
                  survey.lines(),
                  survey.splits()));
        });
    return surveyed;
  }

  /** Whether a name in a folder or an archive is a tool's own, such as .git or _SUCCESS. */
  static boolean isHidden(String name) {
    return (name.startsWith(".") && !name.equals("."))
        || name.equals("__MACOSX")
        || Stream.of("_SUCCESS", "_temporary", "_started_", "_committed_")
            .anyMatch(name::startsWith)
        || name.endsWith("_metadata");
  }

  /**
   * An output folder may lie among the logs, or hold some. Only the files that Headroom wrote are
   * left out.
   */
  private boolean addUnder(
      String name, Location folder, Location named, Set<String> ownFiles, int depth)
      throws IOException {
    if (depth > DEEPEST_FOLDER) {
      throw new UserError(
          name
              + ": folders are nested more than "
              + DEEPEST_FOLDER
              + " deep. Name the files themselves.");
    }
    OutputFolder.ownFiles(folder).forEach(own -> ownFiles.add(own.toString()));
    boolean any = false;
    for (Location child : folder.children()) {
      String childName = name + (name.endsWith("/") ? "" : "/") + child.name();
      if (isHidden(child.name()) || ownFiles.contains(child.toString())) {
        continue;
      }
      if (!child.isFolder()) {
        files.putIfAbsent(child, new Found(childName, named.toString()));
        any = true;
      } else {
        any |= addUnder(childName, child, named, ownFiles, depth + 1);
      }
    }
    return any;
  }
}

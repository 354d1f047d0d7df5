package dev.headroom.cli;

import dev.headroom.data.catalog.PublicTrace;
import dev.headroom.data.io.Location;
import dev.headroom.data.store.Manifest;
import dev.headroom.ingest.source.InputFile;
import dev.headroom.ingest.source.Inputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the files of a run: those that the user names, or those of the run that is continued. */
record InputResolver(Session session) {
  /**
   * Lists and digests the files.
   *
   * @return no files for the built-in sample; nothing at all if a recorded file is gone
   */
  Optional<List<InputFile>> resolve(List<String> named, List<Manifest.Input> recorded)
      throws IOException {
    long splitBytes = session.cluster().splitBytes();
    if (!named.isEmpty()) {
      Inputs inputs = new Inputs(splitBytes);
      for (String name : named) {
        Location location = Location.of(name);
        // A file of the user's wins over the catalogue.
        Optional<PublicTrace> listed =
            location.exists() ? Optional.empty() : PublicTrace.named(name);
        if (listed.isEmpty()) {
          inputs.add(name, location);
          continue;
        }
        for (Path file : session.cache().fetch(listed.get())) {
          inputs.add(name + "/" + file.getFileName(), Location.of(file));
        }
      }
      return Optional.of(inputs.files());
    }
    List<InputFile> files = new ArrayList<>();
    for (Manifest.Input input : recorded) {
      Location location = Location.of(input.location());
      if (!location.exists()) {
        return Optional.empty();
      }
      files.add(InputFile.survey(input.name(), location, input.named(), splitBytes));
    }
    return Optional.of(files);
  }
}

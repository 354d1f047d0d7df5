package dev.headroom.pipeline;

import dev.headroom.data.catalog.PublicTrace;
import dev.headroom.data.io.Location;
import dev.headroom.data.store.Manifest;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.InputFile;
import dev.headroom.ingest.source.Inputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * Finds the files of a run: those that the user names, or those of the run that is continued.
 *
 * @param siteFiles the addresses of the files that are no logs
 */
record InputResolver(Environment environment, Set<String> siteFiles) {
  /** Lists and digests files, folders and catalogue names. */
  List<InputFile> named(List<String> names) throws IOException {
    Inputs inputs = new Inputs();
    for (String name : names) {
      if (name.isEmpty()) {
        throw new UserError("An INPUT is empty. Name a file or a folder, or . for this one.");
      }
      Location location = Location.of(name);
      // A file of the user's wins over the catalogue.
      Optional<PublicTrace> listed = location.exists() ? Optional.empty() : PublicTrace.named(name);
      if (listed.isEmpty()) {
        inputs.add(name, location);
        continue;
      }
      for (Path file : environment.cache().get().fetch(listed.get())) {
        inputs.add(name + "/" + file.getFileName(), Location.of(file));
      }
    }
    if (!names.isEmpty() && inputs.without(siteFiles).locations().isEmpty()) {
      throw new UserError(
          Words.some(names, 3)
              + ": this tells of a cluster, and holds no log of its jobs. Add what sacct prints.");
    }
    return inputs.survey(environment.cluster(), environment.cluster().splitBytes());
  }

  /** Whether these names stand for the recorded files and folders, whatever those now hold. */
  static boolean namesSameLogs(List<String> names, List<Manifest.Input> recorded) {
    BiPredicate<String, Manifest.Input> standsFor =
        (name, input) ->
            !name.isEmpty()
                && (Location.of(name)
                        .toString()
                        .equals(input.named() ? input.location() : input.folder())
                    || (PublicTrace.named(name).isPresent()
                        && input.name().startsWith(name + "/")));
    return names.stream()
            .allMatch(name -> recorded.stream().anyMatch(input -> standsFor.test(name, input)))
        && recorded.stream()
            .allMatch(input -> names.stream().anyMatch(name -> standsFor.test(name, input)));
  }

  /** The recorded files, if all are still as they were read. */
  Optional<List<InputFile>> unchanged(List<Manifest.Input> recorded) throws IOException {
    for (Manifest.Input input : recorded) {
      if (!Location.of(input.location()).exists()) {
        return Optional.empty();
      }
    }
    return continued(recorded)
        .filter(files -> files.stream().map(InputFile::listed).toList().equals(recorded));
  }

  /**
   * The recorded files as they are now, with those that are new in their folders; empty if some are
   * gone.
   */
  Optional<List<InputFile>> continued(List<Manifest.Input> recorded) throws IOException {
    Inputs inputs = new Inputs();
    Set<String> listedFolders = new HashSet<>();
    for (Manifest.Input input : recorded) {
      if (input.named() && Location.of(input.location()).exists()) {
        inputs.add(input.name(), Location.of(input.location()));
      } else if (!input.named()
          && listedFolders.add(input.folder())
          && Location.of(input.folder()).isFolder()) {
        int below = input.location().length() - input.folder().length();
        inputs.addFolder(
            input.name().substring(0, Math.max(0, input.name().length() - below)),
            Location.of(input.folder()));
      }
    }
    List<InputFile> files =
        inputs.without(siteFiles).survey(environment.cluster(), environment.cluster().splitBytes());
    Map<String, String> now =
        files.stream()
            .collect(
                Collectors.toMap(file -> file.listed().location(), file -> file.listed().sha256()));
    Optional<Manifest.Input> gone =
        recorded.stream().filter(input -> !now.containsKey(input.location())).findFirst();
    if (gone.isEmpty()) {
      return Optional.of(files);
    }
    Map<String, String> then =
        recorded.stream()
            .collect(Collectors.toMap(Manifest.Input::location, Manifest.Input::sha256));
    for (InputFile file : files) {
      if (!file.listed().sha256().equals(then.get(file.listed().location()))) {
        throw new UserError(
            gone.get().name()
                + " is gone and "
                + file.listed().name()
                + " is new or has changed, so the stored tables are out of date and reading again"
                + " would lose jobs. Name the logs that you want as INPUT.");
      }
    }
    return Optional.empty();
  }
}

package dev.headroom.ingest.site;

import dev.headroom.data.io.Location;
import dev.headroom.data.io.Sha256;
import dev.headroom.data.io.StorageFault;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.slurm.SlurmConf;
import dev.headroom.ingest.source.Inputs;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.source.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The files among a command's inputs that tell of the cluster. The others are logs. */
public record SiteFiles(List<SiteFile> all) {
  public static final SiteFiles NONE = new SiteFiles(List.of());

  /**
   * Exports of several periods add up, and so do Kueue's objects. Of any other kind there is one
   * file.
   */
  private static final Set<SiteFile.Kind> MAY_REPEAT =
      EnumSet.of(
          SiteFile.Kind.COLLECTION,
          SiteFile.Kind.EVENTS,
          SiteFile.Kind.RESERVATIONS,
          SiteFile.Kind.QUEUES,
          SiteFile.Kind.INCLUDED);

  /** Looks at the start of each file that the inputs name, and of each in their folders. */
  public static SiteFiles among(List<String> inputs) throws IOException {
    Inputs listed = new Inputs();
    for (String input : inputs) {
      if (!input.isEmpty() && Location.of(input).isFolder()) {
        listed.addFolder(input, Location.of(input));
      } else if (!input.isEmpty() && Location.of(input).exists()) {
        listed.add(input, Location.of(input));
      }
    }
    List<SiteFile> found = new ArrayList<>();
    for (Location file : listed.locations()) {
      kindsOf(file).forEach(kind -> found.add(new SiteFile(kind, file.toString())));
    }
    for (String conf : new SiteFiles(found).of(SiteFile.Kind.SLURM_CONF)) {
      for (String included : SlurmConf.read(conf).includes()) {
        found.removeIf(file -> file.address().equals(included));
        found.add(new SiteFile(SiteFile.Kind.INCLUDED, included));
      }
    }
    return new SiteFiles(found);
  }

  public Set<String> addresses() {
    return all.stream().map(SiteFile::address).collect(Collectors.toCollection(TreeSet::new));
  }

  /** The files of one kind. */
  List<String> of(SiteFile.Kind kind) {
    return all.stream().filter(file -> file.kind() == kind).map(SiteFile::address).toList();
  }

  /**
   * The files of the first of these kinds that has any. Refuses two that may contradict each other.
   */
  List<SiteFile> first(SiteFile.Kind... kinds) throws IOException {
    for (SiteFile.Kind kind : kinds) {
      List<String> files = MAY_REPEAT.contains(kind) ? of(kind) : onlyOne(of(kind));
      if (!files.isEmpty()) {
        return files.stream().map(address -> new SiteFile(kind, address)).toList();
      }
    }
    return List.of();
  }

  /** Copies count once, and a slurm.conf wins over its backups. */
  private static List<String> onlyOne(List<String> files) throws IOException {
    List<String> inUse = files.stream().filter(file -> file.endsWith("/slurm.conf")).toList();
    Map<String, String> byContent = new LinkedHashMap<>();
    for (String file : inUse.isEmpty() ? files : inUse) {
      byContent.putIfAbsent(Sha256.of(Location.of(file)), file);
    }
    if (byContent.size() > 1) {
      throw new UserError(
          Words.some(byContent.values(), 4)
              + ": these tell of the same part of a site, and differ. Keep the one that goes with"
              + " the log, or give the files of one site as INPUT.");
    }
    return List.copyOf(byContent.values());
  }

  /** A file that cannot be opened is left to the reader of logs, which says why. */
  private static Set<SiteFile.Kind> kindsOf(Location file) {
    if (file.name().endsWith(".parquet")) {
      return Set.of();
    }
    try (Sources sources = new Sources(file.toString(), file, null, null)) {
      Source source = sources.next();
      return source == null || source.place().inArchive()
          ? Set.of()
          : SiteFile.Kind.of(source.head());
    } catch (IOException | UncheckedIOException | UserError | StorageFault e) {
      return Set.of();
    }
  }
}

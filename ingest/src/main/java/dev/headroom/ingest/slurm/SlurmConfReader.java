package dev.headroom.ingest.slurm;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.source.Lines;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.source.Sources;
import dev.headroom.ingest.text.Cells;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Follows a configuration's comments, continued lines and includes, as Slurm's parse_config.c does.
 */
final class SlurmConfReader {
  private static final int MOST_LINES = 1_000_000;
  private static final int MOST_FILES = 1_000;
  private static final int DEEPEST_INCLUDE = 10;

  private static final Pattern COMMENT = Pattern.compile("(?<!\\\\)#.*");
  private static final Pattern INCLUDE = Pattern.compile("(?i)include\\h+\"?([^\"=]+)\"?");

  /** A node that scontrol has printed on one line. No configuration has these keys. */
  private static final Pattern PRINTED_NODE =
      Pattern.compile("NodeName=[^#]*? (CPUAlloc|CPUTot|OS)=");

  /** There, these keys come after all that is read, and hold whatever an operator wrote. */
  private static final Pattern FREE_TEXT = Pattern.compile(" (Reason|Comment|Extra)=.*");

  /** The first keys of the further lines of a node or partition, as far as they are read. */
  private static final Pattern FURTHER_LINE =
      Pattern.compile(
          "CPUAlloc|AvailableFeatures|Gres|RealMemory|MemSpecLimit|State|Partitions|AllocNodes|Nodes|PriorityJobFactor|OverTimeLimit|TRES");

  /** Slurm looks for every included file from here, whichever file includes it. */
  private final Location folder;

  private final SlurmConf conf =
      new SlurmConf(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  private final Deque<String> openFiles = new ArrayDeque<>();
  private String cluster = "";
  private int lastEntity = -1;
  private int filesRead;
  private int linesRead;

  private SlurmConfReader(Location folder) {
    this.folder = folder;
  }

  static SlurmConf read(String name, Location file) throws IOException {
    SlurmConfReader reader = new SlurmConfReader(file.parent());
    reader.addFile(name, file);
    return reader.conf;
  }

  private void addFile(String name, Location file) throws IOException {
    openFiles.push(file.toString());
    try (Sources sources = new Sources(name, file, null, null)) {
      Source source = sources.next();
      if (source != null) {
        addLines(name, source.lines());
      }
    }
    openFiles.pop();
  }

  private void addLines(String name, Lines text) throws IOException {
    StringBuilder joined = new StringBuilder();
    for (String part = text.next(); part != null; part = text.next()) {
      if (++linesRead > MOST_LINES) {
        throw new UserError(
            name
                + ": it has more than the limit of "
                + Words.count(MOST_LINES)
                + " lines. Check that it is Slurm's configuration.");
      }
      boolean isPrinted = PRINTED_NODE.matcher(part).find() && !part.strip().startsWith("#");
      String bare =
          (isPrinted ? FREE_TEXT : COMMENT).matcher(part).replaceFirst("").stripTrailing();
      if (joined.length() > Limits.LINE_BYTES) {
        throw Lines.tooLong(name, text.number());
      }
      if (bare.endsWith("\\")) {
        joined.append(bare, 0, bare.length() - 1);
      } else {
        addLine(name, text.number(), joined.append(bare).toString(), isPrinted);
        joined.setLength(0);
      }
    }
    addLine(name, text.number(), joined.toString(), false);
  }

  private void addLine(String name, long number, String text, boolean isPrinted)
      throws IOException {
    Matcher include = INCLUDE.matcher(Cells.strip(text));
    if (include.matches()) {
      include(name, number, include.group(1).strip().replace("%c", cluster));
      return;
    }
    KeyValues.parse(text)
        // The name of a node's operating system has spaces, and is printed without quotes.
        .map(pairs -> isPrinted ? new KeyValues(pairs.firstKey(), pairs.values(), "") : pairs)
        .ifPresent(pairs -> add(new SlurmConf.Line(name, number, pairs)));
  }

  private void add(SlurmConf.Line line) {
    KeyValues pairs = line.pairs();
    if (lastEntity >= 0 && FURTHER_LINE.matcher(pairs.firstKey()).matches()) {
      SlurmConf.Line first = conf.lines().get(lastEntity);
      conf.lines()
          .set(
              lastEntity,
              new SlurmConf.Line(first.file(), first.number(), first.pairs().over(pairs)));
      return;
    }
    if (pairs.beginsWith(SlurmConf.NODE) || pairs.beginsWith(SlurmConf.PARTITION)) {
      lastEntity = conf.lines().size();
    } else if (pairs.has("ClusterName")) {
      cluster = pairs.get("ClusterName").toLowerCase(Locale.ROOT);
    }
    conf.lines().add(line);
  }

  private void include(String name, long number, String path) throws IOException {
    List<Location> found = new ArrayList<>();
    for (Location place : places(path)) {
      if (place.exists() && !place.isFolder()) {
        found.add(place);
      }
    }
    Optional<Location> file =
        found.stream().filter(place -> !openFiles.contains(place.toString())).findFirst();
    if (found.isEmpty() || (file.isEmpty() && isElsewhere(path, found))) {
      conf.missingIncludes().add(path);
    } else if (file.isEmpty()) {
      throw UserError.at(
          name,
          number,
          "it includes "
              + path
              + ", which is being read already: the includes loop. Take the line out.");
    } else if (openFiles.size() > DEEPEST_INCLUDE || ++filesRead > MOST_FILES) {
      throw UserError.at(
          name,
          number,
          "the includes go past the limit of "
              + DEEPEST_INCLUDE
              + " deep or "
              + Words.count(MOST_FILES, "file")
              + ". Check that they do not loop.");
    } else {
      conf.includes().add(file.get().toString());
      addFile(file.get().toString(), file.get());
    }
  }

  /** Whether the files that were found only share their name with the one that is meant. */
  private static boolean isElsewhere(String path, List<Location> found) {
    return path.startsWith("/")
        && found.stream().noneMatch(place -> place.toString().equals(Location.of(path).toString()));
  }

  /**
   * For /etc/slurm/conf.d/a.conf, conf.d/a.conf and a.conf beside the configuration go first: the
   * files were most likely copied from the cluster together.
   */
  private List<Location> places(String path) {
    if (!path.startsWith("/")) {
      return List.of(folder.resolve(path));
    }
    List<Location> places = new ArrayList<>();
    for (int slash = 0;
        slash >= 0 && slash < path.length() - 1;
        slash = path.indexOf('/', slash + 1)) {
      places.add(folder.resolve(path.substring(slash + 1)));
    }
    places.add(Location.of(path));
    return places;
  }
}

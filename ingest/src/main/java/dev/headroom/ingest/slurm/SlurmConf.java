package dev.headroom.ingest.slurm;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Lines;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.source.Sources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The lines of a slurm.conf, or of what {@code scontrol show config} prints.
 *
 * @param missingIncludes the files that it includes and that are not at hand
 */
public record SlurmConf(List<Line> lines, List<String> missingIncludes) {
  private static final int MOST_LINES = 1_000_000;
  private static final int DEEPEST_INCLUDE = 10;

  private static final Pattern COMMENT = Pattern.compile("(?<!\\\\)#.*");
  private static final Pattern INCLUDE = Pattern.compile("(?i)include\\s+\"?([^\"=]+)\"?");

  private static final Pattern PAIR =
      Pattern.compile("(?<!\\S)(\\w++)\\s*+=\\s*+(?:\"([^\"]*+)\"|(\\S*+))");

  /**
   * One line's pairs of key and value, in its order.
   *
   * @param values by key, in any case
   */
  public record Line(String file, long number, String firstKey, SortedMap<String, String> values) {}

  public static SlurmConf read(String name) throws IOException {
    Location file = Location.of(name);
    if (!file.exists() || file.isFolder()) {
      throw new UserError(
          name + ": no such file. Give a slurm.conf, or what 'scontrol show config' prints.");
    }
    SlurmConf conf = new SlurmConf(new ArrayList<>(), new ArrayList<>());
    conf.addFile(name, file, 0);
    return conf;
  }

  /**
   * The last line that sets a key for the whole cluster. As in Slurm, it overrules the earlier
   * ones.
   */
  Optional<Line> setting(String key) {
    return lines.stream()
        .filter(
            line ->
                !line.firstKey().matches("(?i)PartitionName|NodeName")
                    && line.values().containsKey(key))
        .reduce((earlier, later) -> later);
  }

  /** Empty if it is not set, which scontrol prints as (null). */
  String value(String key) {
    return setting(key)
        .map(line -> line.values().get(key))
        .filter(value -> !value.equals("(null)"))
        .orElse("");
  }

  List<Line> partitions() {
    return lines.stream()
        .filter(line -> line.firstKey().equalsIgnoreCase("PartitionName"))
        .toList();
  }

  private void addFile(String name, Location file, int depth) throws IOException {
    try (Sources sources = new Sources(name, file, null, null)) {
      Source source = sources.next();
      if (source == null) {
        return;
      }
      Lines text = source.lines();
      StringBuilder joined = new StringBuilder();
      for (String part = text.next(); part != null; part = text.next()) {
        if (text.number() > MOST_LINES || lines.size() > MOST_LINES) {
          throw new UserError(
              name
                  + ": it has more than the limit of "
                  + Words.count(MOST_LINES)
                  + " lines. Check that it is Slurm's configuration.");
        }
        String bare = COMMENT.matcher(part).replaceFirst("").stripTrailing();
        if (bare.endsWith("\\")) {
          joined.append(bare, 0, bare.length() - 1);
        } else {
          addLine(name, file, text.number(), joined.append(bare).toString().strip(), depth);
          joined.setLength(0);
        }
      }
      addLine(name, file, text.number(), joined.toString().strip(), depth);
    }
  }

  private void addLine(String name, Location file, long number, String text, int depth)
      throws IOException {
    Matcher include = INCLUDE.matcher(text);
    if (include.matches()) {
      if (depth == DEEPEST_INCLUDE) {
        throw UserError.at(
            name,
            number,
            "files include each other more than "
                + DEEPEST_INCLUDE
                + " deep, which is the limit. Give what 'scontrol show config' prints.");
      }
      include(include.group(1).strip(), file.parent(), depth);
      return;
    }
    List<MatchResult> pairs = PAIR.matcher(text).results().toList();
    if (!pairs.isEmpty() && pairs.get(0).start() == 0) {
      SortedMap<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      pairs.forEach(
          pair ->
              values.put(pair.group(1), Objects.requireNonNullElse(pair.group(2), pair.group(3))));
      lines.add(new Line(name, number, pairs.get(0).group(1), values));
    }
  }

  /**
   * A copy beside the file goes first: the files were most likely copied from the cluster together.
   */
  private void include(String path, Location folder, int depth) throws IOException {
    List<Location> places =
        path.startsWith("/")
            ? List.of(folder.resolve(path.substring(path.lastIndexOf('/') + 1)), Location.of(path))
            : List.of(folder.resolve(path));
    for (Location place : places) {
      if (place.exists() && !place.isFolder()) {
        addFile(place.toString(), place, depth + 1);
        return;
      }
    }
    missingIncludes.add(path);
  }
}

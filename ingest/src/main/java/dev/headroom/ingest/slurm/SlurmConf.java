package dev.headroom.ingest.slurm;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Head;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lines of a slurm.conf with all that it includes, or of what {@code scontrol show} prints.
 *
 * @param includes the addresses of the files that it includes
 * @param missingIncludes the files that it includes and that are not at hand
 */
public record SlurmConf(List<Line> lines, List<String> includes, List<String> missingIncludes) {
  public static final SlurmConf EMPTY = new SlurmConf(List.of(), List.of(), List.of());
  public static final String NODE = "NodeName";
  public static final String PARTITION = "PartitionName";

  /** The pairs of one line, or of the several lines that scontrol gives a node or a partition. */
  public record Line(String file, long number, KeyValues pairs) {
    /** Empty if it is not set. */
    public String get(String key) {
      return pairs.get(key);
    }

    /**
     * A whole number as Slurm reads it, in which a final k stands for 1,024; 0 if it is not set.
     */
    public long wholeNumber(String key) {
      Matcher number = NUMBER.matcher(get(key));
      if (number.matches()) {
        return Long.decode(number.group(1)) * (number.group(2).isEmpty() ? 1 : 1_024);
      }
      if (!get(key).isEmpty()) {
        throw invalid(key, "a whole number");
      }
      return 0;
    }

    public UserError invalid(String key, String rule) {
      return error(key + " is " + Words.quote(get(key)) + ", and must be " + rule + ".");
    }

    public UserError error(String message) {
      return file.isEmpty() ? new UserError(message) : UserError.at(file, number, message);
    }
  }

  /** As in C, a leading 0 makes it octal, and 0x hexadecimal. */
  private static final Pattern NUMBER =
      Pattern.compile("(?i)(0x[\\da-f]{1,8}|0[0-7]{0,11}|[1-9]\\d{0,9})(k?)");

  private static final Pattern ENTITY =
      Pattern.compile(
          "(?im)^\\h*(NodeName|PartitionName|ClusterName|SlurmctldHost)\\h*=|^include\\h");

  /** Whether a file names nodes or partitions in Slurm's way, or a cluster that has them. */
  public static boolean isIn(Head head) {
    return ENTITY.matcher(head.text()).find();
  }

  /** Settings of the whole cluster that are in no file. */
  public static SlurmConf of(Map<String, String> settings) {
    SortedMap<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.putAll(settings);
    return new SlurmConf(
        List.of(new Line("", 0, new KeyValues("", values, ""))), List.of(), List.of());
  }

  public static SlurmConf read(String name) throws IOException {
    Location file = Location.of(name);
    if (!file.exists() || file.isFolder()) {
      throw new UserError(
          name + ": no such file. Give a slurm.conf, or what 'scontrol show config' prints.");
    }
    return SlurmConfReader.read(name, file);
  }

  /**
   * The last line that sets a key for the whole cluster. As in Slurm, it overrules the earlier
   * ones.
   */
  public Optional<Line> setting(String key) {
    return lines.stream()
        .filter(line -> line.pairs().has(key))
        .filter(line -> !line.pairs().beginsWith(NODE) && !line.pairs().beginsWith(PARTITION))
        .reduce((earlier, later) -> later);
  }

  /** Whether it has all of a cluster's settings, so that one that is absent has its default. */
  boolean isWhole() {
    return missingIncludes.isEmpty()
        && Stream.of("ClusterName", "SlurmctldHost", "ControlMachine")
            .anyMatch(key -> setting(key).isPresent());
  }

  /** Whether it is known that Slurm checks no limit of a QOS or an association. */
  public boolean ignoresLimits() {
    String enforced = value("AccountingStorageEnforce");
    return (isWhole() || !enforced.isEmpty()) && !enforced.matches("(?i).*(limits|safe|all).*|2");
  }

  /** Empty if it is not set. */
  String value(String key) {
    return setting(key).map(line -> line.get(key)).orElse("");
  }

  /**
   * The lines that begin with a key, such as those of the nodes. Each is completed from the lines
   * before it that have the name DEFAULT.
   */
  public List<Line> entities(String key) {
    List<Line> entities = new ArrayList<>();
    KeyValues defaults = null;
    for (Line line : lines) {
      if (line.pairs().beginsWith(key)) {
        if (!line.pairs().stray().isEmpty()) {
          throw line.error(
              Words.quote(line.pairs().stray())
                  + " is no key=value. As in Slurm, a value that holds a space needs plain double"
                  + " quotes.");
        }
        if (line.get(key).contains("=")) {
          throw line.invalid(key, "a name, with no quotes around the settings that follow it");
        }
        KeyValues pairs = defaults == null ? line.pairs() : line.pairs().over(defaults);
        if (line.get(key).equalsIgnoreCase("DEFAULT")) {
          defaults = pairs;
        } else {
          entities.add(new Line(line.file(), line.number(), pairs));
        }
      }
    }
    return entities;
  }
}

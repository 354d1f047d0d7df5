package dev.headroom.ingest.slurm;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.text.AmbiguousValue;
import dev.headroom.ingest.text.Cells;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands Slurm's lists of nodes, such as {@code gpu[01-03,07],login1}. */
public final class Hostlist {
  private static final int MOST_BRACKETS = 8;
  private static final int LONGEST_NAME = 255;

  private static final Pattern HOST =
      Pattern.compile("[^\\[\\],]*+(?:\\[[\\d, -]++][^\\[\\],]*+){0," + MOST_BRACKETS + "}");
  private static final Pattern RANGE = Pattern.compile(" *(\\d{1,18})(?: *- *(\\d{1,18}))? *");
  private static final Pattern COUNTED = Pattern.compile("(.+):(\\d{1,9})");

  private static final String OVER_LIMIT =
      "lists more than the limit of " + Words.count(Limits.NODES, "node");

  private Hostlist() {}

  /**
   * The names in a list, in its order.
   *
   * @throws UserError if it is no such list, or has more nodes than the limit
   */
  public static List<String> expand(String list) {
    try {
      return parse(list)
          .orElseThrow(
              () ->
                  new UserError(
                      Words.quote(list)
                          + " is cut short, or is no list of nodes such as gpu[01-08],big1"));
    } catch (AmbiguousValue e) {
      throw new UserError(Words.quote(list) + " " + OVER_LIMIT);
    }
  }

  /**
   * The nodes that a log gives a job. There are none if the list is missing or was cut short, since
   * the job counts without them.
   *
   * @throws AmbiguousValue if it has more nodes than the limit
   */
  public static List<String> ofJob(String list) {
    return Cells.isMissing(list)
            || list.contains(" ")
            || list.endsWith("+")
            || list.equals("(null)")
        ? List.of()
        : parse(list).orElse(List.of());
  }

  /**
   * What an allocation held of each of its nodes, in thousandths of a GPU. The list is Slurm's,
   * which does not say, and is then divided evenly; or it has each node's GPUs, as in {@code
   * m1:8,m2:4}.
   */
  public static Map<String, Long> shares(String list, long milliGpus) {
    Map<String, Long> shares = new LinkedHashMap<>();
    if (list.contains(":")) {
      for (String part : list.split(",", -1)) {
        Matcher counted = COUNTED.matcher(part);
        if (!counted.matches()) {
          return new LinkedHashMap<>();
        }
        shares.merge(counted.group(1), 1_000 * Long.parseLong(counted.group(2)), Long::sum);
      }
      return shares;
    }
    List<String> nodes = ofJob(list);
    long unit = milliGpus % 1_000 == 0 ? 1_000 : 1;
    for (int index = 0; index < nodes.size(); index++) {
      shares.merge(
          nodes.get(index),
          unit * ((milliGpus / unit + nodes.size() - 1 - index) / nodes.size()),
          Long::sum);
    }
    return shares;
  }

  private static Optional<List<String>> parse(String list) {
    List<String> nodes = new ArrayList<>();
    Matcher host = HOST.matcher(list);
    for (int from = 0; from < list.length(); from = host.end() + 1) {
      boolean isWhole =
          host.region(from, list.length()).lookingAt()
              && (host.end() == list.length() || list.charAt(host.end()) == ',');
      if (!isWhole || !addHosts("", Cells.strip(host.group()), nodes)) {
        return Optional.empty();
      }
      if (nodes.size() > Limits.NODES) {
        throw new AmbiguousValue(list, OVER_LIMIT + ". Mend the line.");
      }
    }
    return Optional.of(nodes);
  }

  /** Stops just past the limit. False if a range is not sound. */
  private static boolean addHosts(String start, String rest, List<String> nodes) {
    int open = rest.indexOf('[');
    if (open < 0) {
      if (!start.isEmpty() || !rest.isEmpty()) {
        nodes.add(start + rest);
      }
      return start.length() + rest.length() <= LONGEST_NAME;
    }
    int close = rest.indexOf(']');
    for (String part : rest.substring(open + 1, close).split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (!range.matches()) {
        return false;
      }
      long first = Long.parseLong(range.group(1));
      long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
      if (last < first) {
        return false;
      }
      for (long number = first; number <= last && nodes.size() <= Limits.NODES; number++) {
        String digits = String.valueOf(number);
        String zeros = "0".repeat(Math.max(0, range.group(1).length() - digits.length()));
        if (!addHosts(
            start + rest.substring(0, open) + zeros + digits, rest.substring(close + 1), nodes)) {
          return false;
        }
      }
    }
    return true;
  }
}

package dev.headroom.ingest.text;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands Slurm's lists of nodes, such as {@code gpu[01-03,07],login1}. */
public final class Hostlist {
  /** A list longer than any cluster is not worth following. */
  private static final int MOST_NODES = 20_000;

  private static final int MOST_BRACKETS = 8;
  private static final Pattern HOST =
      Pattern.compile("[\\w.-]*+(?:\\[[\\d,-]++][\\w.-]*+){0," + MOST_BRACKETS + "}");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

  private static final Pattern COUNTED = Pattern.compile("(.+):(\\d{1,9})");

  private Hostlist() {}

  /** None if the list is missing, or was cut short. */
  public static List<String> expand(String list) {
    List<String> nodes = new ArrayList<>();
    if (Cells.isMissing(list) || list.contains(" ") || list.endsWith("+")) {
      return nodes;
    }
    for (Matcher host = HOST.matcher(list); host.find(); ) {
      if (!host.group().isEmpty()) {
        expandHost(host.group(), nodes);
      }
    }
    return nodes;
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
    List<String> nodes = expand(list);
    long unit = milliGpus % 1_000 == 0 ? 1_000 : 1;
    for (int index = 0; index < nodes.size(); index++) {
      shares.merge(
          nodes.get(index),
          unit * ((milliGpus / unit + nodes.size() - 1 - index) / nodes.size()),
          Long::sum);
    }
    return shares;
  }

  private static void expandHost(String host, List<String> nodes) {
    int open = host.indexOf('[');
    if (open < 0) {
      nodes.add(host);
      return;
    }
    int close = host.indexOf(']');
    for (Matcher range = RANGE.matcher(host).region(open, close); range.find(); ) {
      int width = range.group(1).length();
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      for (int number = first; number <= last && nodes.size() < MOST_NODES; number++) {
        String digits = String.valueOf(number);
        int before = nodes.size();
        expandHost(
            host.substring(0, open)
                + "0".repeat(Math.max(0, width - digits.length()))
                + digits
                + host.substring(close + 1),
            nodes);
        if (nodes.size() == before) {
          return;
        }
      }
    }
  }
}

package dev.headroom.ingest.format.sacct;

import dev.headroom.ingest.text.Cells;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where sacct's columns stand in one export. */
final class SacctColumns {
  /** Columns in which users write what they like, the separator and line breaks included. */
  private static final Set<String> FREE_TEXT =
      Set.of(
          "jobname",
          "comment",
          "admincomment",
          "systemcomment",
          "workdir",
          "submitline",
          "constraints",
          "extra");

  /** Lists whose items cannot be told from the cells beside them. */
  private static final Set<String> LISTS =
      Set.of("partition", "nodelist", "flags", "allocgres", "reqgres", "licenses");

  private static final Set<String> READ =
      Set.of(
          "cluster",
          "jobid",
          "jobidraw",
          "partition",
          "account",
          "qos",
          "user",
          "submit",
          "eligible",
          "start",
          "end",
          "elapsed",
          "elapsedraw",
          "suspended",
          "timelimit",
          "timelimitraw",
          "state",
          "ncpus",
          "alloccpus",
          "reqtres",
          "reqgres",
          "alloctres",
          "allocgres",
          "nodelist",
          "nnodes",
          "allocnodes");

  private static final Map<String, String> SYNONYMS =
      Map.of(
          "jobidraw",
          "jobid",
          "alloccpus",
          "ncpus",
          "allocnodes",
          "nnodes",
          "allocgres",
          "alloctres",
          "reqgres",
          "reqtres");

  private final Map<String, Integer> columns = new HashMap<>();
  private final List<String> unread = new ArrayList<>();
  private final int[] freeText;
  private final int[] mayHoldCommas;
  private final int width;

  SacctColumns(List<String> names) {
    List<String> keys =
        names.stream().map(name -> Cells.key(name.replaceFirst("%.*", ""))).toList();
    // --parsable ends every line with the separator, and so with an empty cell.
    width = keys.get(keys.size() - 1).isEmpty() ? keys.size() - 1 : keys.size();
    for (int column = 0; column < width; column++) {
      columns.putIfAbsent(keys.get(column), column);
      if (!READ.contains(keys.get(column)) && !names.get(column).isEmpty()) {
        unread.add(names.get(column));
      }
    }
    SYNONYMS.forEach(
        (synonym, name) ->
            Optional.ofNullable(columns.get(synonym))
                .ifPresent(column -> columns.putIfAbsent(name, column)));
    freeText =
        IntStream.range(0, width).filter(column -> FREE_TEXT.contains(keys.get(column))).toArray();
    mayHoldCommas =
        IntStream.range(0, width)
            .filter(
                column -> FREE_TEXT.contains(keys.get(column)) || LISTS.contains(keys.get(column)))
            .toArray();
  }

  /** Matches the name of any column that Headroom knows, the longest first. */
  static Pattern knownName() {
    return Pattern.compile(
        Stream.concat(READ.stream(), FREE_TEXT.stream())
            .sorted(Comparator.comparing(String::length).reversed())
            .collect(Collectors.joining("|")),
        Pattern.CASE_INSENSITIVE);
  }

  int width() {
    return width;
  }

  boolean has(String name) {
    return columns.containsKey(name);
  }

  /** The index of a column, or -1. */
  int of(String name) {
    return columns.getOrDefault(name, -1);
  }

  int[] freeText() {
    return freeText;
  }

  int[] mayHoldCommas() {
    return mayHoldCommas;
  }

  List<String> unread() {
    return unread;
  }
}

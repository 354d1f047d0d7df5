package dev.headroom.ingest.sacctmgr;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Head;
import dev.headroom.ingest.source.Source;
import dev.headroom.ingest.source.Sources;
import dev.headroom.ingest.text.AmbiguousValue;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Dialect;
import dev.headroom.ingest.text.Header;
import dev.headroom.ingest.text.Rows;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One of sacctmgr's listings, told by its header. */
public enum Listing {
  QOS("qos"),
  ASSOCIATIONS("assoc"),
  EVENTS("event"),
  RESERVATIONS("reservation");

  private static final int MOST_TITLE_LINES = 5;

  private static final Pattern SETTING =
      Pattern.compile(
          "(grp|max)(tres|jobs|wall|submit).*|preempt|usagefactor|gracetime|share|parname|parentname");
  private static final Pattern OF_JOBS =
      Pattern.compile(
          "job(id|name).*|.*(start|submit|end)(time)?(?<!(grp|max)submit)|rawshares|normshares|effectvusage");
  private static final Pattern OF_EVENTS =
      Pattern.compile(
          "|cluster|nodename|node|timestart|timeend|state|stateraw|reason|user|tres|duration|event|eventraw|clusternodes");
  private static final Pattern OF_RESERVATIONS =
      Pattern.compile(
          "|cluster|name|tres|timestart|timeend|unusedwall|unused|flags|nodename|nodes|associations|id");

  /** A row, whose cells are found by any of the names that a column has had. */
  record Row(List<String> keys, String[] cells) {
    /** Empty if the listing has no such column. */
    String get(String... names) {
      return Cells.at(cells, Arrays.stream(names).mapToInt(keys::indexOf).max().orElseThrow());
    }

    boolean has(String name) {
      return keys.contains(name);
    }

    List<String> list(String name) {
      return get(name).isEmpty() ? List.of() : List.of(get(name).split("\\s*,\\s*"));
    }
  }

  private final String entity;

  Listing(String entity) {
    this.entity = entity;
  }

  /** Whether a file is this listing, even in the fixed columns that cannot be read. */
  public boolean isIn(Head head) {
    return head.lines().stream()
        .limit(MOST_TITLE_LINES)
        .anyMatch(
            line ->
                isHeader(
                    List.of(line.strip().split(line.matches(".*[|,;\t].*") ? "[|,;\t]" : " +"))));
  }

  /** Takes a cell, with the QOS or the association that it is of. */
  @FunctionalInterface
  public interface CellReader {
    void accept(String owner, String column, String cell);
  }

  public void forEachCell(String file, CellReader reader) throws IOException {
    read(
        file,
        row ->
            row.keys.forEach(
                key ->
                    reader.accept(
                        (row.get("name", "account") + " " + row.get("user")).strip(),
                        key,
                        row.get(key))));
  }

  /** Hands on every row. A fault gets its file and line. */
  void read(String name, Consumer<Row> reader) throws IOException {
    try (Sources sources = new Sources(name, Location.of(name), null, null)) {
      Source source = requireNonNull(sources.next());
      Header header =
          Header.find(
                  source.head(),
                  Stream.concat(Stream.of(new Dialect('|', true)), Dialect.candidates().stream())
                      .toList(),
                  this::isHeader)
              .orElseThrow(() -> fault(name, 1, "columns of fixed width cut their values short"));
      Rows rows =
          new Header(unquotedIfBars(header, source.head()), header.line(), header.names())
              .rows(source);
      List<String> keys = header.keys();
      for (String[] cells = rows.next(); cells != null; cells = rows.next()) {
        try {
          if (!List.of(cells).equals(header.names())) {
            requireWhole(cells, keys);
            reader.accept(new Row(keys, cells));
          }
        } catch (UserError | BadValue | AmbiguousValue e) {
          throw fault(name, rows.line(), String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        }
      }
    }
  }

  /** sacctmgr quotes nothing, and the reason of an event may hold a quote. */
  private static Dialect unquotedIfBars(Header header, Head head) {
    boolean isAsPrinted =
        header.dialect().separator().equals("|")
            && header.keys().contains("reason")
            && !head.text().contains("|\"Reason\"");
    return isAsPrinted ? new Dialect("|") : header.dialect();
  }

  /** The reason of an event may hold the separator, and comes after all that is read. */
  private static void requireWhole(String[] cells, List<String> keys) {
    boolean hasFreeText =
        keys.indexOf("reason") > Math.max(keys.indexOf("state"), keys.indexOf("timeend"));
    if (cells.length < keys.size() || (cells.length > keys.size() && !hasFreeText)) {
      throw new UserError(
          "it has " + Words.count(cells.length, "cell") + " where " + keys.size() + " belong");
    }
  }

  private UserError fault(String file, long line, String cause) {
    return UserError.at(
        file, line, cause + ". Print the file again, with 'sacctmgr -P show " + entity + "'.");
  }

  private boolean isHeader(List<String> names) {
    List<String> keys = Header.keys(names);
    boolean hasSettings =
        keys.stream().anyMatch(SETTING.asMatchPredicate())
            && keys.stream().noneMatch(OF_JOBS.asMatchPredicate());
    boolean hasTimes = keys.contains("timestart") && keys.contains("timeend");
    return switch (this) {
      case QOS -> hasSettings && keys.contains("name") && !keys.contains("account");
      case ASSOCIATIONS -> hasSettings && keys.contains("account") && keys.contains("user");
      case EVENTS ->
          hasTimes
              && (keys.contains("nodename") || keys.contains("node"))
              && keys.stream().allMatch(OF_EVENTS.asMatchPredicate());
      case RESERVATIONS ->
          hasTimes
              && keys.contains("name")
              && keys.stream().allMatch(OF_RESERVATIONS.asMatchPredicate());
    };
  }
}

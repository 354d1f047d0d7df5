package dev.headroom.ingest.format.table;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Header;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Which column of a table holds which field. */
final class Layout {
  private final List<String> names;
  private final Map<Field, Integer> columns = new EnumMap<>(Field.class);
  private final List<String> problems = new ArrayList<>();

  /** Finds the fields by name; {@code mapped} holds the names that the user gave. */
  Layout(List<String> names, Map<String, String> mapped) {
    this.names = names;
    List<String> keys = Header.keys(names);
    mapped.forEach(
        (field, name) -> {
          int column = names.contains(name) ? names.indexOf(name) : keys.indexOf(Cells.key(name));
          columns.put(Field.named(field), column);
          if (column < 0) {
            problems.add(
                "there is no column " + Words.quote(name) + ", which --column names for " + field);
          }
        });
    Set<Integer> taken = Set.copyOf(columns.values());
    for (Field field : Field.values()) {
      if (!columns.containsKey(field)) {
        int column =
            field.keys().stream()
                .mapToInt(keys::indexOf)
                .filter(index -> index >= 0 && !taken.contains(index))
                .findFirst()
                .orElse(-1);
        columns.put(field, column);
        if (column >= 0 && keys.lastIndexOf(keys.get(column)) != column) {
          problems.add("two columns are named " + Words.quote(names.get(column)) + "; rename one");
        }
      }
    }
    require(Field.GPUS, Field.GPUS);
    require(Field.START_TIME, Field.SUBMIT_TIME);
    require(Field.END_TIME, Field.DURATION);
  }

  List<String> names() {
    return names;
  }

  /** The index of a field's column, or -1. */
  int column(Field field) {
    return requireNonNull(columns.get(field));
  }

  boolean has(Field field) {
    return column(field) >= 0;
  }

  int[] columns(Field... fields) {
    return Arrays.stream(fields).mapToInt(this::column).toArray();
  }

  long fieldsFound() {
    return Arrays.stream(Field.values()).filter(this::has).count();
  }

  boolean isUsable() {
    return problems.isEmpty();
  }

  void requireUsable(String file, long line) {
    if (!isUsable()) {
      Field example =
          Stream.of(Field.GPUS, Field.START_TIME, Field.END_TIME)
              .filter(field -> !has(field))
              .findFirst()
              .orElse(Field.GPUS);
      throw UserError.at(
          file,
          line,
          String.join("; ", problems)
              + ". The columns are: "
              + Words.some(names.stream().map(Words::quote).toList(), 40)
              + ". Map one with --column, as in --column "
              + example
              + "=NAME.");
    }
  }

  private void require(Field field, Field alternative) {
    if (!has(field) && !has(alternative)) {
      problems.add("no column gives " + field + (field == alternative ? "" : " or " + alternative));
    }
  }
}

package dev.headroom.ingest.format.table;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.record.TableOptions;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.FirstRows;
import dev.headroom.ingest.text.Header;
import dev.headroom.ingest.text.NumberUnit;
import dev.headroom.ingest.text.Numbers;
import dev.headroom.ingest.text.Spans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which column of a table holds which field. The folders of a table in parts count as its last
 * columns.
 */
final class Layout {
  private static final int ABSENT = -1;

  private final int width;
  private final List<String> names;
  private final List<String> keys;
  private final List<String> folderValues = new ArrayList<>();
  private final TableOptions options;
  private final Map<Field, Integer> columns = new EnumMap<>(Field.class);
  private final Map<Field, Product> products = new EnumMap<>(Field.class);
  private final Set<Field> mapped = EnumSet.noneOf(Field.class);
  private final List<String> problems = new ArrayList<>();

  /** Finds the fields by name, and as the user has mapped them. */
  Layout(List<String> header, Map<String, String> folders, TableOptions options) {
    this.options = options;
    width = header.size();
    names = new ArrayList<>(header);
    folders.forEach(
        (name, value) -> {
          if (!Header.keys(header).contains(Cells.key(name))) {
            names.add(name);
            folderValues.add(value);
          }
        });
    keys = Header.keys(names);
    options.columns().forEach((field, name) -> map(Field.named(field), name));
    Set<Integer> taken = measuredColumns();
    for (Field field : Field.values()) {
      if (!mapped.contains(field)) {
        find(field, field.isLabel() ? Set.of() : taken);
      }
    }
    takeWallTimeAsDuration();
    if (!has(Field.SUBMIT_TIME) && has(Field.START_TIME) && !mapped.contains(Field.ELIGIBLE_TIME)) {
      columns.put(Field.SUBMIT_TIME, column(Field.ELIGIBLE_TIME));
    }
    require(Field.GPUS, Field.GPUS);
    require(Field.START_TIME, Field.SUBMIT_TIME);
    require(Field.END_TIME, Field.DURATION);
    options.units().keySet().forEach(this::checkUnit);
  }

  /** The names in the file's own header. */
  List<String> header() {
    return names.subList(0, width);
  }

  List<String> names() {
    return names;
  }

  /** The index of a field's column, or -1. Of a product, that of its first factor. */
  int column(Field field) {
    return columns.getOrDefault(field, ABSENT);
  }

  /** The column with this name or, failing that, with this name spelled otherwise; or -1. */
  int column(String name) {
    return names.contains(name) ? names.indexOf(name) : keys.indexOf(Cells.key(name));
  }

  boolean has(Field field) {
    return column(field) >= 0 || products.containsKey(field);
  }

  @Nullable Product product(Field field) {
    return products.get(field);
  }

  /** All columns that these fields are read from. */
  int[] columns(Field... fields) {
    return Arrays.stream(fields)
        .flatMapToInt(
            field ->
                products.containsKey(field)
                    ? Arrays.stream(products.get(field).columns())
                    : IntStream.of(column(field)))
        .filter(column -> column >= 0)
        .toArray();
  }

  /** The file's own columns that are read, or whose first rows are looked at, in order. */
  int[] columnsToLoad() {
    return IntStream.concat(
            Arrays.stream(columns(Field.values())),
            IntStream.of(column("queue"), column("cluster")))
        .filter(column -> column >= 0 && column < width)
        .distinct()
        .sorted()
        .toArray();
  }

  String cell(String[] row, int column) {
    return column < width ? Cells.at(row, column) : folderValues.get(column - width);
  }

  /** The cells of a column that hold something, among the first rows. */
  List<String> values(FirstRows first, int column) {
    return column < width ? first.values(column) : List.of(folderValues.get(column - width));
  }

  /** The unit that the user gave a field, by our name or the file's. */
  Optional<NumberUnit> statedUnit(Field field) {
    return options.units().entrySet().stream()
        .filter(unit -> isNameOf(field, unit.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  List<String> unread() {
    Set<Integer> used = usedColumns();
    return IntStream.range(0, names.size())
        .filter(column -> !used.contains(column))
        .mapToObj(names::get)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /**
   * Settles the columns whose names do not tell what they hold. {@code queue} is the pool where it
   * holds names, and the wait in Helios and Acme. {@code queue_time} may be a wait or a time of
   * day, and so may {@code eligible_time}, which is a length in PBS.
   */
  void settle(FirstRows first) {
    if (has(Field.WAIT)
        && !mapped.contains(Field.WAIT)
        && !holdsLengths(values(first, column(Field.WAIT)))) {
      columns.remove(Field.WAIT);
    }
    if (has(Field.ELIGIBLE_TIME) && !mapped.contains(Field.ELIGIBLE_TIME)) {
      List<String> eligible = values(first, column(Field.ELIGIBLE_TIME));
      Field other = has(Field.START_TIME) ? Field.START_TIME : Field.SUBMIT_TIME;
      if (eligible.stream().anyMatch(Spans::isSpelled)
          || (holdsLengths(eligible) && !holdsLengths(values(first, column(other))))) {
        int column = column(Field.ELIGIBLE_TIME);
        columns.values().removeIf(index -> index == column);
      }
    }
    int queue = column("queue");
    if (queue < 0 || usedColumns().contains(queue) || values(first, queue).isEmpty()) {
      return;
    }
    if (holdsLengths(values(first, queue))) {
      if (keys.contains("gpunum") && !has(Field.START_TIME) && !has(Field.WAIT)) {
        columns.put(Field.WAIT, queue);
      }
    } else if (!mapped.contains(Field.POOL)
        && (!has(Field.POOL) || column(Field.POOL) == column("cluster"))) {
      columns.put(Field.POOL, queue);
    }
  }

  long fieldsFound() {
    return Arrays.stream(Field.values()).filter(field -> !field.isLabel() && has(field)).count();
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
              + "=NAME"
              + (example == Field.GPUS
                  ? ", or a product, as in --column gpus=WORKERS*GPUS_EACH."
                  : "."));
    }
  }

  private void map(Field field, String name) {
    mapped.add(field);
    Consumer<String> unknown =
        missing ->
            problems.add(
                "there is no column "
                    + Words.quote(missing)
                    + ", which --column names for "
                    + field);
    if (name.contains("*") && !names.contains(name) && (field == Field.GPUS || field.hasUnit())) {
      Product product = Product.parse(name, this::column, unknown);
      products.put(field, product);
      columns.put(field, Arrays.stream(product.columns()).findFirst().orElse(ABSENT));
      if (column(field) < 0) {
        problems.add("the product that --column gives for " + field + " has no column in it");
      }
    } else if (column(name) < 0) {
      unknown.accept(name);
    } else {
      columns.put(field, column(name));
    }
  }

  /** A plain name wins over one with a unit after it. */
  private void find(Field field, Set<Integer> taken) {
    IntStream withUnit =
        IntStream.range(0, field.hasUnit() ? names.size() : 0)
            .filter(
                index ->
                    NumberUnit.inName(names.get(index))
                        .filter(named -> field.keys().contains(Cells.key(named.name())))
                        .isPresent());
    int column =
        IntStream.concat(field.keys().stream().mapToInt(keys::indexOf), withUnit)
            .filter(index -> index >= 0 && !taken.contains(index))
            .findFirst()
            .orElse(ABSENT);
    columns.put(field, column);
    if (column >= 0 && !field.isLabel() && keys.lastIndexOf(keys.get(column)) != column) {
      problems.add("two columns are named " + Words.quote(names.get(column)) + "; rename one");
    }
  }

  /** Alone, a wall time is the limit. Beside another limit, it is how long the job ran. */
  private void takeWallTimeAsDuration() {
    if (has(Field.TIME_LIMIT) && !has(Field.DURATION)) {
      IntStream.range(0, names.size())
          .filter(index -> index != column(Field.TIME_LIMIT))
          .filter(
              index ->
                  NumberUnit.inName(names.get(index))
                      .map(named -> Cells.key(named.name()))
                      .orElse(keys.get(index))
                      .equals("walltime"))
          .findFirst()
          .ifPresent(index -> columns.put(Field.DURATION, index));
    }
  }

  private void require(Field field, Field alternative) {
    if (!has(field) && !has(alternative)) {
      problems.add("no column gives " + field + (field == alternative ? "" : " or " + alternative));
    }
  }

  /** One of our own names may be absent from this table, since a run may have several. */
  private void checkUnit(String name) {
    boolean fits =
        Cells.key(name).equals("queue")
            || Field.find(name).filter(Field::hasUnit).isPresent()
            || Arrays.stream(Field.values())
                .anyMatch(field -> field.hasUnit() && isNameOf(field, name));
    if (!fits) {
      problems.add(
          "--unit names "
              + Words.quote(name)
              + ", which is no column of times or durations that is read");
    }
  }

  private boolean isNameOf(Field field, String name) {
    boolean inFile = column(name) >= 0 && usedColumns().contains(column(name));
    return (inFile && column(name) == column(field))
        || (Field.find(name).equals(Optional.of(field))
            && (!inFile || Cells.key(name).equals(field.keys().get(0))));
  }

  /** The columns that are read for anything but a label. */
  Set<Integer> measuredColumns() {
    return Arrays.stream(
            columns(
                Arrays.stream(Field.values())
                    .filter(field -> !field.isLabel())
                    .toArray(Field[]::new)))
        .boxed()
        .collect(Collectors.toSet());
  }

  private Set<Integer> usedColumns() {
    return Arrays.stream(columns(Field.values())).boxed().collect(Collectors.toSet());
  }

  private static boolean holdsLengths(List<String> cells) {
    long lengths =
        cells.stream().filter(cell -> Numbers.isNumber(cell) || Spans.isSpelled(cell)).count();
    return 2 * lengths >= cells.size() && NumberUnit.ofEpochTimes(cells).isEmpty();
  }
}

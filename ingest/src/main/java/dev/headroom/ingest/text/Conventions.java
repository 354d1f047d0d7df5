package dev.headroom.ingest.text;

import dev.headroom.ingest.source.Source;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The date order and decimal mark of one file. When an ambiguous cell comes up, the file is read
 * from its start until some cell settles the matter, so every split reaches the same answer.
 */
public final class Conventions {
  private static final Pattern DOTTED_DATE = Pattern.compile("\\d{1,2}\\. ?\\d{1,2}\\..*");

  private final Source source;
  private final Source.Scan<Rows> rowsOf;
  private final int[] columns;
  private final boolean pointIsUsual;
  private final Numbers numbers = new Numbers(this::decimalMark);
  private final Times times;
  private @Nullable DateOrder dateOrder;
  private @Nullable DecimalMark decimalMark;

  /**
   * Settles nothing yet.
   *
   * @param columns those that hold numbers or times; -1 stands for an absent one
   * @param pointIsUsual false where the file may well come from a country of decimal commas
   */
  public Conventions(
      Source source,
      Source.Scan<Rows> rowsOf,
      int[] columns,
      boolean pointIsUsual,
      Spelling stated) {
    this.source = source;
    this.rowsOf = rowsOf;
    this.columns = columns;
    this.pointIsUsual = pointIsUsual;
    dateOrder = stated.dateOrder();
    decimalMark = stated.decimalMark();
    times = new Times(stated.zone(), numbers, this::dateOrder);
  }

  public Numbers numbers() {
    return numbers;
  }

  public Times times() {
    return times;
  }

  /** What the first cell of these columns that shows anything shows. */
  public <T> Optional<T> firstEvidence(int[] among, Function<String, Optional<T>> evidence) {
    return source.rescan(
        whole -> {
          Rows rows = rowsOf.apply(whole);
          for (String[] row = rows.next(); row != null; row = rows.next()) {
            for (int column : among) {
              Optional<T> found = evidence.apply(Cells.at(row, column));
              if (found.isPresent()) {
                return found;
              }
            }
          }
          return Optional.empty();
        });
  }

  private DateOrder dateOrder(String cell) {
    if (dateOrder == null) {
      // Dates with dots are written day first everywhere.
      dateOrder =
          DOTTED_DATE.matcher(cell).matches()
              ? DateOrder.DMY
              : firstEvidence(columns, Times::evidence).orElseThrow(() -> Dates.ambiguous(cell));
    }
    return dateOrder;
  }

  private DecimalMark decimalMark(String cell) {
    if (decimalMark == null) {
      decimalMark =
          firstEvidence(columns, Numbers::evidence)
              .or(
                  () ->
                      Optional.of(DecimalMark.POINT)
                          .filter(point -> pointIsUsual && cell.contains(".")))
              .orElseThrow(
                  () ->
                      new AmbiguousValue(
                          cell,
                          "could be a fraction or a thousand times that, and no other number"
                              + " settles it. Say which with --decimal-mark point or comma."));
    }
    return decimalMark;
  }
}

package dev.headroom.export.study;

import dev.headroom.bridge.study.grade.GradeRow;
import dev.headroom.bridge.study.run.BoundaryRow;
import dev.headroom.bridge.study.run.ClassRow;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.Item;
import dev.headroom.export.wording.CrossingWords;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a sweep or a replication has found. */
public final class StudySummary {
  private static final int MOST_ROWS = 60;
  private static final Pattern FRACTION = Pattern.compile("-?\\d+\\.(\\d+)");

  private StudySummary() {}

  public static Document sweep(String title, Tables tables) throws IOException {
    Document document = new Document().text(title);
    List<BoundaryRow> cells = tables.read(BoundaryRow.TABLE);
    document.add(
        cells.stream().anyMatch(cell -> cell.outcome() != null)
            ? boundaries(cells)
            : largeClass(tables.read(ClassRow.TABLE)));
    List<GradeRow> grades = tables.read(GradeRow.EXPECTATIONS);
    return grades.isEmpty()
        ? document
        : document.table(grades(grades, "Expected")).paragraph(tally(grades));
  }

  /** Ours beside the published figures, study by study. */
  public static Document published(List<GradeRow> grades) {
    Document document = new Document();
    for (String study : grades.stream().map(GradeRow::study).distinct().toList()) {
      List<GradeRow> own = grades.stream().filter(row -> row.study().equals(study)).toList();
      if (own.stream().allMatch(row -> row.grade().equals(GradeRow.NOT_RUN))) {
        document.paragraph(
            study
                + ": "
                + Words.count(own.size(), "figure")
                + " NOT RUN. They need the whole log as INPUT.");
      } else {
        document.paragraph(study + ":").table(grades(own, "Published"));
      }
    }
    return document.paragraph(tally(grades));
  }

  private static Document boundaries(List<BoundaryRow> cells) {
    List<BoundaryRow> shown = cells.stream().limit(MOST_ROWS).toList();
    Document document =
        new Document()
            .table(
                new Grid<>(shown)
                    .text("Setting", BoundaryRow::setting)
                    .text("Policy", BoundaryRow::policy)
                    .fixed("Concurrency", BoundaryRow::concurrency, 1)
                    .text(
                        "Boundary (90%)",
                        cell ->
                            CrossingWords.boundary(
                                cell.outcome(),
                                cell.boundary(),
                                cell.boundaryLow(),
                                cell.boundaryHigh()))
                    .fixed("At 0.3", BoundaryRow::boundaryLine03, 2)
                    .fixed("At 0.7", BoundaryRow::boundaryLine07, 2)
                    .text(
                        "Verdict",
                        cell -> cell.verdict() == null ? "" : Words.label(cell.verdict())))
            .more(cells.size() - MOST_ROWS, BoundaryRow.TABLE);
    shown.stream()
        .filter(cell -> !cell.note().isEmpty())
        .forEach(
            cell ->
                document.item(
                    new Item((cell.setting() + " " + cell.policy()).strip(), cell.note())));
    return document;
  }

  private static Document largeClass(List<ClassRow> classes) {
    List<ClassRow> large = classes.stream().filter(ClassRow::large).toList();
    return new Document()
        .table(
            new Grid<>(large.stream().limit(MOST_ROWS).toList())
                .text("Setting", ClassRow::setting)
                .text("Policy", ClassRow::policy)
                .amount("Large need", ClassRow::need)
                .amount("Horizon", ClassRow::horizon)
                .fixed("Mean response", ClassRow::meanResponse, 1)
                .fixed("Flow balance", ClassRow::flowBalance, 3)
                .amount("Unfinished", ClassRow::unfinished))
        .more(large.size() - MOST_ROWS, ClassRow.TABLE);
  }

  private static Grid<GradeRow> grades(List<GradeRow> grades, String theirs) {
    return new Grid<>(grades)
        .text("Figure", GradeRow::figure)
        .text(theirs, GradeRow::published)
        .text("Ours", StudySummary::rounded)
        .text("Tolerance", GradeRow::tolerance)
        .text("Grade", GradeRow::grade);
  }

  /** Ours, to at least as many decimals as theirs. */
  private static String rounded(GradeRow row) {
    int theirs =
        FRACTION
            .matcher(row.published())
            .results()
            .mapToInt(number -> number.group(1).length())
            .max()
            .orElse(0);
    return FRACTION
        .matcher(row.ours())
        .replaceAll(
            number -> {
              double value = Double.parseDouble(number.group());
              return Words.fixed(value, Math.max(theirs, Math.abs(value) < 10 ? 3 : 1))
                  .replace(",", "");
            });
  }

  private static String tally(List<GradeRow> grades) {
    return Stream.of(GradeRow.PASS, GradeRow.FAIL, GradeRow.NOT_RUN, GradeRow.RETRACTED)
        .map(
            grade -> grades.stream().filter(row -> row.grade().equals(grade)).count() + " " + grade)
        .filter(count -> !count.startsWith("0 ") || count.endsWith(GradeRow.FAIL))
        .collect(Collectors.joining(", ", "", "."));
  }
}

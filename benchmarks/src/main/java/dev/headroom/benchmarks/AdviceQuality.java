package dev.headroom.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.bridge.advise.AdvisedChangeRow;
import dev.headroom.bridge.advise.Check;
import dev.headroom.bridge.advise.SearchRow;
import dev.headroom.cli.SparkLauncher;
import dev.headroom.cli.command.Headroom;
import dev.headroom.cli.command.Session;
import dev.headroom.data.io.Location;
import dev.headroom.data.spark.Cluster;
import dev.headroom.data.user.Progress;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * How often the first advice mends a planted fault, and how often a site without one gets confirmed
 * advice.
 */
final class AdviceQuality {

  /** The rules of the search were settled on lower seeds. */
  private static final int FIRST_SEED = 200;

  private record Outcome(
      PlantedFault fault, int seed, double meanWait, String first, boolean isRight) {}

  private AdviceQuality() {}

  /** Five sites of each fault, and ten of each scheduler without one. One Spark serves them all. */
  static Document report(Product product) throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    try (SparkLauncher spark = new SparkLauncher(cancelWork -> {})) {
      JavaSparkContext context = spark.start();
      for (PlantedFault fault : PlantedFault.values()) {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + (fault.isFault() ? 5 : 10); seed++) {
          outcomes.add(advise(product, new Cluster(() -> context, spark::settings), fault, seed));
        }
      }
    }
    return new Document()
        .table(
            new Grid<>(outcomes)
                .text("Fault", one -> Words.label(one.fault))
                .amount("Seed", Outcome::seed)
                .duration("Mean wait", Outcome::meanWait)
                .text("Right", one -> one.isRight ? "yes" : "no")
                .text("First advice", Outcome::first))
        .paragraph(
            "Faults mended by the first advice: "
                + outcomes.stream().filter(one -> one.fault.isFault() && one.isRight).count()
                + " of 20. Sites without a fault that got confirmed advice: "
                + outcomes.stream().filter(one -> !one.fault.isFault() && !one.isRight).count()
                + " of 20.");
  }

  private static Outcome advise(Product product, Cluster cluster, PlantedFault fault, int seed)
      throws IOException {
    Path folder = Files.createDirectories(product.work().resolve(Words.label(fault) + "-" + seed));
    fault.write(folder, seed);
    Location.of(product.out()).deleteTree();
    Session session =
        new Session(
            new PrintWriter(Writer.nullWriter()),
            new PrintWriter(System.err, true, UTF_8),
            Progress.SILENT,
            cluster,
            Optional::empty,
            () -> false,
            () -> false,
            Map.of());
    if (Headroom.execute(session, "advise", folder.toString(), "--out", product.out().toString())
        != 0) {
      throw new IOException("advise failed on " + folder);
    }
    List<AdvisedChangeRow> advice = product.read(AdvisedChangeRow.TABLE);
    List<WaitRow> waits =
        product.read(WaitRow.TABLE).stream()
            .filter(row -> row.by() == WaitRow.By.BAND && row.group().equals("all"))
            .toList();
    return new Outcome(
        fault,
        seed,
        waits.stream().mapToDouble(WaitRow::waitS).sum()
            / waits.stream().mapToDouble(WaitRow::jobs).sum(),
        advice.stream()
            .filter(
                row ->
                    row.check() != Check.NOT_CONFIRMED
                        && (row.goal() == fault.goal() || !fault.isFault()))
            .map(AdvisedChangeRow::change)
            .findFirst()
            .orElse(
                product.read(SearchRow.TABLE).stream()
                    .map(row -> Words.label(row.answer()))
                    .collect(Collectors.joining(", "))),
        fault.isFault()
            ? advice.stream().anyMatch(fault::isMendedBy)
            : advice.stream().noneMatch(row -> row.check() == Check.CONFIRMED));
  }
}

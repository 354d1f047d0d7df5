package dev.headroom.export.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.data.io.Sha256;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import dev.headroom.export.document.Item;
import dev.headroom.export.wording.PoolResult;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Items and columns about pools, which the summaries and the report share. */
final class Findings {
  private Findings() {}

  /** The id of a pool's section in the report, which holds none of its name. */
  static String anchor(PoolResult pool) {
    return "pool-"
        + Sha256.of((pool.row().trace() + "\0" + pool.row().pool()).getBytes(UTF_8))
            .substring(0, 12);
  }

  static Item about(PoolResult pool, String text) {
    return new Item(pool.shortName(), anchor(pool), "", "", text);
  }

  /** The same under the pool's status. */
  static Item withStatus(PoolResult pool, String text) {
    return new Item(
        pool.shortName(), anchor(pool), pool.status().words(), pool.status().style(), text);
  }

  /** What a constant sorts by in a table. */
  static double order(Enum<?> constant) {
    return List.of(constant.getDeclaringClass().getEnumConstants()).indexOf(constant);
  }

  /** Each sentence that is said of some pools stands once, with those pools. */
  static Document bySentence(
      List<PoolResult> pools, Function<PoolResult, List<String>> sentences, int most) {
    Map<String, List<PoolResult>> grouped = PoolResult.bySentence(pools, sentences);
    Document list = new Document();
    grouped.entrySet().stream()
        .limit(most)
        .forEach(
            said ->
                list.item(
                    new Item(
                        PoolResult.names(said.getValue()),
                        anchor(said.getValue().get(0)),
                        "",
                        "",
                        said.getKey())));
    return list.text(
        grouped.size() > most
            ? "... and "
                + Words.count(grouped.size() - most)
                + " more, in the report under each pool."
            : "");
  }

  /** Empty if there are no warnings. */
  static Document readWithCare(Document warnings) {
    return warnings.isEmpty()
        ? warnings
        : new Document()
            .section("banner", new Document().paragraph("Read with care:").add(warnings));
  }

  /** A table that begins with each pool's name. */
  static <R> Grid<R> table(List<R> rows, Function<R, PoolResult> pool) {
    return new Grid<>(rows)
        .column(
            "Pool",
            false,
            pool.andThen(own -> new Grid.Cell(own.shortName(), null, "", anchor(own))));
  }

  /** A star marks one that is estimated. */
  static String capacity(PoolResult pool) {
    return Words.amount(pool.row().capacityGpus()) + (pool.isCapacityInferred() ? "*" : " ");
  }
}

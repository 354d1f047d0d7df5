package dev.headroom.benchmarks;

import dev.headroom.bridge.explain.LossRow;
import dev.headroom.bridge.place.PlacementRow;
import dev.headroom.data.user.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whole commands, start-up included. */
final class RunMatches {
  private static final int CAPACITY = 1_024;

  private RunMatches() {}

  /**
   * They must agree on every pool's boundary, to the tolerance of the published figures. Earlier
   * samples lack the site. This build has a heap of 2 GB, and the earlier one what it takes.
   */
  static Match againstEarlier(Product earlier, Product product, @Nullable Path log) {
    String arguments = "run " + (log == null ? "" : Contender.quoted(log));
    Contender.Answer boundaries =
        printed ->
            product.read(PlacementRow.TABLE).stream()
                .filter(row -> !row.trace().equals("synthetic-site"))
                .map(row -> 1 + Objects.requireNonNullElse(row.boundary(), 1.0))
                .toList();
    return new Match(
        "run on " + (log == null ? "the sample" : log.getFileName()),
        "at most 0.5",
        0.03,
        0,
        List.of(
            earlier.contender("the earlier build", 1, "", arguments, boundaries),
            product.contender("this build", 1, "JAVA_OPTS=-Xmx2g", arguments, boundaries)));
  }

  /** Commands that do no work. */
  static List<Match> startUp(Product product) {
    return Stream.of("--version", "--help", "run --no-such-option")
        .map(
            arguments ->
                new Match(
                    "start-up",
                    "under 0.5 s",
                    0,
                    0,
                    List.of(
                        Contender.command(
                            "headroom " + arguments,
                            1,
                            Contender.Clock.WALL,
                            product.command(arguments) + " || test $? = 2",
                            printed -> List.of()))))
        .toList();
  }

  static List<Match> onLargePools(Product product) throws IOException {
    Path tenMillion = new QueueLog(10_000_000, 6, CAPACITY, false).in(product.work());
    return List.of(
        new Match(
            "run, then explain, on one pool in a 1 GB heap",
            "at most 1.2",
            0,
            0,
            List.of(explained(product, 200_000), explained(product, 2_000_000))),
        new Match(
            "run, with half of the jobs in one pool",
            "in a 2 GB heap",
            0,
            0,
            List.of(
                product.contender(
                    "10,000,000 jobs",
                    10_000_000,
                    "JAVA_OPTS=-Xmx2g",
                    "run " + Contender.quoted(tenMillion),
                    printed -> List.of()))));
  }

  private static Contender explained(Product product, int jobs) throws IOException {
    String run =
        "run "
            + Contender.quoted(new QueueLog(jobs, 1, CAPACITY, false).in(product.work()))
            + " --out "
            + Contender.quoted(product.out());
    return product.contender(
        Words.count(jobs, "job"),
        jobs,
        "export JAVA_OPTS=-Xmx1g; " + product.command(run) + " &&",
        "explain",
        printed -> List.of((double) product.read(LossRow.TABLE).get(0).jobs() / jobs));
  }
}

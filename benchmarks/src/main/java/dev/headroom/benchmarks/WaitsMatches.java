package dev.headroom.benchmarks;

import dev.headroom.analysis.waits.WaitRow;
import dev.headroom.data.user.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The waits of one pool beside those of a tenth of it, with a 2 GB heap. Reading the log and
 * start-up are included.
 */
final class WaitsMatches {
  private static final int CAPACITY = 4_096;

  private WaitsMatches() {}

  static List<Match> all(Product product) throws IOException {
    return List.of(
        match(product, "10 million jobs at load 0.9", 10_000_000, false),
        match(product, "a queue of 100,000", 100_000, true),
        match(product, "a queue of a million", 1_000_000, true));
  }

  /** A Slurm site with its nodes, a limit on users and a reservation. */
  static Match onSite(Product product) throws IOException {
    List<Contender> sites = new ArrayList<>();
    for (int nodes : List.of(100, 1_000)) {
      sites.add(
          product.contender(
              Words.count(nodes, "node"),
              1_000L * nodes,
              "JAVA_OPTS=-Xmx2g",
              "waits " + Contender.quoted(SiteFolder.in(product.work(), nodes)),
              printed -> List.of((double) product.read(WaitRow.TABLE).get(0).jobs() / nodes)));
    }
    return new Match("waits on a site", "about 60 s, and at most 1.2", 0, 0, sites);
  }

  private static Match match(Product product, String name, int jobs, boolean allAtOnce)
      throws IOException {
    return new Match(
        "waits, " + name,
        "at most 1.2",
        0,
        0,
        List.of(contender(product, jobs / 10, allAtOnce), contender(product, jobs, allAtOnce)));
  }

  /** Its answer is the share of the jobs that were accounted for. */
  private static Contender contender(Product product, int jobs, boolean allAtOnce)
      throws IOException {
    return product.contender(
        Words.count(jobs, "job"),
        jobs,
        "JAVA_OPTS=-Xmx2g",
        "waits --capacity p0="
            + CAPACITY
            + " "
            + Contender.quoted(new QueueLog(jobs, 1, CAPACITY, allAtOnce).in(product.work())),
        printed -> List.of((double) product.read(WaitRow.TABLE).get(0).jobs() / jobs));
  }
}

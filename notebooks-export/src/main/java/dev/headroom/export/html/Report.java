package dev.headroom.export.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.headroom.analysis.walk.TimelineRow;
import dev.headroom.bridge.place.AlphaRow;
import dev.headroom.data.io.Sha256;
import dev.headroom.data.store.Tables;
import dev.headroom.data.user.Words;
import dev.headroom.export.wording.Caveats;
import dev.headroom.export.wording.PolicyWords;
import dev.headroom.export.wording.PoolResult;
import dev.headroom.export.wording.Results;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.TraceRow;
import dev.headroom.simulation.policy.Policies;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The page that a colleague is sent: the answer first, then the evidence, then its limits. */
public final class Report {
  /** Beyond these, only pools at risk start unfolded, and no more than these of them. */
  private static final int UNFOLDED_POOLS = 12;

  record Content(
      String traces,
      boolean synthetic,
      List<Answer> answers,
      WaitsSection waits,
      List<Scheduler> schedulers,
      List<PoolSection> pools,
      List<Figure> tails,
      List<String> correlations,
      EvidenceSection basis) {}

  record Scheduler(String name, String meaning) {}

  private Report() {}

  public static String html(Results results, Tables tables) throws IOException {
    Map<PoolKey, List<TimelineRow>> timelines = Results.byPool(tables.read(TimelineRow.TABLE));
    Map<PoolKey, List<AlphaRow>> probes = Results.byPool(tables.read(AlphaRow.TABLE));
    List<PoolSection> pools = new ArrayList<>();
    for (PoolResult pool : results.pools()) {
      boolean open =
          results.pools().size() <= UNFOLDED_POOLS
              || (pool.worstVerdict().isAtRisk() && pools.size() < UNFOLDED_POOLS);
      PoolKey key = pool.row().key();
      pools.add(
          PoolSection.of(
              results,
              pool,
              open,
              timelines.getOrDefault(key, List.of()),
              probes.getOrDefault(key, List.of())));
    }
    String traces =
        Words.printable(Words.some(results.traces().stream().map(TraceRow::trace).toList(), 4));
    return WebPage.render(
        "report",
        "Headroom: " + traces,
        new Content(
            traces,
            results.isSynthetic(),
            results.placedPolicies().stream().map(policy -> Answer.of(results, policy)).toList(),
            WaitsSection.of(results),
            Stream.concat(
                    results.placedPolicies().stream(),
                    results.pools().stream().flatMap(pool -> pool.replayedPolicies().stream()))
                .distinct()
                .sorted(Policies.ORDER)
                .map(policy -> new Scheduler(policy, PolicyWords.of(policy)))
                .toList(),
            pools,
            TailFigures.of(results),
            Caveats.correlations(results),
            EvidenceSection.of(results)));
  }

  /** The id of a pool's section, which holds none of its name. */
  static String anchor(PoolResult pool) {
    return "pool-"
        + Sha256.of((pool.row().trace() + "\0" + pool.row().pool()).getBytes(UTF_8))
            .substring(0, 12);
  }
}

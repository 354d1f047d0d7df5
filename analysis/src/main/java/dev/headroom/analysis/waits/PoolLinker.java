package dev.headroom.analysis.waits;

import static java.util.Objects.requireNonNull;

import dev.headroom.analysis.census.Quotas;
import dev.headroom.analysis.pool.PoolRow;
import dev.headroom.analysis.queue.LinkedPools;
import dev.headroom.analysis.queue.LogClock;
import dev.headroom.analysis.queue.SiteNodes;
import dev.headroom.analysis.queue.WalkedPool;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.rules.Preemption;
import dev.headroom.ingest.rules.UsageLimits;
import dev.headroom.ingest.rules.Window;
import dev.headroom.ingest.site.Rules;
import dev.headroom.ingest.site.SitePart;
import dev.headroom.ingest.tables.NodeRow;
import dev.headroom.ingest.tables.PartitionRow;
import dev.headroom.ingest.tables.PoolKey;
import dev.headroom.ingest.tables.SpanRow;
import dev.headroom.ingest.tables.TraceRow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Puts the measured pools of one trace together with what the site says of them, for the walk. */
final class PoolLinker {
  /** A log that begins or ends this far inside its export's window does not cover that. */
  private static final long MOST_MARGIN_MILLIS = Duration.ofDays(1).toMillis();

  private final WaitsInput input;
  private final TraceRow trace;
  private final Rules rules;
  private final List<SpanRow> spans;
  private final List<PartitionRow> partitions;
  private final LogClock clock;
  private final List<String> remarks = new ArrayList<>();

  /** Takes the trace's own spans and partitions. */
  PoolLinker(WaitsInput input, TraceRow trace, List<SpanRow> spans, List<PartitionRow> partitions) {
    this.input = input;
    this.trace = trace;
    this.spans = spans;
    this.partitions = partitions;
    rules = input.site().isAbout(trace.trace()) ? input.site().site().rules() : Rules.NONE;
    // The last end stands in for the log's latest timestamp where that is not stored.
    clock =
        new LogClock(
            input.zone(),
            trace.shownMs(0),
            Objects.requireNonNullElse(trace.latestMs(), lastEnd()),
            input.fromMs(),
            input.toMs());
  }

  /**
   * All pools of a trace are linked if it has Kueue's queues, limits, or nodes that are followed
   * one by one.
   */
  List<LinkedPools> link(
      List<PoolRow> rows,
      Map<PoolKey, Quotas> quotas,
      Map<PoolKey, List<NodeRow>> nodes,
      long minJobs) {
    Set<PoolKey> preemptible = PartitionRow.preemptiblePools(partitions);
    Map<PoolKey, SpanRow> spanOf =
        spans.stream().collect(Collectors.toMap(SpanRow::key, span -> span));
    long firstStart = spans.stream().mapToLong(SpanRow::firstStartMs).min().orElseThrow();
    long lastEnd = lastEnd();
    List<WalkedPool> pools =
        rows.stream()
            .map(
                pool ->
                    new WalkedPool(
                        pool.key(),
                        pool.capacityMilliGpus(),
                        quotas.getOrDefault(pool.key(), new Quotas(List.of())),
                        nodes.getOrDefault(pool.key(), List.of()),
                        pool.jobs(),
                        pool.jobs() >= minJobs,
                        preemptible.contains(pool.key()),
                        idleFrom(requireNonNull(spanOf.get(pool.key())), firstStart),
                        idleTo(requireNonNull(spanOf.get(pool.key())), lastEnd)))
            .toList();
    if (pools.stream().anyMatch(pool -> rules.queues().queues().containsKey(pool.key().pool()))) {
      remarks.addAll(rules.queues().remarks());
      return pools.stream().noneMatch(WalkedPool::reported)
          ? List.of()
          : List.of(
              new LinkedPools(
                  pools,
                  clock,
                  SiteNodes.none(pools.size()),
                  UsageLimits.NONE,
                  Preemption.NONE,
                  false,
                  false,
                  rules.queues()));
    }
    UsageLimits limits = rules.limitsOf(trace.trace());
    SiteNodes shared =
        new NodeLinker(input.site(), pools, partitions, clock, remarks::add)
            .link(trace.format().equals(Format.SACCT.family()), rules.downtimeOf(trace.trace()));
    List<LinkedPools> groups =
        limits.isEmpty() && shared.all().isEmpty()
            ? pools.stream().map(pool -> linked(List.of(pool), SiteNodes.none(1), limits)).toList()
            : List.of(linked(pools, shared, limits));
    return groups.stream()
        .filter(group -> group.pools().stream().anyMatch(WalkedPool::reported))
        .toList();
  }

  /** Sentences on what the site states and the walk cannot use. */
  List<String> remarks() {
    return remarks;
  }

  private LinkedPools linked(List<WalkedPool> pools, SiteNodes nodes, UsageLimits limits) {
    return new LinkedPools(
        pools,
        clock,
        nodes,
        limits,
        new Preemption(
            rules.partitions(),
            limits.qos(),
            partitions.stream()
                .filter(PartitionRow::preemptible)
                .map(PartitionRow::partition)
                .collect(Collectors.toSet())),
        !rules.states(SitePart.LIMITS),
        !rules.states(SitePart.DOWNTIME) || nodes.all().isEmpty());
  }

  /**
   * The user's window, or else the export's, or else the time from the log's first start to its
   * last end.
   */
  private long idleFrom(SpanRow span, long firstStart) {
    Window exported = rules.window();
    if (input.fromMs() != Long.MIN_VALUE) {
      return input.fromMs();
    }
    return exported != null && firstStart - exported.fromMs() <= MOST_MARGIN_MILLIS
        ? exported.fromMs()
        : Objects.requireNonNullElse(span.averagedFromMs(), firstStart);
  }

  private long idleTo(SpanRow span, long lastEnd) {
    Window exported = rules.window();
    if (input.toMs() != Long.MAX_VALUE) {
      return input.toMs();
    }
    return exported != null && exported.toMs() - lastEnd <= MOST_MARGIN_MILLIS
        ? exported.toMs()
        : Objects.requireNonNullElse(span.averagedToMs(), lastEnd);
  }

  private long lastEnd() {
    return spans.stream().mapToLong(SpanRow::lastEndMs).max().orElseThrow();
  }
}

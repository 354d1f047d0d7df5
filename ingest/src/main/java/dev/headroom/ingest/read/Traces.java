package dev.headroom.ingest.read;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.user.UserError;
import dev.headroom.ingest.format.Format;
import dev.headroom.ingest.kueue.KueueQueues;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.ReadOptions;
import dev.headroom.ingest.tables.Resource;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The traces of a run, and which one each record belongs to. */
public final class Traces implements Serializable {
  private static final long serialVersionUID = 1L;

  private final List<Trace> traces = new ArrayList<>();
  private final Map<Long, Origin> origins = new LinkedHashMap<>();
  private final Map<Long, Trace> byOrigin = new HashMap<>();
  private final List<String> passedOver = new ArrayList<>();

  /** Groups what all pieces found. Throws the failure of the first piece that has one. */
  public Traces(List<PieceReport> reports, ReadOptions options) {
    for (PieceReport report : reports.stream().sorted(PieceReport.IN_INPUT_ORDER).toList()) {
      if (report.failure() != null) {
        throw new UserError(report.failure());
      }
      passedOver.addAll(report.passedOver());
      for (Origin origin : report.origins()) {
        Origin first = origins.putIfAbsent(origin.id(), origin);
        if (first != null) {
          first.findings().merge(origin.findings());
        }
      }
    }
    if (origins.isEmpty()) {
      throw new UserError(
          "No input is a job log. " + (passedOver.isEmpty() ? "Give one." : passedOver.get(0)));
    }
    Collection<List<Origin>> groups = groups();
    // Each log is checked by the rules of its own format, before --one-trace mixes them.
    groups.forEach(
        group ->
            group.get(0).format().rules().checkComplete(group.get(0).file(), findingsOf(group)));
    name(options.oneTrace() ? List.of(joined(groups, options)) : groups);
    traces.sort(Comparator.comparing(Trace::name));
  }

  /** Lets the Workloads among them be matched to their queues and flavors. */
  public void belongTo(KueueQueues queues) {
    traces.forEach(trace -> trace.findings().kueue().setSite(queues));
  }

  /** In order of name. */
  public List<Trace> all() {
    return traces;
  }

  public Trace of(LogRecord record) {
    return requireNonNull(byOrigin.get(record.origin));
  }

  public String fileOf(LogRecord record) {
    return requireNonNull(origins.get(record.origin)).file();
  }

  /** The files that have records of a trace. */
  public Set<String> filesOf(Trace trace) {
    return origins.values().stream()
        .filter(origin -> requireNonNull(byOrigin.get(origin.id())).name().equals(trace.name()))
        .map(Origin::file)
        .collect(Collectors.toSet());
  }

  public Format formatOf(LogRecord record) {
    return requireNonNull(origins.get(record.origin)).format();
  }

  public boolean hasFormat(Format format) {
    return origins.values().stream().anyMatch(origin -> origin.format() == format);
  }

  /** A warning for each file of no known format. */
  public List<String> passedOver() {
    return passedOver;
  }

  public long records() {
    return traces.stream().mapToLong(trace -> trace.findings().records()).sum();
  }

  /** The logs that belong together. */
  private Collection<List<Origin>> groups() {
    Map<List<String>, List<Origin>> groups = new LinkedHashMap<>();
    List<Origin> quotaFiles = new ArrayList<>();
    for (Origin origin : origins.values()) {
      if (origin.traceName().group().isEmpty()) {
        quotaFiles.add(origin);
      } else {
        groups
            .computeIfAbsent(
                List.of(origin.format().family(), origin.traceName().group(), clusterOf(origin)),
                key -> new ArrayList<>())
            .add(origin);
      }
    }
    for (Origin quotas : quotaFiles) {
      companion(quotas, groups.values()).add(quotas);
    }
    return groups.values();
  }

  private static List<Origin> joined(Collection<List<Origin>> groups, ReadOptions options) {
    List<Origin> all = groups.stream().flatMap(List::stream).toList();
    Function<Origin, Resource> resource =
        origin -> origin.format().rules().resource(options.resource());
    for (Origin other : all) {
      if (resource.apply(other) != resource.apply(all.get(0))) {
        throw new UserError(
            other.file()
                + " counts "
                + resource.apply(other).plural()
                + " and "
                + all.get(0).file()
                + " "
                + resource.apply(all.get(0)).plural()
                + ", so they cannot be one trace. Leave out --one-trace.");
      }
    }
    return all;
  }

  private static LogFindings findingsOf(List<Origin> group) {
    LogFindings findings = new LogFindings();
    group.forEach(origin -> findings.merge(origin.findings()));
    return findings;
  }

  private void name(Collection<List<Origin>> groups) {
    Map<String, Long> wishes =
        groups.stream()
            .collect(
                Collectors.groupingBy(group -> wishedName(group.get(0)), Collectors.counting()));
    Set<String> taken = new HashSet<>();
    for (List<Origin> group : groups) {
      Origin first = group.get(0);
      String folder = first.traceName().folder().replaceFirst(".*/", "");
      boolean contested = wishes.getOrDefault(wishedName(first), 0L) > 1 && !folder.isEmpty();
      String wish = (contested ? folder + "-" : "") + wishedName(first);
      String name = wish;
      for (int number = 2; !taken.add(name); number++) {
        name = wish + "-" + number;
      }
      Trace trace = new Trace(name, first.format(), first.file(), findingsOf(group));
      traces.add(trace);
      group.forEach(origin -> byOrigin.put(origin.id(), trace));
    }
  }

  /** Damaged records name no cluster. They go with the first one that their log does name. */
  private String clusterOf(Origin origin) {
    if (!origin.cluster().isEmpty() || !origin.format().family().equals(Format.SACCT.family())) {
      return origin.cluster();
    }
    return origins.values().stream()
        .filter(other -> other.file().equals(origin.file()))
        .map(Origin::cluster)
        .filter(cluster -> !cluster.isEmpty())
        .min(Comparator.naturalOrder())
        .orElse("");
  }

  private String wishedName(Origin origin) {
    String cluster = clusterOf(origin);
    return cluster.isEmpty() ? origin.traceName().name() : cluster;
  }

  /** The log that a file of quotas belongs to: the only one in its folder, or else in the run. */
  private static List<Origin> companion(Origin quotas, Collection<List<Origin>> groups) {
    List<List<Origin>> beside =
        groups.stream()
            .filter(group -> group.get(0).traceName().folder().equals(quotas.traceName().folder()))
            .toList();
    List<List<Origin>> candidates = beside.isEmpty() ? List.copyOf(groups) : beside;
    if (candidates.size() != 1) {
      throw new UserError(
          quotas.file()
              + ": these are daily quotas, and it is not clear which log they belong to. Put them"
              + " in a folder with that one log, and give both.");
    }
    return candidates.get(0);
  }
}

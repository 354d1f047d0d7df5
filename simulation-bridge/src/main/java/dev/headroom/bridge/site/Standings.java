package dev.headroom.bridge.site;

import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.rules.Association;
import dev.headroom.ingest.rules.Partition;
import dev.headroom.ingest.rules.Preemption;
import dev.headroom.ingest.rules.Qos;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Owner;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.Shape;
import dev.headroom.simulation.site.SiteRules;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Says how Slurm ranks a job, whom it may preempt, and what its running costs its owner. */
final class Standings {
  private static final String USUAL_QOS = "normal";

  /** Usage is counted in these parts of what Slurm bills. */
  private static final double PARTS_OF_USAGE = 1_000;

  private record Totals(double cpus, double memory, double gpus) {}

  private final ReplayedSite site;
  private final SiteModel model;
  private final Shapes shapes;
  private final Preemption preemption;
  private final List<Long> tiers;

  /** The classes of job that can be preempted, the first to go first. */
  private final List<String> victimClasses;

  private final Map<Owner, Association> associations = new HashMap<>();
  private final long highestOfAssociations;
  private final Map<List<String>, JobKind.Partition> partitions = new HashMap<>();
  private final IdentityHashMap<BitSet, Totals> totals = new IdentityHashMap<>();

  Standings(ReplayedSite site, Shapes shapes) {
    this.site = site;
    this.shapes = shapes;
    model = site.model();
    preemption = site.hasNodes() && !site.isFixed() ? model.preemption() : Preemption.NONE;
    tiers = model.partitions().all().stream().map(Partition::tier).distinct().sorted().toList();
    victimClasses =
        preemption.goesByQos()
            ? model.limits().qos().stream()
                .sorted(Comparator.comparingLong(Qos::priority))
                .map(Qos::name)
                .toList()
            : preemption.preemptible().stream()
                .sorted(
                    Comparator.comparingInt(this::tier).thenComparing(Comparator.naturalOrder()))
                .toList();
    model
        .limits()
        .associations()
        .forEach(one -> associations.putIfAbsent(new Owner(one.user(), one.account()), one));
    highestOfAssociations =
        associations.values().stream().mapToLong(Association::priority).max().orElse(0);
  }

  /** Whether any job ranks otherwise than by its arrival, GPUs and owner. */
  boolean matter() {
    return site.hasNodes()
        || (site.ranksAsSlurm()
            && !(model.partitions().all().isEmpty()
                && model.limits().qos().isEmpty()
                && associations.isEmpty()));
  }

  List<SiteRules.Share> shares() {
    return model.limits().associations().stream()
        .filter(one -> !one.user().isEmpty() || !one.account().equals(Association.ROOT))
        .map(
            one ->
                new SiteRules.Share(
                    one.account(),
                    one.user(),
                    one.parent().equals(Association.ROOT) ? "" : one.parent(),
                    one.shares() == Association.SHARES_OF_PARENT
                        ? SiteRules.Share.OF_PARENT
                        : one.shares()))
        .toList();
  }

  /** A job that can preempt another goes before it, and then tiers count. */
  JobKind.Partition partition(JobRequest request) {
    return partitions.computeIfAbsent(
        List.of(site.poolOf(request), request.partition(), request.qos()),
        any -> {
          String name = partitionOf(request);
          Set<Integer> victims =
              preemption.victimsOf(name, qos(request)).stream()
                  .map(victimClasses::indexOf)
                  .collect(Collectors.toSet());
          return new JobKind.Partition(
              site.hasNodes() ? shapes.ofPartition(request) : null,
              victims.size() * Math.max(1, tiers.size()) + tier(name),
              victimClasses.indexOf(preemption.classOf(name, qos(request))),
              victims);
        });
  }

  /** Takes the job's shape, if the site's nodes are known. */
  JobKind.Factors factors(Owner owner, JobRequest request, long milliGpus, @Nullable Shape shape) {
    Optional<Partition> partition = model.partitions().named(partitionOf(request));
    Association own =
        associations.getOrDefault(owner, associations.get(new Owner("", owner.account())));
    double ofPartition =
        share(
            partition.map(Partition::jobFactor).orElse(0L),
            model.partitions().all().stream().mapToLong(Partition::jobFactor).max().orElse(0));
    double ofQos =
        share(
            model.limits().qos().stream()
                .filter(one -> one.name().equals(qos(request)))
                .mapToLong(Qos::priority)
                .sum(),
            model.limits().qos().stream().mapToLong(Qos::priority).max().orElse(0));
    double ofAssociation = own == null ? 0 : share(own.priority(), highestOfAssociations);
    if (shape == null) {
      return new JobKind.Factors(Double.NaN, ofPartition, ofQos, ofAssociation, 0, 0, 0, milliGpus);
    }
    Totals all = totals.computeIfAbsent(shapes.ofPartition(request), this::totals);
    double gpus = (double) milliGpus / JobRow.MILLI;
    // A job that names no CPUs is taken to have its GPUs' share of them.
    double cpus = request.cpus() > 0 ? (double) request.cpus() : all.cpus * gpus / all.gpus;
    double ofNodes = share(shape.nodes(), Math.max(model.clusterNodes(), site.nodes().size()));
    Partition.Billing billing = partition.map(Partition::billing).orElse(Partition.Billing.BY_CPUS);
    double billed =
        billing.cpu() * cpus
            + billing.megabyte() * (double) request.memoryMb()
            + billing.gpu() * gpus;
    return new JobKind.Factors(
        model.clusterCpus() == 0
            ? ofNodes
            : (ofNodes + share(cpus, (double) model.clusterCpus())) / 2,
        ofPartition,
        ofQos,
        ofAssociation,
        share(cpus, all.cpus),
        share((double) request.memoryMb(), all.memory),
        share(gpus, all.gpus),
        cpus == 0 ? milliGpus : Math.round(PARTS_OF_USAGE * billed));
  }

  /** A new job joins the first partition of its pool. */
  private String partitionOf(JobRequest request) {
    return request.partition().isEmpty()
        ? StringUtils.substringBefore(site.poolOf(request), "+")
        : request.partition();
  }

  private static String qos(JobRequest request) {
    return request.qos().isEmpty() ? USUAL_QOS : request.qos();
  }

  private int tier(String partition) {
    return model
        .partitions()
        .named(partition)
        .map(one -> tiers.indexOf(one.tier()))
        .orElse(Math.max(0, tiers.size() - 1));
  }

  private Totals totals(BitSet nodes) {
    List<ListedNode> own =
        nodes.stream().mapToObj(node -> site.nodes().get(node).listed()).toList();
    return new Totals(
        own.stream().mapToDouble(ListedNode::cpus).sum(),
        own.stream().mapToDouble(ListedNode::memoryMb).sum(),
        own.stream().mapToDouble(ListedNode::gpus).sum());
  }

  private static double share(double part, double whole) {
    return whole == 0 ? 0 : Math.min(1, part / whole);
  }

  private static double share(long part, long whole) {
    return share((double) part, (double) whole);
  }
}

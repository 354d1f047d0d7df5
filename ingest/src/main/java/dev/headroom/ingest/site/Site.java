package dev.headroom.ingest.site;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.Flags;
import dev.headroom.ingest.nodes.ListedNode;
import dev.headroom.ingest.slurm.SlurmScheduling;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a cluster besides its log. An output folder stores it. A part holds the
 * addresses of its files and what they said, so a file is not missed once it is gone.
 *
 * @param found the files that lay among the inputs, whether or not a part is read from them
 */
public record Site(
    Capacities capacities, Nodes nodes, Scheduler scheduler, Rules rules, SiteFiles found) {
  public static final Site UNKNOWN = new Site(Capacities.NONE, Nodes.NONE, Scheduler.UNKNOWN);

  /** What options can state. */
  public Site(Capacities capacities, Nodes nodes, Scheduler scheduler) {
    this(capacities, nodes, scheduler, Rules.NONE, SiteFiles.NONE);
  }

  /**
   * The sizes of pools, in thousandths of a GPU by POOL or TRACE/POOL.
   *
   * @param typed given one by one; these win over the files
   * @param listed by the files, which may list pools that have no job
   * @param merges for a partition, the pool that it becomes part of
   */
  public record Capacities(
      List<String> files,
      Map<String, Long> typed,
      Map<String, Long> listed,
      Map<String, String> merges) {
    public static final Capacities NONE = new Capacities(List.of(), Map.of(), Map.of(), Map.of());

    /** Takes entries that are each POOL=N, or the name of a file that has yet to be read. */
    public static Capacities of(List<String> entries) {
      Predicate<String> isFile =
          entry -> !entry.matches("(?s).*=[^/=]*") || entry.matches("(?is).*\\.(csv|tsv|txt)");
      return new Capacities(
          entries.stream().filter(isFile).map(file -> Location.of(file).toString()).toList(),
          PoolAmounts.parse(Flags.CAPACITY, entries.stream().filter(isFile.negate()).toList()),
          Map.of(),
          Map.of());
    }

    SortedMap<String, Long> all() {
      return replacing(listed, typed);
    }

    private Capacities over(Capacities earlier) {
      SortedMap<String, Long> stillTyped = new TreeMap<>(earlier.typed);
      stillTyped.keySet().removeAll(listed.keySet());
      Capacities read = files.isEmpty() ? earlier : this;
      return new Capacities(read.files, replacing(stillTyped, typed), read.listed, read.merges);
    }
  }

  /**
   * The nodes of pools.
   *
   * @param sizes the GPUs of a node, by POOL, TRACE/POOL or {@link #EVERY_POOL}
   * @param speeds by type of card; these win over the file
   * @param allCpus those of all nodes in the file, with GPUs or without
   * @param allNodes how many those are
   */
  public record Nodes(
      @Nullable String file,
      List<ListedNode> listed,
      Map<String, Integer> sizes,
      Map<String, Double> speeds,
      long allCpus,
      long allNodes) {
    public static final Nodes NONE = new Nodes(null, List.of(), Map.of(), Map.of());

    public Nodes(
        @Nullable String file,
        List<ListedNode> listed,
        Map<String, Integer> sizes,
        Map<String, Double> speeds) {
      this(file, listed, sizes, speeds, 0, 0);
    }

    /** A size under this name is for every pool that has no other nodes. */
    public static final String EVERY_POOL = "";

    public boolean areStated() {
      return file != null || !sizes.isEmpty();
    }

    private Nodes over(Nodes earlier) {
      Nodes read = file == null ? earlier : this;
      return new Nodes(
          read.file,
          read.listed,
          replacing(earlier.sizes, sizes),
          replacing(earlier.speeds, speeds),
          read.allCpus,
          read.allNodes);
    }
  }

  /**
   * The cluster's scheduler.
   *
   * @param file Slurm's configuration
   * @param policy the scheduler as it was typed, which wins over the configuration
   */
  public record Scheduler(
      @Nullable String file, @Nullable SlurmScheduling slurm, @Nullable String policy) {
    public static final Scheduler UNKNOWN = new Scheduler(null, null, null);

    private Scheduler over(Scheduler earlier) {
      Scheduler read = file == null ? earlier : this;
      return new Scheduler(read.file, read.slurm, policy == null ? earlier.policy : policy);
    }
  }

  /** The name of the policy that its files set up; empty if they set up none. */
  public Optional<String> ownPolicy() {
    return rules.queues().hasAny()
        ? Optional.of("kueue")
        : Optional.ofNullable(scheduler.slurm).map(settings -> "slurm");
  }

  public Site with(Scheduler other) {
    return new Site(capacities, nodes, other, rules, found);
  }

  public Site with(Nodes other) {
    return new Site(capacities, other, scheduler, rules, found);
  }

  public Site with(Rules other) {
    return new Site(capacities, nodes, scheduler, other, found);
  }

  /**
   * Whether the files tell of a trace. Among several clusters, they tell only of the one that they
   * name.
   */
  public boolean isAbout(String trace, Collection<String> allTraces) {
    String cluster = rules.partitions().cluster();
    return trace.equals(cluster) || !allTraces.contains(cluster);
  }

  /** Whether a part's file was found among the inputs, and not named by an option. */
  public boolean wasFound(@Nullable String file) {
    return file != null && found.addresses().contains(file);
  }

  /** What this site states, and all else as an earlier one had it. */
  public Site over(Site earlier) {
    return new Site(
        capacities.over(earlier.capacities),
        nodes.over(earlier.nodes),
        scheduler.over(earlier.scheduler),
        found.all().isEmpty() ? earlier.rules : rules,
        found.all().isEmpty() ? earlier.found : found);
  }

  /** Speeds go with the last nodes that they could be for. */
  public Site without(Set<SitePart> parts) {
    Nodes read = parts.contains(SitePart.NODES) ? Nodes.NONE : nodes;
    Map<String, Integer> sizes = parts.contains(SitePart.NODE_SIZE) ? Map.of() : nodes.sizes;
    boolean hasSpeeds = !parts.contains(SitePart.SPEED) && (read.file != null || !sizes.isEmpty());
    Scheduler configured = parts.contains(SitePart.SLURM_CONF) ? Scheduler.UNKNOWN : scheduler;
    return new Site(
        parts.contains(SitePart.CAPACITY) ? Capacities.NONE : capacities,
        new Nodes(
            read.file,
            read.listed,
            sizes,
            hasSpeeds ? nodes.speeds : Map.of(),
            read.allCpus,
            read.allNodes),
        new Scheduler(
            configured.file,
            configured.slurm,
            parts.contains(SitePart.POLICY) ? null : scheduler.policy),
        rules.without(parts),
        found);
  }

  /** What options have stated, without all that was read from files among the inputs. */
  public Site withoutFound() {
    return new Site(
        capacities.files.stream().anyMatch(this::wasFound)
            ? new Capacities(List.of(), capacities.typed, Map.of(), Map.of())
            : capacities,
        wasFound(nodes.file) ? new Nodes(null, List.of(), nodes.sizes, nodes.speeds) : nodes,
        wasFound(scheduler.file) ? new Scheduler(null, null, scheduler.policy) : scheduler);
  }

  /** The parts of which anything is known. */
  public List<SitePart> parts() {
    return Arrays.stream(SitePart.values())
        .filter(part -> !without(Set.of(part)).equals(this))
        .toList();
  }

  /**
   * What was said of the pools, without the contents of files: the options of the measure stage.
   */
  public Site poolsAsStated() {
    return new Site(
        new Capacities(capacities.files, capacities.typed, Map.of(), Map.of()),
        new Nodes(nodes.file, List.of(), nodes.sizes, nodes.speeds),
        Scheduler.UNKNOWN);
  }

  /** A value for POOL replaces an earlier one for TRACE/POOL too, which would otherwise win. */
  private static <T> SortedMap<String, T> replacing(Map<String, T> earlier, Map<String, T> later) {
    SortedMap<String, T> both = new TreeMap<>(earlier);
    both.keySet()
        .removeIf(name -> later.keySet().stream().anyMatch(pool -> name.endsWith("/" + pool)));
    both.putAll(later);
    return both;
  }
}

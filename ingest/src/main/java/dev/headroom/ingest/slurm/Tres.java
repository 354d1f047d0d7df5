package dev.headroom.ingest.slurm;

import dev.headroom.ingest.record.Caveat;
import dev.headroom.ingest.record.LogFindings;
import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.RowsReader;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.tables.SkipReason;
import dev.headroom.ingest.text.BadValue;
import dev.headroom.ingest.text.Cells;
import dev.headroom.ingest.text.Numbers;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Slurm's trackable resources of a job.
 *
 * @param counts by name, such as {@code cpu} or {@code gres/gpu:a100}; only GPUs, shares of them,
 *     processors, nodes, and memory in megabytes
 * @param isEmpty whether the record lists no resource at all
 */
public record Tres(SortedMap<String, Long> counts, boolean isEmpty) {
  public static final Tres EMPTY = new Tres(Collections.emptySortedMap(), true);

  private static final String CPU = "cpu";
  private static final String NODE = "node";
  private static final String MEMORY = "mem";
  private static final Pattern AMOUNT_OF_MEMORY =
      Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)([KMGTP]?)");
  private static final String GPU = "gres/gpu";
  private static final String TYPED_GPU = GPU + ":";

  /** Some releases print the number of the GPU plugin, 7696487, in place of its name. */
  private static final Pattern GPU_GRES =
      Pattern.compile(
          "(?:gres[:/])?(?:gpu|7696487)(?::(?<type>(?!\\d+K?$)[^:]+))?(?::(?<count>\\d+K?))?");

  private static final Pattern ANY_GRES = Pattern.compile("[\\w./-]+(:[\\w.-]+)+");

  /** Reads {@code cpu=8,gres/gpu:a100=4,gres/gpu=4}, or the {@code gpu:a100:4} of AllocGRES. */
  public static Tres parse(String text) {
    if (Cells.isMissing(text)) {
      return EMPTY;
    }
    SortedMap<String, Long> counts = new TreeMap<>();
    for (String entry : text.split(",")) {
      int equals = entry.lastIndexOf('=');
      if (equals < 0) {
        addGres(entry.strip(), text, counts);
      } else if (entry.startsWith(MEMORY + "=")) {
        megabytes(entry.substring(equals + 1).strip())
            .ifPresent(amount -> counts.put(MEMORY, amount));
      } else if (isCounted(entry.substring(0, equals).strip())) {
        counts.put(entry.substring(0, equals).strip(), count(entry.substring(equals + 1).strip()));
      }
    }
    return new Tres(counts, false);
  }

  private static void addGres(String entry, String text, Map<String, Long> counts) {
    Matcher gpus = GPU_GRES.matcher(entry);
    if (gpus.matches()) {
      counts.merge(
          gpus.group("type") == null ? GPU : TYPED_GPU + gpus.group("type"),
          count(Objects.requireNonNullElse(gpus.group("count"), "1")),
          Long::sum);
    } else if (entry.matches("(gres[:/])?(shard|mps):.*")) {
      counts.put("gres/shard", 1L);
    } else if (!ANY_GRES.matcher(entry).matches()) {
      throw new BadValue(text, "a list of resources");
    }
  }

  /**
   * Up to Slurm 20.02, the GPUs may stand in a GRES column alone, beside a TRES column without
   * them.
   */
  public Tres withGpusOf(Tres gres) {
    if (gres.isEmpty || amount(Resource.GPU) > 0) {
      return this;
    }
    SortedMap<String, Long> both = new TreeMap<>(counts);
    both.putAll(gres.counts);
    return new Tres(both, false);
  }

  /** Not gres/gpumem or gres/gpuutil, which are no counts of GPUs. */
  public static boolean isCounted(String name) {
    return name.equals(CPU)
        || name.equals(NODE)
        || name.equals(MEMORY)
        || name.equals(GPU)
        || name.startsWith(TYPED_GPU)
        || isShare(name);
  }

  /** Sets aside the record of a job that has these resources and no whole GPU. */
  public void skipWithoutGpus(LogRecord record, LogFindings findings) {
    if (counts.entrySet().stream()
        .anyMatch(count -> isShare(count.getKey()) && count.getValue() > 0)) {
      record.skip(SkipReason.NO_GPUS, "it holds only a share of one");
      findings.add(Caveat.GPU_SHARES);
    }
    record.skip(SkipReason.NO_GPUS);
  }

  private static boolean isShare(String name) {
    return name.startsWith("gres/shard") || name.startsWith("gres/mps");
  }

  /** A whole number. Without --noconvert, sacct writes 2048 as 2K. */
  public static long count(String text) {
    boolean kibi = text.endsWith("K");
    long thousandths =
        RowsReader.amount(kibi ? text.substring(0, text.length() - 1) : text, Numbers.PLAIN);
    return Math.min(
        Integer.MAX_VALUE, Math.round((double) thousandths * (kibi ? 1024 : 1) / JobRow.MILLI));
  }

  /** These resources, with the processors from a column of their own if they list none. */
  public Tres withCpus(long cpus) {
    SortedMap<String, Long> more = new TreeMap<>(counts);
    more.putIfAbsent(CPU, cpus);
    return new Tres(more, false);
  }

  /** These resources, which were asked for, with the processors that the job got if it got any. */
  public Tres withGrantedCpus(long cpus) {
    SortedMap<String, Long> granted = new TreeMap<>(counts);
    granted.merge(CPU, cpus, Math::max);
    return new Tres(granted, false);
  }

  /** The untyped count of GPUs is their total; only without it are the typed ones summed. */
  public long amount(Resource resource) {
    if (resource == Resource.CPU) {
      return counts.getOrDefault(CPU, 0L);
    }
    return counts.containsKey(GPU)
        ? counts.get(GPU)
        : typed().values().stream().mapToLong(Long::longValue).sum();
  }

  /** An amount of memory such as 512G, in which a plain number counts megabytes. */
  public static Optional<Long> megabytes(String text) {
    Matcher amount = AMOUNT_OF_MEMORY.matcher(text);
    if (!amount.matches()) {
      return Optional.empty();
    }
    int power = amount.group(2).isEmpty() ? 0 : "KMGTP".indexOf(amount.group(2)) - 1;
    return Optional.of(Math.round(Math.scalb(Double.parseDouble(amount.group(1)), 10 * power)));
  }

  /** 0 if it is not listed. */
  public long memoryMb() {
    return counts.getOrDefault(MEMORY, 0L);
  }

  /** 0 if they are not listed. */
  public int nodes() {
    return counts.getOrDefault(NODE, 0L).intValue();
  }

  /** The type of the GPUs, or several joined by '+'; empty if none is named. */
  public String gpuType() {
    if (typed().isEmpty()) {
      return "";
    }
    return typed().keySet().stream()
        .map(name -> name.substring(TYPED_GPU.length()))
        .collect(Collectors.joining("+"));
  }

  private SortedMap<String, Long> typed() {
    return counts.subMap(TYPED_GPU, TYPED_GPU + Character.MAX_VALUE);
  }
}

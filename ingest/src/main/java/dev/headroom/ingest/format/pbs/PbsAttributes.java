package dev.headroom.ingest.format.pbs;

import dev.headroom.ingest.record.LogRecord;
import dev.headroom.ingest.record.RowsReader;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.tables.Resource;
import dev.headroom.ingest.text.Numbers;
import dev.headroom.ingest.text.Spans;
import dev.headroom.ingest.text.Times;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code key=value} pairs of one event. A value with a space stands in quotes, of the kind that
 * it does not hold.
 */
final class PbsAttributes {
  private static final Pattern PAIR =
      Pattern.compile("(?<!\\S)([\\w.-]++)=(?:\"([^\"]*+)\"(?!\\S)|'([^']*+)'(?!\\S)|(\\S*+))");
  private static final Pattern GPUS = Pattern.compile("(?<![\\w-])(?:ngpus|gpus?)=([^:+)#]*)");
  private static final Pattern CPUS = Pattern.compile("(?<![\\w-])(?:ncpus|ppn)=([^:+)#]*)");
  private static final Pattern CHUNKS = Pattern.compile("(\\d{1,7})(:.*)?");

  private static final Pattern SLOTS = Pattern.compile("[/,](\\d{1,6})(?:-(\\d{1,6}))?");

  private final Map<String, String> values = new HashMap<>();

  PbsAttributes(String text) {
    for (Matcher pair = PAIR.matcher(text); pair.find(); ) {
      values.putIfAbsent(
          pair.group(1), pair.group(pair.group(2) != null ? 2 : pair.group(3) != null ? 3 : 4));
    }
  }

  String text(String key) {
    return values.getOrDefault(key, "");
  }

  String account() {
    return text(values.containsKey("account") ? "account" : "project");
  }

  /** A time in epoch seconds, where 0 means that there is none. */
  long time(String key) {
    long time = RowsReader.amount(text(key), Numbers.PLAIN);
    return time == 0 ? LogRecord.NONE : Times.withinRange(time, text(key));
  }

  long walltime() {
    String limit = text("Resource_List.walltime");
    return Spans.isNoLimit(limit)
        ? LogRecord.NONE
        : limit.contains(":") ? Spans.clock(limit) : Spans.millis(limit, Numbers.PLAIN);
  }

  /**
   * The job's GPUs or processors, in thousandths. The server adds up the chunks of a request only
   * for some resources, so without a total they are added up here. Sites of TORQUE and Moab each
   * use one of several fields.
   */
  long milliAmount(Resource resource) {
    return resource == Resource.GPU
        ? firstAboveZero(
            () -> total("ngpus"),
            () -> sumOfChunks(text("exec_vnode"), GPUS, 0),
            () -> sumOfChunks(text("Resource_List.select"), GPUS, 0),
            () -> sumOfChunks(text("Resource_List.nodes"), GPUS, 0),
            () -> total("gpus"),
            () -> total("gpu"),
            () -> sumOfChunks(text("Resource_List.nodect"), GPUS, 0),
            () -> slots(text("exec_gpus")))
        : firstAboveZero(
            // A queue of TORQUE may give ncpus a default, beside the nodes that a job asks for.
            () ->
                Math.max(
                    total("ncpus"),
                    text("Resource_List.select").isEmpty()
                        ? sumOfChunks(text("Resource_List.nodes"), CPUS, JobRow.MILLI)
                            + total("procs")
                        : 0),
            () -> sumOfChunks(text("exec_vnode"), CPUS, 0),
            () -> sumOfChunks(text("Resource_List.select"), CPUS, JobRow.MILLI),
            () -> slots(text("exec_host")));
  }

  /** Whether a suspension frees this resource. A server can be told to free only some. */
  boolean releases(Resource resource) {
    String released = text("resources_released");
    return released.isEmpty() || (resource == Resource.GPU ? GPUS : CPUS).matcher(released).find();
  }

  private long total(String resource) {
    return RowsReader.amount(text("Resource_List." + resource), Numbers.PLAIN);
  }

  private static long firstAboveZero(LongSupplier... amounts) {
    return Arrays.stream(amounts)
        .mapToLong(LongSupplier::getAsLong)
        .filter(amount -> amount > 0)
        .findFirst()
        .orElse(0);
  }

  /**
   * Of {@code 2:ncpus=8:ngpus=4+ngpus=1}, in which a leading number repeats its chunk.
   *
   * @param unstated what a chunk has that does not name the resource
   */
  private static long sumOfChunks(String chunks, Pattern each, long unstated) {
    double sum = 0;
    for (String chunk : chunks.isEmpty() ? new String[0] : chunks.split("\\+")) {
      Matcher amount = each.matcher(chunk);
      Matcher copies = CHUNKS.matcher(chunk);
      sum +=
          (double) (amount.find() ? RowsReader.amount(amount.group(1), Numbers.PLAIN) : unstated)
              * (copies.matches() ? Integer.parseInt(copies.group(1)) : 1);
    }
    return (long) sum;
  }

  /** Of TORQUE's list of what a job got, such as {@code n1/0-3,6+n2/0}, in thousandths. */
  private static long slots(String list) {
    return JobRow.MILLI
        * SLOTS
            .matcher(list)
            .results()
            .mapToLong(
                range ->
                    range.group(2) == null
                        ? 1
                        : Math.max(
                            0, Long.parseLong(range.group(2)) - Long.parseLong(range.group(1)) + 1))
            .sum();
  }
}

package dev.headroom.ingest.nodes;

import dev.headroom.data.io.Location;
import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about the nodes of pools.
 *
 * @param file the absolute address of a file of nodes; null if there is none
 * @param sizes the GPUs of a node, by POOL or TRACE/POOL
 * @param speeds by type of card; these win over the file
 */
public record NodeOptions(
    @Nullable String file, SortedMap<String, Integer> sizes, SortedMap<String, Double> speeds) {
  public static final NodeOptions NONE =
      new NodeOptions(null, Collections.emptySortedMap(), Collections.emptySortedMap());

  /** A size under this name is for every pool that has no other nodes. */
  static final String EVERY_POOL = "";

  /** Takes sizes that are each POOL=N or N, and speeds that are each TYPE=X. */
  public static NodeOptions of(@Nullable String file, List<String> sizes, List<String> speeds) {
    NodeOptions options =
        new NodeOptions(
            file == null ? null : Location.of(file).toString(), new TreeMap<>(), new TreeMap<>());
    for (String entry : sizes) {
      String size = entry.substring(entry.lastIndexOf('=') + 1).strip();
      if (!size.matches("0*[1-9]\\d{0,5}")) {
        throw UserError.invalid(
            "--node-size", entry, "POOL=N or N, with a whole number of GPUs from 1 to 999,999");
      }
      options.sizes.put(
          entry.substring(0, Math.max(0, entry.lastIndexOf('='))).strip(), Integer.parseInt(size));
    }
    for (String entry : speeds) {
      int equals = entry.lastIndexOf('=');
      if (equals < 1) {
        throw UserError.invalid("--speed", entry, "TYPE=X, as in a100=2.5");
      }
      String type = entry.substring(0, equals).strip();
      options.speeds.put(
          type, speed("--speed of " + Words.quote(type), entry.substring(equals + 1).strip()));
    }
    return options;
  }

  /**
   * Reads a speed. It is never in the thousands, so a comma is a decimal mark. The name is for the
   * message if it is none.
   */
  public static double speed(String name, String text) {
    double speed =
        text.matches("\\d{0,9}[.,]?\\d{1,20}([eE][+-]?\\d{1,2})?")
            ? Double.parseDouble(text.replace(',', '.'))
            : 0;
    if (speed < 0.001 || speed > 1_000) {
      throw UserError.invalid(
          name, Words.quote(text), "a number from 0.001 to 1000, where 2 is twice as fast as 1");
    }
    return speed;
  }
}

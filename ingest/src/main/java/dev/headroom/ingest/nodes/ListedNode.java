package dev.headroom.ingest.nodes;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.slurm.Gres;
import dev.headroom.ingest.tables.Resource;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A node as a file lists it.
 *
 * @param pools the pools or partitions that it serves; none if the file does not say
 * @param type empty if the file does not say
 * @param speed null if the file does not say
 * @param cpus those that jobs can have; 0 if the file does not say
 * @param memoryMb the same for its memory
 * @param weight Slurm uses nodes of a lower one first
 */
public record ListedNode(
    String name,
    List<String> pools,
    int gpus,
    String type,
    @Nullable Double speed,
    int cpus,
    long memoryMb,
    long weight)
    implements Serializable {
  /** A node of which only the GPUs are known. */
  public ListedNode(
      String name, List<String> pools, int gpus, String type, @Nullable Double speed) {
    this(name, pools, gpus, type, speed, 0, 0, 1);
  }

  /** A node from Slurm, whose size is its GPUs or its processors. */
  static ListedNode ofSlurm(
      String name,
      List<String> pools,
      Gres gres,
      int processors,
      long memoryMb,
      Resource resource) {
    boolean byGpus = resource == Resource.GPU;
    return new ListedNode(
        name,
        pools,
        byGpus ? gres.gpus() : processors,
        byGpus ? gres.type() : "",
        null,
        processors,
        memoryMb,
        1);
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

  /** Each type of card that it has. */
  public Stream<String> types() {
    return Arrays.stream(type.split("\\+")).filter(one -> !one.isEmpty());
  }

  public ListedNode in(List<String> otherPools) {
    return new ListedNode(name, otherPools, gpus, type, speed, cpus, memoryMb, weight);
  }

  public ListedNode named(String otherName) {
    return new ListedNode(otherName, pools, gpus, type, speed, cpus, memoryMb, weight);
  }

  public ListedNode withGpus(int otherGpus) {
    return new ListedNode(name, pools, otherGpus, type, speed, cpus, memoryMb, weight);
  }

  ListedNode withWeight(long otherWeight) {
    return new ListedNode(name, pools, gpus, type, speed, cpus, memoryMb, otherWeight);
  }
}

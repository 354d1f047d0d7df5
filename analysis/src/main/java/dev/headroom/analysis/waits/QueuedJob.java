package dev.headroom.analysis.waits;

import dev.headroom.data.spark.Packer;
import dev.headroom.data.spark.Unpacker;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A job as the walk sees it. Times are in milliseconds, and amounts in thousandths of a GPU.
 *
 * @param pool the number of its pool
 * @param arrival its submission; its start, where that is earlier or the log has no submit time
 * @param need its size; 0 if that is unknown
 * @param waitEnd its first start, or when it stopped waiting without one
 * @param allocations the start, the end and the amount of each that has some length, in order of
 *     time
 * @param nodeLists the nodes of each of those; none in a pool without nodes
 */
@SuppressWarnings("ArrayRecordComponent") // Millions are made, and none is compared.
record QueuedJob(
    int pool,
    long arrival,
    String id,
    String account,
    long need,
    Fate fate,
    long waitEnd,
    long[] allocations,
    List<String> nodeLists) {

  /** By pool, then in arrival order. The rest only keeps equal ids in a fixed order. */
  static final Comparator<QueuedJob> ORDER =
      (left, right) -> {
        int order = Integer.compare(left.pool, right.pool);
        order = order != 0 ? order : Long.compare(left.arrival, right.arrival);
        order = order != 0 ? order : left.id.compareTo(right.id);
        order = order != 0 ? order : Long.compare(left.waitEnd, right.waitEnd);
        return order != 0 ? order : Arrays.compare(left.allocations, right.allocations);
      };

  private static final List<Fate> FATES = List.of(Fate.values());

  /** How a wait ended. */
  enum Fate {
    STARTED,
    CANCELLED,
    /** It was still waiting at the log's latest timestamp. */
    PENDING,
    /** It never started, and the log does not say for how long it waited. */
    LEFT_UNSEEN,
    /** It ran, and the log does not say when it was submitted. */
    SUBMITTED_UNSEEN;

    boolean ran() {
      return this == STARTED || this == SUBMITTED_UNSEEN;
    }
  }

  long waitMillis() {
    return waitEnd - arrival;
  }

  /** When it last held GPUs or waited. */
  long departure() {
    return allocations.length == 0 ? waitEnd : allocations[allocations.length - 2];
  }

  void pack(Packer out) {
    out.putLong(pool)
        .putLong(arrival)
        .putText(id)
        .putText(account)
        .putLong(need)
        .putLong(FATES.indexOf(fate))
        .putLong(waitMillis())
        .putLong(allocations.length);
    for (int index = 0; index < allocations.length; index += 3) {
      out.putLong(allocations[index] - arrival)
          .putLong(allocations[index + 1] - arrival)
          .putLong(allocations[index + 2]);
    }
    out.putLong(nodeLists.size());
    nodeLists.forEach(out::putText);
  }

  static QueuedJob unpack(Unpacker in) {
    int pool = in.getInt();
    long arrival = in.getLong();
    String id = in.getText();
    String account = in.getText();
    long need = in.getLong();
    Fate fate = FATES.get(in.getInt());
    long waitEnd = arrival + in.getLong();
    long[] allocations = new long[in.getInt()];
    for (int index = 0; index < allocations.length; index += 3) {
      allocations[index] = arrival + in.getLong();
      allocations[index + 1] = arrival + in.getLong();
      allocations[index + 2] = in.getLong();
    }
    int lists = in.getInt();
    return new QueuedJob(
        pool,
        arrival,
        id,
        account,
        need,
        fate,
        waitEnd,
        allocations,
        lists == 0 ? List.of() : Stream.generate(in::getText).limit(lists).toList());
  }
}

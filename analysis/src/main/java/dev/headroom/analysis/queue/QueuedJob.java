package dev.headroom.analysis.queue;

import dev.headroom.data.spark.Packer;
import dev.headroom.data.spark.Unpacker;
import java.util.Comparator;
import java.util.List;

/**
 * A job as the walk sees it. Times are in milliseconds, and GPUs in thousandths.
 *
 * @param group the number of its {@link LinkedPools}
 * @param pool its pool's place among those, or {@link #NO_POOL}
 * @param arrival its submission; its start, where that is earlier or the log has no submit time
 * @param need its size; 0 if that is unknown
 * @param waitEnd its first start, or when it stopped waiting without one
 * @param runs those that have some length, in order of time
 */
public record QueuedJob(
    int group,
    int pool,
    long arrival,
    String id,
    Request request,
    long need,
    Fate fate,
    long waitEnd,
    List<Run> runs) {
  /** In place of the pool of a job without GPUs. */
  public static final int NO_POOL = -1;

  /** By group, then in arrival order. The rest only keeps equal ids in a fixed order. */
  public static final Comparator<QueuedJob> ORDER =
      (left, right) -> {
        int order = Integer.compare(left.group, right.group);
        order = order != 0 ? order : Long.compare(left.arrival, right.arrival);
        order = order != 0 ? order : left.id.compareTo(right.id);
        order = order != 0 ? order : Long.compare(left.waitEnd, right.waitEnd);
        order = order != 0 ? order : Integer.compare(left.pool, right.pool);
        return order != 0 ? order : left.runs.toString().compareTo(right.runs.toString());
      };

  private static final List<Fate> FATES = List.of(Fate.values());

  /** A stretch in which the job held a constant amount. Its list of nodes may be empty. */
  public record Run(long start, long end, long gpus, String nodeList) {}

  /** How a wait ended. */
  public enum Fate {
    STARTED,
    CANCELLED,
    /** It was still waiting at the log's latest timestamp. */
    PENDING,
    /** It never started, and the log does not say for how long it waited. */
    LEFT_UNSEEN,
    /** It ran, and has no wait to report: its submission is unknown, or it only takes up room. */
    ONLY_RAN;

    public boolean ran() {
      return this == STARTED || this == ONLY_RAN;
    }
  }

  public long waitMillis() {
    return waitEnd - arrival;
  }

  /** Whether its wait can be given causes. */
  public boolean queues() {
    return waitEnd > arrival && need > 0;
  }

  /** When it last held anything or waited. */
  public long departure() {
    return runs.isEmpty() ? waitEnd : runs.get(runs.size() - 1).end();
  }

  public void pack(Packer out) {
    out.putLong(group).putLong(pool).putLong(arrival).putText(id);
    request.pack(out);
    out.putLong(need).putLong(FATES.indexOf(fate)).putLong(waitMillis()).putLong(runs.size());
    for (Run run : runs) {
      out.putLong(run.start - arrival)
          .putLong(run.end - arrival)
          .putLong(run.gpus)
          .putText(run.nodeList);
    }
  }

  public static QueuedJob unpack(Unpacker in) {
    int group = in.getInt();
    int pool = in.getInt();
    long arrival = in.getLong();
    String id = in.getText();
    Request request = Request.unpack(in);
    long need = in.getLong();
    Fate fate = FATES.get(in.getInt());
    long waitEnd = arrival + in.getLong();
    Run[] runs = new Run[in.getInt()];
    for (int index = 0; index < runs.length; index++) {
      runs[index] =
          new Run(arrival + in.getLong(), arrival + in.getLong(), in.getLong(), in.getText());
    }
    return new QueuedJob(group, pool, arrival, id, request, need, fate, waitEnd, List.of(runs));
  }
}

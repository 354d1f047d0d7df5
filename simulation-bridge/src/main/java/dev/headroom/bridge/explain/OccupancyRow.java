package dev.headroom.bridge.explain;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.ExactSum;
import dev.headroom.data.table.Millis;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.workload.Schedule;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A row of the occupancy table. */
public record OccupancyRow(
    @Doc("The policy, or the baseline.") String policy,
    @Doc(value = "The start of the stretch, on the log's clock.", unit = "s") double fromS,
    @Doc(value = "Its end.", unit = "s") double toS,
    @Doc(value = "The mean held by the job that is followed.", unit = "GPUs") double jobGpus,
    @Doc(value = "By the other large jobs.", unit = "GPUs") double largeGpus,
    @Doc(value = "By the rest.", unit = "GPUs") double smallGpus)
    implements Serializable {
  public static final Table<OccupancyRow> TABLE =
      Table.of(
          "occupancy",
          OccupancyRow.class,
          "An explanation: both schedules around the loss, in up to 300 equal stretches.");

  private static final int STRETCHES = 300;

  static List<OccupancyRow> of(
      String policy, FullSchedule record, int followed, long largeFrom, long from, long to) {
    long width = (to - from) / STRETCHES + 1;
    int count = (int) ((to - from) / width) + 1;
    long end = from + count * width;
    ExactSum[] held = Stream.generate(ExactSum::new).limit(3L * count).toArray(ExactSum[]::new);
    for (Schedule.Run run : record.runs()) {
      long milliGpus = record.replay().jobs().milliGpus(run.job());
      int sort = run.job() == followed ? 0 : milliGpus >= largeFrom ? 1 : 2;
      for (long time = Math.max(from, run.start()); time < Math.min(end, run.end()); ) {
        int index = (int) ((time - from) / width);
        long until = Math.min(run.end(), from + (index + 1) * width);
        held[3 * index + sort].addProduct(milliGpus, until - time);
        time = until;
      }
    }
    return IntStream.range(0, count)
        .mapToObj(
            index ->
                new OccupancyRow(
                    policy,
                    Millis.toSeconds(from + index * width),
                    Millis.toSeconds(from + (index + 1) * width),
                    held[3 * index].over(width, JobRow.MILLI),
                    held[3 * index + 1].over(width, JobRow.MILLI),
                    held[3 * index + 2].over(width, JobRow.MILLI)))
        .toList();
  }
}

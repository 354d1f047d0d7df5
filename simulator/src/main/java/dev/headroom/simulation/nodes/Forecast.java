package dev.headroom.simulation.nodes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * When jobs would be done if each in turn took the GPUs that would finish it first, after their
 * work in hand. Times count from now, and spilling is left out.
 */
public final class Forecast {
  /** The time of a GPU that is not to be used, and the end of a job that finds too few others. */
  public static final long NEVER = Long.MAX_VALUE;

  private final NodeLayout layout;
  private final long load;
  private final long drain;
  private final long[] freeAt;
  private final int[] models;

  /** Starts with every GPU free now, holding the model that it last ran. */
  public Forecast(FreeGpus gpus, long load, long drain) {
    this(
        gpus.layout(),
        load,
        drain,
        new long[gpus.layout().gpus()],
        IntStream.range(0, gpus.layout().gpus()).map(gpus::model).toArray());
  }

  private Forecast(NodeLayout layout, long load, long drain, long[] freeAt, int[] models) {
    this.layout = layout;
    this.load = load;
    this.drain = drain;
    this.freeAt = freeAt;
    this.models = models;
  }

  public Forecast copy() {
    return new Forecast(layout, load, drain, freeAt.clone(), models.clone());
  }

  /** These GPUs are busy until a time. */
  public void hold(int[] gpus, long until) {
    for (int gpu : gpus) {
      freeAt[gpu] = Math.max(freeAt[gpu], until);
    }
  }

  /** The same with a job of some model. */
  public void run(int[] gpus, long until, int model) {
    hold(gpus, until);
    for (int gpu : gpus) {
      models[gpu] = model;
    }
  }

  /** No GPU takes a job before a time. */
  public void pauseUntil(long time) {
    Arrays.setAll(freeAt, gpu -> Math.max(freeAt[gpu], time));
  }

  /** Plans one more job, and gives its end. */
  public long add(int count, long work, int model) {
    long[] ends = new long[freeAt.length];
    int best = 0;
    for (int gpu = 0; gpu < ends.length; gpu++) {
      ends[gpu] = end(freeAt[gpu], isWarm(gpu, model), layout.speedOf(gpu), work);
      best = ends[gpu] < ends[best] ? gpu : best;
    }
    int[] gpus =
        count == 1
            ? new int[] {best}
            : IntStream.range(0, ends.length)
                .boxed()
                .sorted(Comparator.comparingLong(gpu -> ends[gpu]))
                .limit(count)
                .mapToInt(Integer::intValue)
                .toArray();
    long end =
        end(
            Arrays.stream(gpus).mapToLong(gpu -> freeAt[gpu]).max().orElseThrow(),
            Arrays.stream(gpus).allMatch(gpu -> isWarm(gpu, model)),
            Arrays.stream(gpus).mapToDouble(layout::speedOf).min().orElseThrow(),
            work);
    run(gpus, end, model);
    return end;
  }

  private boolean isWarm(int gpu, int model) {
    return model != FreeGpus.NONE && models[gpu] == model;
  }

  private long end(long start, boolean warm, double speed, long work) {
    long length = (warm ? 0 : load) + NodeAllocation.ticks(work, 1 / speed) + drain;
    return length > NEVER - start ? NEVER : start + length;
  }
}

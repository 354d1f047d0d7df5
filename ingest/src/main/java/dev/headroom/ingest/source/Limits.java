package dev.headroom.ingest.source;

/** Bounds far above real use, so that a wrong or hostile file is refused before it fills memory. */
public final class Limits {
  public static final int LINE_BYTES = 1 << 20;
  public static final int JSON_RECORD_BYTES = 16 << 20;
  public static final int JSON_NESTING = 64;

  /** Layers of compression and archives; a {@code .tar.gz} has two. */
  public static final int WRAPPINGS = 6;

  public static final long GPUS_A_JOB = 1_000_000;
  public static final int POOLS_A_TRACE = 10_000;

  /** In a file of nodes, or in one list of them. */
  public static final int NODES = 200_000;

  /** In one range of array tasks that never started. */
  public static final int TASKS_A_RANGE = 100_000;

  private Limits() {}
}

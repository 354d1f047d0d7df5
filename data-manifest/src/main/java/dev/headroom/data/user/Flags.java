package dev.headroom.data.user;

/**
 * The flags whose values are refused outside the command line's own code. Each is spelled here, for
 * its declaration and for the errors about it.
 */
public final class Flags {
  public static final String CAPACITY = "--capacity";
  public static final String COLUMN = "--column";
  public static final String FORMAT = "--format";
  public static final String FROM = "--from";
  public static final String MAX_GPUS = "--max-gpus";
  public static final String MERGE = "--merge";
  public static final String COHORT = "--cohort";
  public static final String NODE_SIZE = "--node-size";
  public static final String NODES = "--nodes";
  public static final String POOL = "--pool";
  public static final String SPEED = "--speed";
  public static final String TARGET_BAND = "--target-band";
  public static final String TO = "--to";

  private Flags() {}
}

package dev.headroom.ingest.record;

/** What a pool is, where a format offers a choice. */
public enum PoolBy {
  PARTITION,
  GPU_TYPE,
  ACCOUNT,
  QOS,
  USER,
  NONE
}

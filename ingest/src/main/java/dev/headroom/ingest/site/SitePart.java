package dev.headroom.ingest.site;

/**
 * A part of what a folder remembers about its cluster, named for the option that states it where
 * there is one.
 */
public enum SitePart {
  CAPACITY,
  NODES,
  NODE_SIZE,
  SPEED,
  SLURM_CONF,
  POLICY,
  PARTITIONS,
  LIMITS,
  DOWNTIME,
  WINDOW,
  QUEUES
}

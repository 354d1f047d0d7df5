package dev.headroom.ingest.site;

/** A part of what a folder remembers about its cluster, named for the option that states it. */
public enum SitePart {
  CAPACITY,
  NODES,
  NODE_SIZE,
  SPEED,
  SLURM_CONF,
  POLICY
}

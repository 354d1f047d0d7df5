package dev.headroom.pipeline;

/** A part of what a folder remembers about its cluster, named for the option that states it. */
public enum SitePart {
  CAPACITY,
  NODES,
  NODE_SIZE,
  SPEED,
  SLURM_CONF,
  POLICY
}

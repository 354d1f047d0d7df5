package dev.headroom.simulation.nodes;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The rules by which a job's GPUs are chosen from the free ones. The lowest number breaks every
 * tie.
 */
public enum PlacementRule {
  /**
   * While no node holds the rest of the job, all of the node with most free; then the fullest node
   * that does. This is best fit.
   */
  COMPACT {
    @Override
    void fill(FreeGpus free, Choice choice) {
      while (choice.missing() > 0) {
        int holding = free.fullestWith(choice.missing());
        free.takeFrom(holding == FreeGpus.NONE ? free.emptiest() : holding, choice);
      }
    }
  },

  /** The lowest-numbered free GPUs. */
  FIRST {
    @Override
    void fill(FreeGpus free, Choice choice) {
      while (choice.missing() > 0) {
        free.takeFrom(free.firstWithAny(), choice);
      }
    }
  },

  /**
   * Node by node: those with fewest free first for a job smaller than a node, else those with most.
   * The research notes in kbmt327-dev/scientific-os-research call this compact, though it splits
   * small jobs.
   */
  FULLEST {
    @Override
    void fill(FreeGpus free, Choice choice) {
      boolean small = choice.missing() < free.layout().largestNode();
      while (choice.missing() > 0) {
        free.takeFrom(small ? free.fullestWith(1) : free.emptiest(), choice);
      }
    }
  },

  /** The fastest free GPUs. */
  FASTEST {
    @Override
    void fill(FreeGpus free, Choice choice) {
      while (choice.missing() > 0) {
        free.takeFrom(free.fastestWithAny(), choice);
      }
    }
  },

  /** GPUs that hold the job's model, then the others; the fastest first within each. */
  WARM {
    @Override
    void fill(FreeGpus free, Choice choice) {
      free.takeWarm(choice);
      FASTEST.fill(free, choice);
    }
  };

  /** Their names, as users type them. */
  public static List<String> names() {
    return Arrays.stream(values()).map(PlacementRule::toString).toList();
  }

  public static PlacementRule named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** Takes GPUs until the choice is complete. There are enough free ones. */
  abstract void fill(FreeGpus free, Choice choice);

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

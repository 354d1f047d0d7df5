package dev.headroom.simulation.nodes;

import java.util.Arrays;

/** The GPUs of one job, while a placement rule collects them. */
final class Choice {
  private final int model;
  private final int[] gpus;
  private int size;

  Choice(int count, int model) {
    this.model = model;
    gpus = new int[count];
  }

  int model() {
    return model;
  }

  int missing() {
    return gpus.length - size;
  }

  void add(int gpu) {
    gpus[size++] = gpu;
  }

  /** In ascending order. */
  int[] gpus() {
    if (gpus.length > 1) {
      Arrays.sort(gpus);
    }
    return gpus;
  }
}

package dev.headroom.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InferenceTest {
  @Test
  void nextToNothingIsInferredWhereNothingWasPlanted() {
    Inference.Score score = Inference.score(4, 15_000, false);
    assertThat(score.otherOutages()).isZero();
    assertThat(score.otherLimits()).isLessThanOrEqualTo(score.users() / 50);
  }

  @Test
  void mostOfWhatWasPlantedIsFound() {
    Inference.Score score = Inference.score(4, 15_000, true);
    assertThat(score.outagesFound()).isEqualTo(score.outages()).isPositive();
    assertThat(2 * score.limitsFound()).isGreaterThanOrEqualTo(score.limits());
  }
}

package dev.headroom.bridge.advise;

import dev.headroom.data.user.Words;
import dev.headroom.ingest.slurm.SlurmScheduling;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Turns Slurm's backfill window, and the weights of size, age and fair share. */
record PriorityKnobs(SlurmScheduling today) {

  private static final long USUAL_WINDOW_MINUTES = 1_440;
  private static final long LEAST_WEIGHT = 1_000;
  private static final long LOWERED_BY = 5;

  /** Slurm adds the weighted factors up in 32 bits. */
  private static final long MOST_WEIGHT = 1_000_000_000;

  /** Takes the jobs' longest time limit, in milliseconds. */
  List<Knob> all(long longestLimit) {
    Knob window = window(Duration.ofMillis(longestLimit).toMinutes());
    Knob size = raised(SlurmScheduling.SIZE, "job size", 1, 5, 20);
    return List.of(
        window,
        size,
        // Priority does nothing for a large job whose start lies beyond the window.
        Knob.pair(size, window),
        lowered(SlurmScheduling.SIZE, "job size"),
        raised(SlurmScheduling.AGE, "age", 1, 5),
        raised(SlurmScheduling.FAIR_SHARE, "fair share", 1, 5),
        lowered(SlurmScheduling.FAIR_SHARE, "fair share"));
  }

  private Knob window(long longestMinutes) {
    String stated = today.settings().get("window");
    long before = stated == null ? USUAL_WINDOW_MINUTES : Long.parseLong(stated.replace("m", ""));
    String key = SlurmScheduling.PARAMETERS;
    return Knob.of(
        Stream.of(Math.min(longestMinutes, SlurmScheduling.LONGEST_WINDOW_MINUTES))
            .filter(minutes -> minutes > before)
            .map(
                minutes ->
                    Step.of(
                            Step.setting("bf_window", minutes),
                            "lengthen the backfill window from "
                                + Words.duration(60.0 * before)
                                + " to "
                                + Words.duration(60.0 * minutes),
                            Lines.conf(
                                key
                                    + "="
                                    + today
                                        .withParameter("bf_window", minutes.toString())
                                        .stated()
                                        .get(key)),
                            Lines.conf(
                                key
                                    + "="
                                    + today.stated().getOrDefault(key, "bf_window=" + before)))
                        .withCaveat(
                            "A longer window costs slurmctld time, and a higher bf_resolution makes"
                                + " up for that.")));
  }

  /** Takes multiples of the greatest of the other weights. */
  private Knob raised(String key, String factor, long... multiples) {
    long others =
        Stream.of(SlurmScheduling.SIZE, SlurmScheduling.AGE, SlurmScheduling.FAIR_SHARE)
            .filter(other -> !other.equals(key))
            .mapToLong(this::weight)
            .reduce(LEAST_WEIGHT, Math::max);
    Stream<Step> steps =
        Arrays.stream(multiples)
            .map(multiple -> Math.min(MOST_WEIGHT, multiple * others))
            .filter(weight -> weight > weight(key))
            .mapToObj(weight -> weighted(key, factor, weight));
    Step multifactor =
        step(
                "PriorityType",
                "priority/multifactor",
                "priority/basic",
                "turn on multifactor priority")
            .withCaveat("A change of PriorityType takes a restart of slurmctld.");
    return Knob.of(isBasic() ? steps.map(multifactor::plus) : steps);
  }

  /** No factor is turned off, since a site has it for reasons that a mean wait does not show. */
  private Knob lowered(String key, String factor) {
    return Knob.of(
        Stream.of(weight(key) / LOWERED_BY)
            .filter(weight -> weight > 0 && !isBasic())
            .map(weight -> weighted(key, factor, weight)));
  }

  private Step weighted(String key, String factor, long weight) {
    long before = weight(key);
    return step(
        key,
        weight,
        before,
        (weight > before ? "raise" : "lower")
            + " the priority weight of "
            + factor
            + " from "
            + Words.count(before)
            + " to "
            + Words.count(weight));
  }

  private boolean isBasic() {
    return today.stated().getOrDefault("PriorityType", "").endsWith("basic");
  }

  private long weight(String key) {
    return NumberUtils.toLong(today.stated().get(key));
  }

  private static Step step(String key, Object value, Object before, String summary) {
    return Step.of(
        Step.setting(key, value),
        summary,
        Lines.conf(key + "=" + value),
        Lines.conf(key + "=" + before));
  }
}

package dev.headroom.bridge.study.spec;

import dev.headroom.data.user.Words;
import dev.headroom.simulation.boundary.Axis;
import dev.headroom.simulation.boundary.BusyModel;
import dev.headroom.simulation.boundary.Frequency;
import dev.headroom.simulation.boundary.MatchedModel;
import dev.headroom.simulation.boundary.PoolModel;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.workload.Durations;
import dev.headroom.simulation.workload.JobClass;
import dev.headroom.simulation.workload.JobLimits;
import dev.headroom.simulation.workload.PoolScale;
import dev.headroom.simulation.workload.Scheduler;
import dev.headroom.simulation.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One workload under one policy, with its large class at one or more sizes.
 *
 * @param place its value of each axis and of each setting, as text
 * @param label the same for the axes alone, without the policy
 * @param sizes the stated sizes of the large class; empty if there are none
 */
public record SweepCell(
    Map<String, String> place,
    String label,
    PoolModel model,
    Durations durations,
    Scheduler scheduler,
    List<Size> sizes) {
  /**
   * A size of the large class.
   *
   * @param ratio as stated, and so not rounded to a step
   * @param place how the spec names it
   */
  public record Size(long step, double ratio, Map<String, String> place) {}

  public Workload at(long step) {
    return model.at(step).with(durations);
  }

  /** Makes a cell of settings that are each sound, and notes those that do not go together. */
  public static Optional<SweepCell> of(
      SpecValue root,
      Map<String, String> place,
      String label,
      Map<Setting, SpecValue> settings,
      List<Map.Entry<Setting, SpecValue>> sizes,
      PolicySpec policy) {
    Builder builder = new Builder(root, settings);
    long gpus = Math.round(builder.number(Setting.GPUS, MatchedModel.PUBLISHED_GPUS));
    double load = builder.number(Setting.LOAD, MatchedModel.PUBLISHED_LOAD);
    Frequency frequency =
        builder.is(Setting.FREQUENCY, Setting.FLOOR)
            ? Frequency.measured(0)
            : Frequency.stated(builder.number(Setting.FREQUENCY, 0.002));
    Optional<PoolModel> model =
        settings.containsKey(Setting.CONCURRENCY)
            ? builder.matched(gpus, load, frequency)
            : builder
                .background(gpus)
                .map(background -> new BusyModel(gpus, background, frequency, load));
    Durations durations = builder.durations();
    CellHardware hardware = new CellHardware(settings);
    Scheduler scheduler =
        new Scheduler(
            policy,
            builder.number(Setting.RESTART_COST, 0),
            builder.number(Setting.ESTIMATE_ERROR, 0),
            builder.scale(gpus).on(hardware.of(gpus, policy, root), hardware.models()));
    return model.map(
        found ->
            new SweepCell(
                place,
                label,
                found,
                durations,
                scheduler,
                sizes.stream()
                    .flatMap(size -> size(size.getKey(), size.getValue(), found).stream())
                    .toList()));
  }

  private static Optional<Size> size(Setting setting, SpecValue node, PoolModel model) {
    Axis axis = model.ratios();

    double ratio =
        node.asNumber().orElseThrow() / (setting == Setting.LARGE_NEED ? (double) axis.steps() : 1);
    if (axis.step(ratio) > axis.highest()) {
      node.complain(
          ratio > 1
              ? "is larger than the pool of " + axis.steps()
              : "is not feasible: frequency x ratio must stay under load / concurrency");
      return Optional.empty();
    }
    return Optional.of(new Size(axis.step(ratio), ratio, Map.of(setting.toString(), node.text())));
  }

  private record Builder(SpecValue root, Map<Setting, SpecValue> settings) {
    double number(Setting setting, double usual) {
      return Optional.ofNullable(settings.get(setting)).flatMap(SpecValue::asNumber).orElse(usual);
    }

    boolean is(Setting setting, String word) {
      return Optional.ofNullable(settings.get(setting))
          .filter(node -> node.text().equals(word))
          .isPresent();
    }

    /** Complains of a setting, if it is given. */
    void refuse(Setting setting, String mistake) {
      Optional.ofNullable(settings.get(setting)).ifPresent(node -> node.complain(mistake));
    }

    Optional<PoolModel> matched(long gpus, double load, Frequency frequency) {
      for (Setting mix :
          List.of(Setting.NEEDS, Setting.WEIGHTS, Setting.WEIGHT_RATIO, Setting.NEEDS_AT_GPUS)) {
        refuse(mix, "cannot stand beside concurrency, to which the mix is fitted");
      }
      if (gpus < 64) {
        refuse(Setting.GPUS, "must be at least 64 where the mix is fitted to a concurrency");
        return Optional.empty();
      }
      return Optional.of(new MatchedModel(number(Setting.CONCURRENCY, 0), frequency, load, gpus));
    }

    Optional<List<JobClass>> background(long gpus) {
      List<Double> needs = numbers(Setting.NEEDS);
      List<Double> weights = numbers(Setting.WEIGHTS);
      if (needs.isEmpty()) {
        root.get("workload").complain("give needs, or a concurrency to fit them to");
        return Optional.empty();
      }
      if (!weights.isEmpty()) {
        refuse(Setting.WEIGHT_RATIO, "cannot stand beside weights");
      }
      if (!weights.isEmpty() && weights.size() != needs.size()) {
        refuse(
            Setting.WEIGHTS,
            "has "
                + Words.count(weights.size(), "weight")
                + " for "
                + Words.count(needs.size(), "need"));
        return Optional.empty();
      }
      List<JobClass> classes = new ArrayList<>();
      for (int index = 0; index < needs.size(); index++) {
        double need =
            needs.get(index) * (double) gpus / number(Setting.NEEDS_AT_GPUS, (double) gpus);
        double weight =
            weights.isEmpty()
                ? StrictMath.pow(number(Setting.WEIGHT_RATIO, 1), index)
                : weights.get(index);
        if (need != Math.rint(need)
            || need > (double) gpus
            || weight == 0
            || Double.isInfinite(weight)) {
          refuse(
              Setting.NEEDS,
              "a need of "
                  + Words.amount(need)
                  + " must be whole, fit the pool of "
                  + gpus
                  + ", and have a weight above 0");
          return Optional.empty();
        }
        classes.add(new JobClass(Math.round(need), weight));
      }
      return Optional.of(classes);
    }

    PoolScale scale(long gpus) {
      PoolScale scale = PoolScale.USUAL.withGpus((double) gpus);
      return settings.containsKey(Setting.TIME_LIMIT)
          ? scale.withLimits(new JobLimits.Same(number(Setting.TIME_LIMIT, 0)))
          : scale;
    }

    Durations durations() {
      if (is(Setting.DURATIONS, "log-normal")) {
        return new Durations(Durations.Shape.LOG_NORMAL, number(Setting.VARIATION, 1));
      }
      refuse(Setting.VARIATION, "needs 'durations: log-normal'");
      return Durations.EXPONENTIAL;
    }

    private List<Double> numbers(Setting setting) {
      return Stream.ofNullable(settings.get(setting))
          .flatMap(node -> node.items().stream())
          .map(item -> item.asNumber().orElseThrow())
          .toList();
    }
  }

  /** A place as tables show it: {@code load=0.7 policy=easy}. */
  public static String spell(Map<String, String> place) {
    return place.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + entry.getValue())
        .collect(Collectors.joining(" "));
  }
}

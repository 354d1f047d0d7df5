package dev.headroom.bridge.study.spec;

import dev.headroom.data.user.Words;
import dev.headroom.simulation.own.PolicyCatalog;
import dev.headroom.simulation.own.PolicyFault;
import dev.headroom.simulation.policy.PolicySpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Crosses a spec's cases, axes and policies. */
public final class SweepGrid {
  public static final String CASE = "case";
  public static final String POLICY = "policy";

  private static final int MOST_CELLS = 10_000;

  /** Some of a cell's settings, and the axes' values that led to them. */
  private record Partial(Map<Setting, SpecValue> settings, Map<String, String> axes) {
    Partial with(Map<Setting, SpecValue> more, String axis, String value) {
      Partial next = new Partial(new LinkedHashMap<>(settings), new LinkedHashMap<>(axes));
      next.settings.putAll(more);
      next.axes.put(axis, value);
      return next;
    }
  }

  private final SpecValue root;
  private boolean sound = true;

  private SweepGrid(SpecValue root) {
    this.root = root;
  }

  /** In the order of the file, with the policy changing fastest. Empty if a setting is wrong. */
  public static List<SweepCell> of(SpecValue root, PolicyCatalog catalog) {
    return new SweepGrid(root).read(catalog);
  }

  private List<SweepCell> read(PolicyCatalog catalog) {
    List<Partial> partials =
        cases(new Partial(settings(root.get("workload"), List.of()), Map.of()));
    List<Map.Entry<Setting, SpecValue>> variedSizes = new ArrayList<>();
    SpecValue vary = root.get("vary");
    for (String key : vary.keys(Setting.KEYS)) {
      Setting setting = Setting.named(key);
      List<SpecValue> values = values(vary.get(key), setting);
      if (partials.stream().anyMatch(partial -> partial.settings.containsKey(setting))) {
        vary.get(key).complain("is also set in the workload or in a case");
      }
      if (setting.isSize()) {
        values.forEach(value -> variedSizes.add(Map.entry(setting, value)));
      } else if (partials.size() * (long) values.size() > MOST_CELLS) {
        vary.complain("makes more than the limit of " + Words.count(MOST_CELLS) + " cells");
      } else {
        partials =
            partials.stream()
                .flatMap(
                    partial ->
                        values.stream()
                            .map(value -> partial.with(Map.of(setting, value), key, value.text())))
                .toList();
      }
    }
    List<PolicySpec> policies =
        root.get("policies").items().stream()
            .flatMap(name -> policy(name, catalog).stream())
            .distinct()
            .toList();
    List<SweepCell> cells = new ArrayList<>();
    for (Partial partial : sound ? partials : List.<Partial>of()) {
      for (PolicySpec policy : policies.isEmpty() ? List.of(PolicySpec.SRPT) : policies) {
        cell(partial, variedSizes, policy).ifPresent(cells::add);
      }
    }
    return cells;
  }

  private static Optional<PolicySpec> policy(SpecValue node, PolicyCatalog catalog) {
    try {
      return Optional.of(catalog.parse(node.text()));
    } catch (IllegalArgumentException | PolicyFault e) {
      node.complain(String.valueOf(e.getMessage()).replaceFirst("^Invalid policy: ", ""));
      return Optional.empty();
    }
  }

  private Optional<SweepCell> cell(
      Partial partial, List<Map.Entry<Setting, SpecValue>> variedSizes, PolicySpec policy) {
    Map<String, String> place = new LinkedHashMap<>(partial.axes);
    List<Map.Entry<Setting, SpecValue>> sizes = new ArrayList<>(variedSizes);
    partial.settings.forEach(
        (setting, node) -> {
          if (setting.isSize()) {
            sizes.add(Map.entry(setting, node));
          } else {
            place.put(setting.toString(), node.text());
          }
        });
    place.put(POLICY, policy.toString());
    return SweepCell.of(
        root, place, SweepCell.spell(partial.axes), partial.settings, sizes, policy);
  }

  private List<Partial> cases(Partial workload) {
    List<Partial> cases = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (SpecValue item : root.get("cases").items()) {
      String name =
          item.get("name").isPresent() ? item.get("name").text() : String.valueOf(cases.size() + 1);
      if (!names.add(name)) {
        item.get("name").complain("is that of an earlier case");
      }
      cases.add(workload.with(settings(item, List.of("name")), CASE, name));
    }
    return cases.isEmpty() ? List.of(workload) : cases;
  }

  private Map<Setting, SpecValue> settings(SpecValue mapping, List<String> otherKeys) {
    Map<Setting, SpecValue> settings = new LinkedHashMap<>();
    for (String key :
        mapping.keys(Stream.concat(otherKeys.stream(), Setting.KEYS.stream()).toList())) {
      if (!otherKeys.contains(key)) {
        sound &= Setting.named(key).accepts(mapping.get(key));
        settings.put(Setting.named(key), mapping.get(key));
      }
    }
    return settings;
  }

  private List<SpecValue> values(SpecValue axis, Setting setting) {
    List<SpecValue> values = axis.items();
    Set<String> seen = new HashSet<>();
    for (SpecValue value : values) {
      sound &= setting.accepts(value);
      if (!seen.add(value.text())) {
        value.complain("is listed twice");
      }
      if ((setting == Setting.NEEDS || setting == Setting.WEIGHTS || setting == Setting.SPEEDS)
          && !value.isList()) {
        axis.complain("must be a list of lists, as in [[1, 2], [1, 2, 4]]");
      }
    }
    return values;
  }
}

package dev.headroom.ingest.slurm;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a cluster's Slurm orders and backfills its queue. Names, units and defaults are those of
 * slurm.conf(5).
 *
 * @param settings of the policy {@code slurm}, as they would be typed
 * @param remarks sentences on what the policy leaves out, and on values that Slurm itself does not
 *     take
 */
public record SlurmScheduling(
    Map<String, String> settings, List<String> remarks, Map<String, String> stated) {
  public static final String AGE = "PriorityWeightAge";
  public static final String SIZE = "PriorityWeightJobSize";
  public static final String FAIR_SHARE = "PriorityWeightFairshare";
  private static final List<String> WEIGHTS = List.of(AGE, SIZE, FAIR_SHARE);

  private static final Map<String, String> SIGNS_OF_OLD_RELEASES =
      Map.of(
          "SLURM_VERSION", "(1?\\d|2[0-2]|23\\.0\\d)(\\..*)?",
          "SelectType", "(select/)?cons_res",
          "FastSchedule", ".+",
          "AccountingStorageType", ".*filetxt");

  private static final List<String> SIGNS =
      List.of(
          "ClusterName",
          "SlurmctldHost",
          "ControlMachine",
          "SchedulerType",
          "SchedulerParameters",
          "PriorityType",
          AGE,
          SIZE,
          FAIR_SHARE);

  /** The weights of the factors that a site's other files give, with the policy's keys for them. */
  private static final Map<String, String> WEIGHTS_OF_SITE =
      new TreeMap<>(
          Map.of(
              "PriorityWeightQOS",
              "qos",
              "PriorityWeightPartition",
              "partition",
              "PriorityWeightAssoc",
              "association"));

  private static final String TRES = "PriorityWeightTRES";
  public static final String PARAMETERS = "SchedulerParameters";

  /** The keys that the settings are made from. */
  public static final List<String> KEYS =
      Stream.of(
              WEIGHTS,
              WEIGHTS_OF_SITE.keySet(),
              List.of(
                  TRES,
                  PARAMETERS,
                  "PriorityType",
                  "PriorityMaxAge",
                  "PriorityDecayHalfLife",
                  "PriorityFavorSmall",
                  "PreemptParameters"))
          .flatMap(Collection::stream)
          .toList();

  /** Minutes, or with colons and days: M, M:S, H:M:S, D-H, D-H:M, D-H:M:S. */
  private static final Pattern TIME =
      Pattern.compile("(?:(\\d{1,6})-)?(\\d{1,8})(?::(\\d{1,8}))?(?::(\\d{1,8}))?");

  public static final long LONGEST_WINDOW_MINUTES = 43_200;
  private static final long GREATEST_DEPTH = 1_000_000;
  private static final long GREATEST_ARRAY_DEPTH = 1_000;

  /**
   * Takes a slurm.conf, or what {@code scontrol show config} prints, and whether the site's
   * partitions and limits are known too.
   */
  public static SlurmScheduling read(String file, boolean knowsSite) throws IOException {
    SlurmConf conf = SlurmConf.read(file);
    if (SIGNS.stream().allMatch(key -> conf.setting(key).isEmpty())) {
      throw new UserError(
          file
              + ": this sets none of "
              + Words.some(SIGNS, 5)
              + ". Give a slurm.conf, or what 'scontrol show config' prints.");
    }
    if (!backfills(conf)) {
      throw invalid(
          conf,
          "SchedulerType",
          "a scheduler that backfills, as the policy slurm does. The nearest to this one is fcfs");
    }
    SlurmScheduling scheduling = of(conf);
    scheduling.remarks.addAll(UnmodelledSettings.remarks(conf, knowsSite));
    if (!conf.missingIncludes().isEmpty()) {
      scheduling.remarks.add(
          "Slurm's configuration includes "
              + Words.some(conf.missingIncludes(), 5)
              + ", which could not be read. What 'scontrol show config' prints has every setting.");
    }
    return scheduling;
  }

  /**
   * The same with one key of the configuration changed. Refuses a value that Slurm would not take,
   * or would ignore.
   */
  public SlurmScheduling with(String key, String value) {
    SortedMap<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.putAll(stated);
    SlurmScheduling before = of(SlurmConf.of(values));
    values.put(key, value);
    SlurmScheduling after = of(SlurmConf.of(values));
    for (String remark : after.remarks) {
      if (!before.remarks.contains(remark) && remark.matches("Slurm (takes no|ignores) .*")) {
        throw new UserError(remark.replaceFirst("\\. (So does|It uses) .*", "."));
      }
    }
    if (key.startsWith("PriorityWeight")
        && !UnmodelledSettings.isOff(value)
        && !new SlurmScheduling(new LinkedHashMap<>(), new ArrayList<>(), values)
            .isMultifactor(SlurmConf.of(values))) {
      throw new UserError(
          "Slurm ignores every weight under priority/basic. Put --set"
              + " PriorityType=priority/multifactor before it.");
    }
    return new SlurmScheduling(after.settings, remarks, after.stated);
  }

  /** The same with one item of SchedulerParameters, such as bf_window, set. */
  public SlurmScheduling withParameter(String name, String value) {
    Stream<String> others =
        parameters(SlurmConf.of(stated))
            .filter(
                item -> !item.isEmpty() && !item.toLowerCase(Locale.ROOT).startsWith(name + "="));
    return with(
        PARAMETERS,
        Stream.concat(others, Stream.of(name + "=" + value)).collect(Collectors.joining(",")));
  }

  private static SlurmScheduling of(SlurmConf conf) {
    Map<String, String> stated = new TreeMap<>();
    Stream.of(
            KEYS,
            SIGNS_OF_OLD_RELEASES.keySet(),
            List.of("AccountingStorageEnforce", "ClusterName"))
        .flatMap(Collection::stream)
        .filter(key -> !conf.value(key).isEmpty())
        .forEach(key -> stated.put(key, conf.value(key)));
    if (!conf.missingIncludes().isEmpty()) {
      // A setting that is absent may be in a file that is missing.
      stated.putIfAbsent("AccountingStorageType", "accounting_storage/slurmdbd");
    }
    SlurmScheduling scheduling =
        new SlurmScheduling(new LinkedHashMap<>(), new ArrayList<>(), stated);
    boolean multifactor = scheduling.isMultifactor(conf);
    scheduling.readParameter(conf, "bf_window", "window", "m", LONGEST_WINDOW_MINUTES);
    scheduling.readParameter(conf, "bf_max_job_test", "depth", "", GREATEST_DEPTH);
    scheduling.readParameter(
        conf, "bf_max_job_array_resv", "array-depth", "", GREATEST_ARRAY_DEPTH);
    if (parameters(conf)
        .filter(item -> item.matches("(?i)bf_interval=.*"))
        .limit(1)
        .anyMatch(item -> item.endsWith("=-1"))) {
      scheduling.settings.put("backfill", "false");
    }
    if ((conf.value(PARAMETERS) + conf.value("PreemptParameters"))
        .matches("(?i).*youngest_first.*")) {
      scheduling.settings.put("youngest-first", "true");
    }
    if (multifactor) {
      scheduling.readPriority(conf);
    }
    return scheduling;
  }

  /** Whether a configuration sets up a scheduler that the policy stands for. */
  public static boolean backfills(SlurmConf conf) {
    return SIGNS.stream().anyMatch(key -> conf.setting(key).isPresent())
        && !conf.value("SchedulerType").matches("(?i)(sched/)?builtin");
  }

  private void readParameter(
      SlurmConf conf, String parameter, String setting, String unit, long most) {
    parameters(conf)
        .filter(item -> item.toLowerCase(Locale.ROOT).startsWith(parameter + "="))
        .findFirst()
        .ifPresent(
            item -> {
              // Slurm reads the digits that a value begins with.
              String digits = item.substring(parameter.length() + 1).replaceFirst("\\D.*", "");
              long value = digits.isEmpty() || digits.length() > 9 ? 0 : Long.parseLong(digits);
              if (value >= 1 && value <= most) {
                settings.put(setting, value + unit);
              } else {
                remarks.add(
                    "Slurm takes no "
                        + item
                        + ", which is not from 1 to "
                        + Words.count(most)
                        + ". It uses its default, and so does the policy.");
              }
            });
  }

  /** Up to Slurm 23.02 the default is basic, under which no weight counts. */
  private boolean isMultifactor(SlurmConf conf) {
    if (!conf.value("PriorityType").isEmpty()) {
      return !conf.value("PriorityType").matches("(?i)(priority/)?basic");
    }
    Optional<String> signOfAge = signOfOldRelease(conf);
    boolean hasWeights =
        KEYS.stream()
            .anyMatch(
                key ->
                    key.startsWith("PriorityWeight") && !UnmodelledSettings.isOff(conf.value(key)));
    if (hasWeights && signOfAge.isPresent()) {
      remarks.add(
          "No PriorityType is set, and "
              + signOfAge.get()
              + " shows a Slurm before 23.11, which then ignores the weights. So does the policy.");
    } else if (hasWeights && conf.value("SLURM_VERSION").isEmpty()) {
      remarks.add(
          "No PriorityType is set, so the weights count only from Slurm 23.11 on, as they do here."
              + " For an older Slurm, give what 'scontrol show config' prints.");
    }
    return signOfAge.isEmpty();
  }

  /** The version, if that is before 23.11, or else a setting that 23.11 no longer takes. */
  private static Optional<String> signOfOldRelease(SlurmConf conf) {
    return SIGNS_OF_OLD_RELEASES.entrySet().stream()
        .filter(sign -> conf.value(sign.getKey()).matches(sign.getValue()))
        .map(sign -> sign.getKey() + "=" + conf.value(sign.getKey()))
        .sorted()
        .findFirst();
  }

  private void readPriority(SlurmConf conf) {
    boolean hasDatabase =
        stated.getOrDefault("AccountingStorageType", "").matches("(?i).*slurmdbd");
    List<String> ignored =
        Stream.of(AGE, FAIR_SHARE).filter(key -> !hasDatabase && weight(conf, key) > 0).toList();
    if (!ignored.isEmpty()) {
      remarks.add(
          "Slurm ignores "
              + String.join(" and ", ignored)
              + " unless AccountingStorageType is accounting_storage/slurmdbd. So does the"
              + " policy.");
    }
    if (hasDatabase && readWeight(conf, AGE, "age")) {
      readTime(conf, "PriorityMaxAge", "max-age");
    }
    if (readWeight(conf, SIZE, "size")
        && conf.value("PriorityFavorSmall").matches("(?i)yes|true|up|1")) {
      settings.put("favor-small", "true");
    }
    if (hasDatabase && readWeight(conf, FAIR_SHARE, "fairshare")) {
      readTime(conf, "PriorityDecayHalfLife", "half-life");
    }
    WEIGHTS_OF_SITE.forEach((key, setting) -> readWeight(conf, key, setting));
    for (Map.Entry<String, String> resource :
        List.of(
            Map.entry("cpu", "cpus"), Map.entry("mem", "memory"), Map.entry("gres/gpu", "gpus"))) {
      Matcher weight =
          Pattern.compile("(?i)(?:^|,)" + resource.getKey() + "=(\\d{1,10})(,|$)")
              .matcher(conf.value(TRES));
      if (weight.find()) {
        settings.put(resource.getValue(), weight.group(1));
      }
    }
  }

  /** Says whether the factor has any weight. */
  private boolean readWeight(SlurmConf conf, String key, String setting) {
    long weight = weight(conf, key);
    if (weight > 0) {
      settings.put(setting, String.valueOf(weight));
    }
    return weight > 0;
  }

  private static long weight(SlurmConf conf, String key) {
    return conf.setting(key).map(line -> line.wholeNumber(key)).orElse(0L);
  }

  private void readTime(SlurmConf conf, String key, String setting) {
    String value = conf.value(key);
    Matcher time = TIME.matcher(value);
    if (value.matches("(?i)infinite|unlimited|-1")) {
      settings.put(setting, "none");
    } else if (time.matches()) {
      long[] parts =
          IntStream.rangeClosed(1, 4)
              .mapToLong(
                  group -> Long.parseLong(Objects.requireNonNullElse(time.group(group), "0")))
              .toArray();
      boolean startsWithHours = time.group(1) != null || time.group(4) != null;
      long seconds =
          startsWithHours
              ? ((24 * parts[0] + parts[1]) * 60 + parts[2]) * 60 + parts[3]
              : 60 * parts[1] + parts[2];
      // Slurm rounds these up to whole minutes.
      long minutes = (seconds + 59) / 60;
      settings.put(
          setting,
          minutes % 1_440 == 0
              ? minutes / 1_440 + "d"
              : minutes % 60 == 0 ? minutes / 60 + "h" : minutes + "m");
    } else if (!value.isEmpty()) {
      throw invalid(conf, key, "a time as Slurm writes it, such as 7-0 or 12:00:00");
    }
  }

  static Stream<String> parameters(SlurmConf conf) {
    return Arrays.stream(conf.value("SchedulerParameters").split(",")).map(String::strip);
  }

  private static UserError invalid(SlurmConf conf, String key, String rule) {
    return conf.setting(key).orElseThrow().invalid(key, rule);
  }
}

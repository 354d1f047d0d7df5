package dev.headroom.ingest.kueue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.headroom.ingest.text.BadValue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Amounts of GPUs in Kubernetes' notation. */
public final class Quantities {

  /** The names under which device plugins offer accelerators. A MIG slice counts as one. */
  private static final Pattern GPU =
      Pattern.compile(
          "(.+/)?gpu|nvidia\\.com/mig-.+|gpu\\.intel\\.com/(i915|xe)|habana\\.ai/gaudi|google\\.com/tpu");

  private static final Pattern QUANTITY =
      Pattern.compile(
          "\\+?(\\d{1,20}\\.?\\d{0,20}|\\.\\d{1,20})(?:[eE]([+-]?\\d{1,2})|([KMGTPE])i|([numkMGTPE]))?");

  /** By powers of 1,000, with no suffix at the dash. */
  private static final String DECIMAL = "num-kMGTPE";

  private static final String BINARY = "-KMGTPE";

  /** A quota that stands for no limit is cut to this, in thousandths, so that sums stay exact. */
  private static final BigDecimal MOST = BigDecimal.valueOf(1_000_000_000_000L);

  private Quantities() {}

  public static boolean isGpu(String resource) {
    return GPU.matcher(resource).matches();
  }

  /** In thousandths, rounded up as Kubernetes does. */
  public static long thousandths(String quantity) {
    Matcher parts = QUANTITY.matcher(quantity.strip());
    if (!parts.matches()) {
      throw new BadValue(quantity, "a quantity such as 8 or 500m");
    }
    int power =
        parts.group(2) != null
            ? Integer.parseInt(parts.group(2))
            : parts.group(4) != null
                ? 3 * (DECIMAL.indexOf(parts.group(4)) - DECIMAL.indexOf('-'))
                : 0;
    long factor = parts.group(3) == null ? 1 : 1L << (10 * BINARY.indexOf(parts.group(3)));
    return new BigDecimal(parts.group(1))
        .multiply(BigDecimal.valueOf(factor))
        .scaleByPowerOfTen(power + 3)
        .min(MOST)
        .setScale(0, RoundingMode.CEILING)
        .longValueExact();
  }

  /** The GPUs among some resources, in thousandths, by the resource's name. */
  public static Map<String, Long> gpus(JsonNode resources) {
    Map<String, Long> gpus = new TreeMap<>();
    resources
        .fieldNames()
        .forEachRemaining(
            name -> {
              if (isGpu(name)) {
                gpus.put(name, thousandths(resources.path(name).asText()));
              }
            });
    return gpus;
  }
}

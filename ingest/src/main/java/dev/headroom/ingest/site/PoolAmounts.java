package dev.headroom.ingest.site;

import dev.headroom.data.user.UserError;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.ingest.text.Numbers;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads options of the form POOL=GPUS. */
public final class PoolAmounts {
  private static final Pattern LIST = Pattern.compile("([^=,]+=[\\d.]+,)+[^=,]+=[\\d.]+");
  private static final long MOST_GPUS = 100 * Limits.GPUS_A_JOB;

  private PoolAmounts() {}

  /** Thousandths of a GPU by pool. A value may hold several pairs, with commas between. */
  public static SortedMap<String, Long> parse(String option, List<String> values) {
    return parse(option, "POOL", values);
  }

  /** The same by another kind of name, as the help spells it. */
  public static SortedMap<String, Long> parse(String option, String kind, List<String> values) {
    SortedMap<String, Long> amounts = new TreeMap<>();
    for (String value : values) {
      for (String pair : LIST.matcher(value).matches() ? value.split(",") : new String[] {value}) {
        int equals = pair.lastIndexOf('=');
        if (equals < 1) {
          throw UserError.invalid(option, pair, kind + "=GPUS");
        }
        amounts.put(
            pair.substring(0, equals).strip(),
            milliGpus(option, pair.substring(equals + 1).strip()));
      }
    }
    return amounts;
  }

  /** Reads one amount of GPUs, as thousandths. The name is for the message if it is none. */
  public static long milliGpus(String name, String text) {
    UserError invalid =
        UserError.invalid(
            name,
            Words.quote(text),
            "a number of GPUs above 0 and up to "
                + Words.count(MOST_GPUS)
                + ", with no thousands separator");
    Numbers numbers =
        new Numbers(
            cell -> {
              throw invalid;
            });
    long milliGpus = Numbers.isNumber(text) ? numbers.thousandths(text) : 0;
    if (milliGpus <= 0 || milliGpus > MOST_GPUS * JobRow.MILLI) {
      throw invalid;
    }
    return milliGpus;
  }
}

package dev.headroom.ingest.slurm;

import dev.headroom.data.user.Words;
import dev.headroom.ingest.source.Limits;
import dev.headroom.ingest.text.AmbiguousValue;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * The tasks of an array that have not started, which Slurm keeps as one record with an id such as
 * {@code 12_[1-99:2,200%4]}. A step follows the colon, and the most that may run at once the
 * percent sign.
 *
 * @param tasks the id of each, such as {@code 12_1}
 * @param isCutShort whether Slurm left out further tasks, to keep the id short
 */
public record ArrayRange(List<String> tasks, boolean isCutShort) {
  private static final Pattern ID =
      Pattern.compile("(\\d+_)\\[(?:0x(\\p{XDigit}+)|([\\d,:-]*+)(\\.\\.\\.)?)(?:%\\d+)?]");
  private static final Pattern RANGE =
      Pattern.compile("(\\d{1,18})(?:-(\\d{1,18})(?::([1-9]\\d{0,8}))?)?");

  /**
   * Empty for any other id.
   *
   * @throws AmbiguousValue if it has more tasks than the limit
   */
  public static Optional<ArrayRange> of(String jobId) {
    Matcher id = ID.matcher(jobId);
    if (!id.matches()) {
      return Optional.empty();
    }
    boolean isCutShort = id.group(4) != null;
    // The last number before the dots may have lost digits.
    long[] numbers =
        (id.group(2) != null
                ? numbersOfMask(id.group(2))
                : numbers(isCutShort ? id.group(3).replaceFirst("[^,]*$", "") : id.group(3)))
            .limit(Limits.TASKS_A_RANGE + 1)
            .toArray();
    if (numbers.length > Limits.TASKS_A_RANGE) {
      throw new AmbiguousValue(
          jobId,
          "has more than the limit of "
              + Words.count(Limits.TASKS_A_RANGE, "task")
              + " that never started. Take the line out.");
    }
    return numbers.length == 0
        ? Optional.empty()
        : Optional.of(
            new ArrayRange(
                Arrays.stream(numbers).mapToObj(task -> id.group(1) + task).toList(), isCutShort));
  }

  private static LongStream numbers(String ranges) {
    return RANGE
        .matcher(ranges)
        .results()
        .flatMapToLong(
            range -> {
              long first = Long.parseLong(range.group(1));
              long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
              long step = range.group(3) == null ? 1 : Long.parseLong(range.group(3));
              return LongStream.iterate(first, task -> task <= last, task -> task + step);
            });
  }

  /** Slurm's database has a bit for each task, and its JSON shows that. */
  private static LongStream numbersOfMask(String hex) {
    return LongStream.range(0, 4L * hex.length())
        .filter(
            task ->
                (Character.digit(hex.charAt(hex.length() - 1 - (int) (task / 4)), 16) >> (task % 4)
                        & 1)
                    == 1);
  }
}

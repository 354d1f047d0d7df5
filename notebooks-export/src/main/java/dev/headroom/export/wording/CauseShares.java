package dev.headroom.export.wording;

import dev.headroom.analysis.queue.Reason;
import dev.headroom.analysis.waits.WaitCauseRow;
import dev.headroom.data.user.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Some jobs' waiting by cause, the greatest first. Each stated limit stands by itself, and the
 * subjects of any other cause together.
 */
public record CauseShares(List<Share> all) {
  /** A cause with less of the waiting is not worth a line. */
  private static final double LEAST_SHARE = 0.02;

  /**
   * One cause's part of the waiting, from 0 to 1.
   *
   * @param reason with the subject that has the most
   * @param hasOthers whether other subjects have a part that matters
   */
  public record Share(Reason reason, boolean hasOthers, double share) {
    public String words() {
      return CauseWords.of(reason, hasOthers);
    }

    /** The cause, with its share in brackets. */
    public String phrase() {
      String words = words();
      return (words.endsWith(")") ? words.substring(0, words.length() - 1) + ", " : words + " (")
          + Words.share(share)
          + ")";
    }
  }

  static CauseShares of(List<WaitCauseRow> rows) {
    double total = rows.stream().mapToDouble(WaitCauseRow::waitS).sum();
    Map<Reason, List<WaitCauseRow>> byCause =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    row ->
                        new Reason(
                            row.cause(),
                            row.cause() == Reason.Kind.LIMIT && !row.inferred() ? subject(row) : "",
                            row.inferred()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    List<Share> shares = new ArrayList<>();
    byCause.forEach(
        (cause, own) -> {
          double seconds = own.stream().mapToDouble(WaitCauseRow::waitS).sum();
          WaitCauseRow main = Collections.max(own, Comparator.comparingDouble(WaitCauseRow::waitS));
          shares.add(
              new Share(
                  new Reason(cause.kind(), subject(main), cause.inferred()),
                  main.waitS() < 0.95 * seconds,
                  seconds / total));
        });
    shares.sort(Comparator.comparingDouble(share -> -share.share));
    return new CauseShares(shares);
  }

  /** The greatest few that matter. */
  public List<Share> greatest(int most) {
    return all.stream().filter(share -> share.share >= LEAST_SHARE).limit(most).toList();
  }

  public double of(Reason.Kind kind) {
    return all.stream()
        .filter(share -> share.reason.kind() == kind)
        .mapToDouble(Share::share)
        .sum();
  }

  /** What is put down to inferred causes of one kind. */
  public double inferred(Reason.Kind kind) {
    return all.stream()
        .filter(share -> share.reason.kind() == kind && share.reason.inferred())
        .mapToDouble(Share::share)
        .sum();
  }

  public boolean isMostlyUnexplained() {
    return of(Reason.Kind.UNEXPLAINED) > 0.5;
  }

  private static String subject(WaitCauseRow row) {
    return Objects.requireNonNullElse(row.subject(), "");
  }
}

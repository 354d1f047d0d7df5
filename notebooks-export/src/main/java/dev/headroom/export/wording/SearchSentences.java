package dev.headroom.export.wording;

import dev.headroom.bridge.search.SearchFindings;
import dev.headroom.data.user.Words;
import dev.headroom.simulation.boundary.BoundarySensitivity;
import dev.headroom.simulation.boundary.Crossing;
import java.util.ArrayList;
import java.util.List;

/** Says in words what a search's figures do not: that it left its range, or bent its model. */
public final class SearchSentences {

  private SearchSentences() {}

  private static String of(BoundarySensitivity.Disagreement found) {
    return "The two detectors disagree at a ratio of "
        + Words.fixed(found.ratio(), 2)
        + ": alpha is "
        + Words.fixed(found.alpha(), 2)
        + ", and the growth of the backlog "
        + Words.fixed(found.backlogGrowth(), 2)
        + ".";
  }

  public static List<String> of(SearchFindings found) {
    List<String> notes = new ArrayList<>();
    Double end = found.rangeEnd();
    if (end != null && found.outcome() == Crossing.Outcome.NONE) {
      notes.add(
          "No boundary: the tested job keeps up at every size to "
              + (end == 1
                  ? "the whole pool."
                  : Words.share(end) + " of the pool, the largest that can be simulated."));
    } else if (end != null) {
      notes.add(
          "The boundary is below the range: the tested job's wait keeps growing even at "
              + Words.share(end)
              + " of the pool.");
    }
    if (found.possibleFrom() != null) {
      notes.add(
          "That is uncertain: over 5% of the resamples of the seeds put one at or under a ratio of "
              + Words.fixed(found.possibleFrom(), 2)
              + ".");
    }
    if (found.concurrencyRaisedFrom() != null) {
      notes.add(
          "A concurrency of "
              + Words.fixed(found.concurrencyRaisedFrom(), 1)
              + " is too low to fit, so the lowest that fits, "
              + Words.fixed(found.concurrency(), 1)
              + ", was used.");
    }
    if (found.frequencyRaisedFrom() != null) {
      notes.add(
          "Only "
              + Words.percent(found.frequencyRaisedFrom())
              + " of the jobs were large, so the simulation assumed more.");
    }
    found.disagreement().map(SearchSentences::of).ifPresent(notes::add);
    return notes;
  }
}

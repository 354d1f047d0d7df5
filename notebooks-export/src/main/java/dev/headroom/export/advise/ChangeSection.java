package dev.headroom.export.advise;

import dev.headroom.bridge.advise.AdviceRow;
import dev.headroom.bridge.advise.AdvisedChangeRow;
import dev.headroom.bridge.plan.PlanAccountRow;
import dev.headroom.data.user.Words;
import dev.headroom.export.document.Document;
import dev.headroom.export.document.Grid;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * All that the page says of one change: its gain, its price, and the lines that make and undo it.
 */
record ChangeSection(Advice advice) {

  Document document() {
    AdvisedChangeRow change = advice.first();
    Document document =
        new Document()
            .items(advice.gains())
            .item(advice.price())
            .item(Objects.requireNonNullElse(change.caveats(), ""));
    lines(document, "To make it", change.slurmConf(), change.commands());
    lines(document, "To undo it", change.undoSlurmConf(), change.undoCommands());
    return document
        .subheading("Who gains and who pays")
        .table(
            waits(
                    new Grid<>(advice.bySize()).text("Jobs", advice::sizeOfJob),
                    AdviceRow::meanDelayBeforeS,
                    AdviceRow::meanDelayS)
                .amount("Count", AdviceRow::jobs)
                .caption(
                    "Mean waits. A tiny job takes under 1/64 of its pool, a small one under 1/16, a"
                        + " medium one under 1/4, and a large one more."))
        .table(
            waits(
                    new Grid<>(advice.accounts()).text("Account", PlanAccountRow::account),
                    PlanAccountRow::meanDelayBeforeS,
                    PlanAccountRow::meanDelayS)
                .amount("Jobs", PlanAccountRow::jobs))
        .table(
            new Grid<>(advice.ranks())
                .text("In the last third", rank -> Advice.jobs(rank.goal()))
                .duration("Today", AdvisedChangeRow::lateDelayBeforeS)
                .duration("After", AdvisedChangeRow::lateDelayS)
                .duration("Chance", AdvisedChangeRow::chanceS)
                .amount("Count", AdvisedChangeRow::lateJobs)
                .caption(
                    "Mean waits of the jobs that played no part in the choice. Chance is the most"
                        + " that a trivial change gained."))
        .text("This gives the same figures, with more detail:")
        .code(List.of("headroom plan " + change.change()));
  }

  private static void lines(
      Document document, String heading, @Nullable String conf, @Nullable String commands) {
    document.subheading(conf == null && commands == null ? "" : heading);
    if (conf != null) {
      document
          .text(
              "In slurm.conf, in the place of any line with the same key. Then run scontrol"
                  + " reconfigure.")
          .code(conf.lines().toList());
    }
    document.code(commands == null ? List.of() : commands.lines().toList());
  }

  private static <R> Grid<R> waits(
      Grid<R> table, ToDoubleFunction<R> before, ToDoubleFunction<R> after) {
    return table
        .duration("Today", before::applyAsDouble)
        .duration("After", after::applyAsDouble)
        .spelled(
            "Change",
            row -> after.applyAsDouble(row) - before.applyAsDouble(row),
            row -> Words.change(before.applyAsDouble(row), after.applyAsDouble(row)));
  }
}

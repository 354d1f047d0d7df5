package dev.headroom.bridge.advise;

import dev.headroom.data.table.Doc;
import dev.headroom.data.table.Table;
import dev.headroom.ingest.tables.OfPool;
import dev.headroom.ingest.tables.PoolKey;
import org.jspecify.annotations.Nullable;

/** A row of the advice_searches table. */
public record SearchRow(
    @Doc(TRACE_DOC) String trace,
    @Doc(AdviceRow.SEARCHED_DOC) String pool,
    @Doc(AdviceRow.GOAL_DOC) Goal goal,
    @Doc("How the search ended.") Answer answer,
    @Doc("The changes that were replayed, for either goal.") long tried,
    @Doc("Those that the budget left no replay for.") long untried,
    @Doc("Those that gain, and are not advised since other jobs would wait too much longer.")
        long tooCostly,
    @Doc("The replays that were spent.") long replays,
    @Doc("The factor by which the replay misses the recorded waits, as in a plan.")
        @Nullable Double fittedGap,
    @Doc("The same for the forecast of the last third.") @Nullable Double forwardGap)
    implements OfPool {

  public static final Table<SearchRow> TABLE =
      Table.of(
          "advice_searches", SearchRow.class, "What advise looked for, and how each search ended.");

  /** How a search ended. */
  public enum Answer {
    ADVICE,
    NOTHING_HELPS,
    LITTLE_WAITING,
    TOO_FEW_JOBS,
    NO_RECORDED_WAITS,
    NO_FORECAST,
    /** Other pools waited more, and only so many are searched at a time. */
    NOT_SEARCHED
  }

  static SearchRow withoutReplays(PoolKey pool, Goal goal, Answer answer) {
    return new SearchRow(pool.trace(), pool.pool(), goal, answer, 0, 0, 0, 0, null, null);
  }
}

package dev.headroom.bridge.explain;

import dev.headroom.bridge.replay.Replay;
import dev.headroom.bridge.replay.ReplayJob;
import dev.headroom.data.table.Millis;
import dev.headroom.data.user.Words;
import dev.headroom.ingest.tables.JobRow;
import dev.headroom.simulation.engine.Candidate;
import dev.headroom.simulation.engine.Engine;
import dev.headroom.simulation.engine.Listener;
import dev.headroom.simulation.engine.Policy;
import dev.headroom.simulation.policy.PolicySpec;
import dev.headroom.simulation.policy.PolicyType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Stands between the engine and a policy, and notes each time that one job is passed over. */
final class DecisionWatch implements Listener {
  /** Ranking the job takes a pass over the backlog, so later instants are only counted. */
  private static final int MOST_DESCRIBED = 20_000;

  private static final int ABSENT = -1;
  private static final int MOST_NAMED = 3;

  private final Replay replay;
  private final PolicySpec kind;
  private final int followed;
  private final BitSet present = new BitSet();
  private final List<Integer> started = new ArrayList<>();
  private final List<DecisionRow> decisions = new ArrayList<>();
  private final ChoiceWatch choices;
  private int handle = ABSENT;
  private long passedOver;
  private long fitted;

  private DecisionWatch(Replay replay, PolicySpec kind, int followed) {
    this.replay = replay;
    this.kind = kind;
    this.followed = followed;
    choices = new ChoiceWatch(replay.jobs(), followed);
  }

  /** Replays a pool, following the job with this number. */
  static DecisionWatch of(Replay replay, PolicySpec kind, int number) {
    DecisionWatch watch = new DecisionWatch(replay, kind, number);
    replay.finish(replay.engine(kind, engine -> watch.new Watched(engine), watch), 0);
    return watch;
  }

  List<DecisionRow> decisions() {
    return decisions;
  }

  List<CandidateRow> candidates() {
    return choices.rows();
  }

  long passedOver() {
    return passedOver;
  }

  /** How often it was passed over though it would have fitted. */
  long fitted() {
    return fitted;
  }

  @Override
  public void started(Engine engine, int job) {
    started.add(engine.jobs().number(job));
    if (engine.nodes().isPresent() && !kind.has(PolicyType.Trait.CHOOSES_GPUS)) {
      choices.started(engine, job);
    }
  }

  @Override
  public void considered(Engine engine, List<Candidate> candidates) {
    choices.considered(engine, candidates);
  }

  @Override
  public void finished(Engine engine, int job) {
    present.clear(job);
    handle = job == handle ? ABSENT : handle;
  }

  private double gpus(long units) {
    return (double) (units * replay.unit()) / JobRow.MILLI;
  }

  private final class Watched implements Policy {
    private final Engine engine;
    private final Policy policy;

    Watched(Engine engine) {
      this.engine = engine;
      policy = kind.create(engine);
    }

    @Override
    public void admit(int job) {
      present.set(job);
      handle = engine.jobs().number(job) == followed ? job : handle;
      policy.admit(job);
    }

    @Override
    public boolean startsAllThatFit() {
      return policy.startsAllThatFit();
    }

    @Override
    public void release(int job) {
      policy.release(job);
    }

    @Override
    public void decide() {
      started.clear();
      if (handle == ABSENT) {
        policy.decide();
        return;
      }
      boolean ran = engine.jobs().isRunning(handle);
      long free = engine.free() + (ran ? engine.need(handle) : 0);
      boolean describes = decisions.size() < MOST_DESCRIBED;
      int[] rivals =
          describes
              ? present.stream()
                  .filter(job -> kind.preempts() || !engine.jobs().isRunning(job))
                  .toArray()
              : new int[0];
      long rank = 1 + Arrays.stream(rivals).filter(this::isAhead).count();
      double key = shownKey();
      int sizeClass = engine.jobs().sizeClass(handle);
      boolean fits = ran || (engine.hasRoom(sizeClass) && !engine.isAtLimit(sizeClass));
      policy.decide();

      if (engine.jobs().isRunning(handle) || (started.isEmpty() && !fits)) {
        return;
      }
      passedOver++;
      fitted += fits ? 1 : 0;
      if (describes) {
        List<ReplayJob> instead = started.stream().map(replay.jobs()::get).toList();
        decisions.add(
            new DecisionRow(
                Millis.toSeconds(engine.now()),
                gpus(free),
                fits,
                ran,
                rank,
                rivals.length,
                key,
                keyUnit(),
                instead.size(),
                (double) instead.stream().mapToLong(ReplayJob::milliGpus).sum() / JobRow.MILLI,
                started.stream().filter(number -> number > followed).count(),
                Words.some(
                    instead.stream()
                        .map(job -> job.id() + " (" + Words.amount(job.gpus()) + ")")
                        .toList(),
                    MOST_NAMED)));
      }
    }

    @Override
    public long precedence(int job) {
      return policy.precedence(job);
    }

    @Override
    public long key(int job) {
      return policy.key(job);
    }

    @Override
    public RuntimeException stalled() {
      return policy.stalled();
    }

    private boolean isAhead(int job) {
      int byPrecedence = Long.compare(precedence(job), precedence(handle));
      return byPrecedence < 0 || (byPrecedence == 0 && kind.order().isBefore(engine, job, handle));
    }

    private double shownKey() {
      double remaining = Millis.toSeconds(engine.estimatedRemaining(handle));
      return switch (kind.order()) {
        case ARRIVAL -> Millis.toSeconds(engine.jobs().submitTime(handle));
        case REMAINING_TIME -> remaining;
        case REMAINING_WORK -> remaining * gpus(engine.need(handle));
        case PRIORITY -> (double) (precedence(handle) % PolicyType.TIER);
        case ATTAINED_SERVICE ->
            Millis.toSeconds(engine.timeRun(handle)) * gpus(engine.need(handle));
        case LARGEST_NEED -> -gpus(engine.need(handle));
      };
    }

    private String keyUnit() {
      return switch (kind.order()) {
        case ARRIVAL -> DecisionRow.SUBMIT_TIME_KEY;
        case REMAINING_TIME -> "estimated time left, s";
        case REMAINING_WORK -> "estimated time left x size, GPU s";
        case PRIORITY -> "minus the priority";
        case ATTAINED_SERVICE -> "time run x size, GPU s";
        case LARGEST_NEED -> "minus the size";
      };
    }
  }
}

package dev.headroom.simulation.engine;

import dev.headroom.simulation.quota.Ledger;
import dev.headroom.simulation.site.JobKind;
import dev.headroom.simulation.site.SiteRules;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What an engine's running jobs hold under the site's limits, and whether an outage is near. */
public final class Holdings {
  /** In place of a limit: nothing stops the job, or an outage does. */
  public static final int NONE = -1;

  public static final int OUTAGE = -2;

  private final Engine engine;
  private final SiteRules rules;
  private final Ledger ledger;
  private final boolean booksTime;

  /**
   * For each limit on booked time, the sum of what is held times its end. It may overflow, and
   * differences are right all the same.
   */
  private final long[] bookedEnds;

  /** By a job's handle: until when it has booked what it holds. */
  private long[] ends;

  /** A job that was withdrawn while it ran, and still counts against its limits. */
  private @Nullable JobKind lent;

  private long lentEnd;

  /** Until the next change: the start of the nearest outage that is announced and not over. */
  private long nextOutage;

  private long nextChange = Long.MIN_VALUE;

  /** Starts with nothing held. */
  public Holdings(Engine engine) {
    this.engine = engine;
    rules = engine.source().rules();
    ledger =
        new Ledger(rules.limits().stream().map(limit -> Ledger.Limit.alone(limit.most())).toList());
    booksTime =
        rules.limits().stream().anyMatch(limit -> limit.counts() == SiteRules.Counts.BOOKED_TIME);
    bookedEnds = new long[booksTime ? rules.limits().size() : 0];
    ends = new long[0];
  }

  /** The same amounts, to be changed apart from these. */
  Holdings(Holdings other) {
    engine = other.engine;
    rules = other.rules;
    ledger = other.ledger.copy();
    booksTime = other.booksTime;
    bookedEnds = other.bookedEnds.clone();
    ends = other.ends.clone();
    nextOutage = other.nextOutage;
    nextChange = other.nextChange;
  }

  public boolean isAtLimit(int sizeClass) {
    return obstacle(sizeClass) != NONE;
  }

  /**
   * The number of the first limit that one more job of a class would pass; or {@link #OUTAGE}, or
   * {@link #NONE}.
   */
  public int obstacle(int sizeClass) {
    JobKind kind = engine.source().kind(sizeClass);
    long now = engine.now();
    if (now >= nextChange) {
      lookAhead(now);
    }
    if (now + Math.max(1, kind.timeLimit()) > nextOutage) {
      return OUTAGE;
    }
    for (int index = 0; index < kind.charges().size(); index++) {
      JobKind.Charge charge = kind.charges().get(index);
      if (charge.checked() && wouldPass(charge, kind.timeLimit(), now)) {
        return charge.limit();
      }
    }
    return NONE;
  }

  /**
   * When an outage or the pause of a limit next begins or ends; {@code Long.MAX_VALUE} for never.
   */
  public long nextChange() {
    if (engine.now() >= nextChange) {
      lookAhead(engine.now());
    }
    return nextChange;
  }

  /** Takes 1 for a job that gets its GPUs, and -1 for one that gives them back. */
  public void charge(int job, int sign) {
    if (booksTime && sign > 0) {
      ends = job < ends.length ? ends : Arrays.copyOf(ends, engine.jobs.handles());
      ends[job] = engine.now() + engine.estimatedRemaining(job);
    }
    charge(engine.source().kind(engine.jobs.sizeClass[job]), booksTime ? ends[job] : 0, sign);
  }

  /** Notes a running job that is about to be withdrawn. */
  void lend(int job) {
    lent = engine.source().kind(engine.jobs.sizeClass[job]);
    lentEnd = booksTime ? ends[job] : 0;
  }

  /** Charges the job that was withdrawn from another engine, if there is one. */
  void takeLoanOf(Holdings other) {
    lent = other.lent;
    lentEnd = other.lentEnd;
    if (lent != null) {
      charge(lent, lentEnd, 1);
    }
  }

  private void charge(JobKind kind, long end, int sign) {
    for (int index = 0; index < kind.charges().size(); index++) {
      JobKind.Charge charge = kind.charges().get(index);
      ledger.charge(charge.limit(), sign * charge.amount());
      if (booksTime) {
        bookedEnds[charge.limit()] += sign * charge.amount() * end;
      }
    }
  }

  private boolean wouldPass(JobKind.Charge charge, long timeLimit, long now) {
    SiteRules.Limit limit = rules.limits().get(charge.limit());
    long held = ledger.held(charge.limit());
    long after =
        limit.counts() == SiteRules.Counts.BOOKED_TIME
            ? bookedEnds[charge.limit()] - held * now + charge.amount() * timeLimit
            : held + charge.amount();
    if (held == 0 || after <= limit.most()) {
      return false;
    }
    for (int index = 0; index < limit.pauses().size(); index++) {
      if (limit.pauses().get(index).from() <= now && now < limit.pauses().get(index).to()) {
        return false;
      }
    }
    return true;
  }

  private void lookAhead(long now) {
    nextOutage =
        rules.outages().stream()
            .filter(outage -> outage.announced() <= now && now < outage.to())
            .mapToLong(SiteRules.Outage::from)
            .min()
            .orElse(Long.MAX_VALUE);
    nextChange =
        LongStream.concat(
                rules.outages().stream()
                    .flatMapToLong(outage -> LongStream.of(outage.announced(), outage.to())),
                rules.limits().stream()
                    .flatMap(limit -> limit.pauses().stream())
                    .flatMapToLong(pause -> LongStream.of(pause.from(), pause.to())))
            .filter(time -> time > now)
            .min()
            .orElse(Long.MAX_VALUE);
  }
}

package dev.headroom.cli;

import dev.headroom.analysis.queue.Cause;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A random pool around one midnight, and the causes of its waits found second by second, straight
 * from their definitions.
 */
final class PlainWaits {
  /** 2025-02-01, when the quota and the month change. */
  static final long MIDNIGHT = 1_738_368_000L;

  record Run(long start, long end, int gpus) {}

  /** A job without runs was cancelled when its wait ended. */
  record Job(String id, String account, int need, long submit, long waitEnd, List<Run> runs) {
    long held(long second) {
      return runs.stream()
          .filter(run -> run.start() <= second && second < run.end())
          .mapToLong(Run::gpus)
          .sum();
    }

    boolean waits(long second) {
      return submit <= second && second < waitEnd;
    }
  }

  /** The seconds under each cause, and the end of the last held one. */
  record Waited(Job job, Map<Cause, Long> seconds, long heldUntil) {
    long total() {
      return job.waitEnd() - job.submit();
    }

    double of(Cause cause) {
      return seconds.getOrDefault(cause, 0L);
    }
  }

  final String pool;
  final int quotaBefore;
  final int quotaAfter;
  final List<Job> jobs = new ArrayList<>();

  PlainWaits(String pool, SplittableRandom random) {
    this.pool = pool;
    quotaBefore = 8 + random.nextInt(70);
    quotaAfter = random.nextInt(80);
    // A coarse clock makes many ties.
    int tick = 1 + random.nextInt(12);
    for (int number = 5 + random.nextInt(70); number > 0; number--) {
      long submit = MIDNIGHT + (long) tick * random.nextInt(-100 / tick, 100 / tick);
      long time = submit + (random.nextInt(4) == 0 ? 0 : (long) tick * random.nextInt(90 / tick));
      long waitEnd = time;
      int need = 1 + random.nextInt(1 << random.nextInt(6));
      List<Run> runs = new ArrayList<>();
      for (int left =
              jobs.isEmpty()
                  ? 1
                  : random.nextInt(8) == 0 ? 0 : 1 + random.nextInt(5) / 3 + random.nextInt(5) / 4;
          left > 0;
          left--) {
        runs.add(
            new Run(
                time,
                time + (long) tick * random.nextInt(50 / tick),
                runs.isEmpty() ? need : 1 + random.nextInt(need)));
        time = runs.get(runs.size() - 1).end() + tick * (1L + random.nextInt(3));
      }
      jobs.add(new Job("j" + number, "a" + random.nextInt(3), need, submit, waitEnd, runs));
    }
    jobs.sort(Comparator.comparingLong(Job::submit).thenComparing(Job::id));
  }

  Stream<String> rows() {
    return jobs.stream()
        .flatMap(
            job -> {
              String front =
                  String.join(",", job.id(), pool, job.account(), String.valueOf(job.submit()), "");
              return job.runs().isEmpty()
                  ? Stream.of(front + job.need() + ",," + job.waitEnd() + ",CANCELLED")
                  : job.runs().stream()
                      .map(
                          run ->
                              front
                                  + run.gpus()
                                  + ","
                                  + run.start()
                                  + ","
                                  + run.end()
                                  + ",COMPLETED");
            });
  }

  /** The lower median of the days above 0. */
  int capacity() {
    return quotaAfter == 0 ? quotaBefore : Math.min(quotaBefore, quotaAfter);
  }

  List<Waited> waits() {
    List<Waited> waits = new ArrayList<>();
    for (int index = 0; index < jobs.size(); index++) {
      Job job = jobs.get(index);
      Map<Cause, Long> seconds = new EnumMap<>(Cause.class);
      long heldUntil = 0;
      for (long second = job.submit(); second < job.waitEnd(); second++) {
        Cause cause = cause(job, jobs.subList(0, index), second);
        seconds.merge(cause, 1L, Long::sum);
        heldUntil = cause == Cause.HELD ? second + 1 : heldUntil;
      }
      waits.add(new Waited(job, seconds, heldUntil));
    }
    return waits;
  }

  private Cause cause(Job job, List<Job> older, long second) {
    long capacity = second < MIDNIGHT ? quotaBefore : quotaAfter;
    long free = capacity - jobs.stream().mapToLong(other -> other.held(second)).sum();
    if (job.need() > free) {
      return job.need() <= capacity - older.stream().mapToLong(other -> other.held(second)).sum()
          ? Cause.OVERTAKEN
          : Cause.FULL;
    }
    return older.stream()
            .anyMatch(
                other -> !other.runs().isEmpty() && other.waits(second) && other.need() > free)
        ? Cause.BEHIND
        : Cause.HELD;
  }
}

package dev.headroom.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Contenders that do the same work. Each is held against the first.
 *
 * @param tolerance how far their answers may differ, as a share
 * @param warmUps untimed runs of each, for code that this process has yet to compile
 */
record Match(
    String name, String target, double tolerance, int warmUps, List<Contender> contenders) {
  /**
   * One contender's rounds.
   *
   * @param spread its slowest round over its best, less 1
   * @param ratios for each round, its time for a job over the first contender's in that round
   */
  record Standing(
      String contender,
      long jobs,
      List<Double> seconds,
      double bestSeconds,
      double jobsPerSecond,
      double spread,
      double bestRatio,
      List<Double> ratios) {}

  record Result(String match, String target, List<Standing> standings) {}

  /**
   * Runs interleaved rounds, each starting with another contender. Answers that differ end the
   * match.
   */
  Result play(int rounds) throws Exception {
    double[][] seconds = new double[contenders.size()][rounds];
    for (int round = -warmUps; round < rounds; round++) {
      Map<Integer, List<Double>> answers = new TreeMap<>();
      for (int turn = 0; turn < contenders.size(); turn++) {
        int index = Math.floorMod(round + turn, contenders.size());
        Contender.Run run = contenders.get(index).run().call();
        answers.put(index, run.answer());
        seconds[index][Math.max(0, round)] = run.seconds();
      }
      answers.forEach(
          (index, answer) -> requireAgreement(index, answer, requireNonNull(answers.get(0))));
    }
    return new Result(
        name,
        target,
        IntStream.range(0, seconds.length).mapToObj(index -> standing(index, seconds)).toList());
  }

  private void requireAgreement(int index, List<Double> answer, List<Double> first) {
    boolean agree =
        answer.size() == first.size()
            && IntStream.range(0, answer.size())
                .allMatch(
                    i ->
                        Math.abs(answer.get(i) - first.get(i))
                            <= tolerance * Math.abs(first.get(i)));
    if (!agree) {
      throw new IllegalStateException(
          name
              + ": "
              + contenders.get(index).name()
              + " found "
              + answer
              + ", and "
              + contenders.get(0).name()
              + " "
              + first);
    }
  }

  private Standing standing(int index, double[][] seconds) {
    Contender contender = contenders.get(index);
    double scale = (double) contenders.get(0).jobs() / (double) contender.jobs();
    DoubleSummaryStatistics own = Arrays.stream(seconds[index]).summaryStatistics();
    return new Standing(
        contender.name(),
        contender.jobs(),
        Arrays.stream(seconds[index]).boxed().toList(),
        own.getMin(),
        (double) contender.jobs() / own.getMin(),
        own.getMax() / own.getMin() - 1,
        scale * own.getMin() / Arrays.stream(seconds[0]).min().orElseThrow(),
        IntStream.range(0, seconds[0].length)
            .mapToObj(round -> scale * seconds[index][round] / seconds[0][round])
            .toList());
  }
}

package dev.headroom.bridge.replay;

import dev.headroom.bridge.site.JobRequest;
import dev.headroom.simulation.engine.Arrivals;

/** The {@link Submission} of each job of a table, in primitive columns. */
final class Submissions {
  final long[] heldMillis;
  private final long[] lastRunMillis;
  private final int[] requestNumbers;
  private final int[] arrayNumbers;
  private final Numbering<JobRequest> requests = new Numbering<>();
  private final Numbering<String> arrays = new Numbering<>();

  /** At first every job has {@link Submission#NONE}. */
  Submissions(int count) {
    heldMillis = new long[count];
    lastRunMillis = new long[count];
    requestNumbers = new int[count];
    arrayNumbers = new int[count];
    requests.numberOf(JobRequest.NONE);
    arrays.numberOf("");
  }

  void set(int index, Submission submission) {
    heldMillis[index] = submission.heldMillis();
    lastRunMillis[index] = submission.lastRunMillis();
    requestNumbers[index] = requests.numberOf(submission.request());
    arrayNumbers[index] = arrays.numberOf(submission.array());
  }

  Submission get(int index) {
    return new Submission(
        request(index), arrays.get(arrayNumbers[index]), heldMillis[index], lastRunMillis[index]);
  }

  JobRequest request(int index) {
    return requests.get(requestNumbers[index]);
  }

  int array(int index) {
    return arrayNumbers[index] == 0 ? Arrivals.NO_ARRAY : arrayNumbers[index];
  }
}

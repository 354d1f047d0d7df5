package dev.headroom.simulation.srpt;

import java.util.Arrays;

/** The unfinished jobs. A job's handle and its object are used again after it has finished. */
final class Backlog {
  static final class Job {
    int number;
    int sizeClass;
    int tag;
    long submitTime;
    long duration;

    /** The handle that is taken after this one, while both are vacant. */
    private int nextVacant;
  }

  private Job[] byHandle = new Job[64];
  private int firstVacant;
  private int handles;

  /** Gives the job's handle. */
  int add(int number, int sizeClass, int tag, long submitTime, long duration) {
    int handle = firstVacant;
    if (handle == handles) {
      addHandle();
    }
    Job job = byHandle[handle];
    firstVacant = job.nextVacant;
    job.number = number;
    job.sizeClass = sizeClass;
    job.tag = tag;
    job.submitTime = submitTime;
    job.duration = duration;
    return handle;
  }

  Job of(long entry) {
    return byHandle[Line.job(entry)];
  }

  /** Gives the job, which holds until the next is added. */
  Job remove(long entry) {
    Job job = of(entry);
    job.nextVacant = firstVacant;
    firstVacant = Line.job(entry);
    return job;
  }

  private void addHandle() {
    if (handles == byHandle.length) {
      byHandle = Arrays.copyOf(byHandle, 2 * handles);
    }
    byHandle[handles] = new Job();
    byHandle[handles].nextVacant = handles + 1;
    handles++;
  }
}

package dev.headroom.bridge.replay;

import static java.util.Objects.requireNonNull;

import dev.headroom.data.spark.GroupPartitioner;
import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectInput;
import java.io.ObjectOutput;
import org.jspecify.annotations.Nullable;

/**
 * A job and the number of its group, as Spark sorts it. It writes its own fields, which spares
 * reflection for each of millions.
 */
public final class GroupedJob
    implements Externalizable, GroupPartitioner.Grouped, Comparable<GroupedJob> {
  private static final long serialVersionUID = 1L;

  private int group;
  private transient @Nullable ReplayJob job;

  /** For Java's serialization, which then calls {@link #readExternal}. */
  public GroupedJob() {}

  GroupedJob(int group, ReplayJob job) {
    this.group = group;
    this.job = job;
  }

  @Override
  public int group() {
    return group;
  }

  ReplayJob job() {
    return requireNonNull(job);
  }

  @Override
  public int compareTo(GroupedJob other) {
    return group != other.group
        ? Integer.compare(group, other.group)
        : ReplayJob.ARRIVAL_ORDER.compare(job(), other.job());
  }

  @Override
  public void writeExternal(ObjectOutput out) throws IOException {
    ReplayJob own = job();
    out.writeInt(group);
    out.writeObject(own.id());
    out.writeLong(own.milliGpus());
    out.writeLong(own.submit());
    out.writeBoolean(own.submitKnown());
    out.writeLong(own.duration());
    out.writeLong(own.recordedEnd());
    out.writeLong(own.recordedDelay());
    out.writeLong(own.recordedWait());
    out.writeLong(own.timeLimit());
    out.writeObject(own.user());
    out.writeObject(own.account());
    out.writeObject(own.model());
    out.writeDouble(own.speed());
    out.writeBoolean(own.pending());
    out.writeObject(own.submission().packed());
  }

  @Override
  public void readExternal(ObjectInput in) throws IOException, ClassNotFoundException {
    group = in.readInt();
    job =
        new ReplayJob(
            (String) in.readObject(),
            in.readLong(),
            in.readLong(),
            in.readBoolean(),
            in.readLong(),
            in.readLong(),
            in.readLong(),
            in.readLong(),
            in.readLong(),
            (String) in.readObject(),
            (String) in.readObject(),
            (String) in.readObject(),
            in.readDouble(),
            in.readBoolean(),
            Submission.unpack((String) in.readObject()),
            null);
  }
}

package dev.headroom.analysis.queue;

import dev.headroom.data.spark.Packer;
import dev.headroom.data.spark.Unpacker;

/**
 * Who asked for a job, and for what besides GPUs. A text is empty, and an amount 0, where the log
 * does not say.
 *
 * @param askedGpuType the only type of card that it would take
 * @param gpuType the type that it got
 * @param timeLimit in milliseconds
 */
public record Request(
    String user,
    String account,
    String qos,
    String partition,
    String askedGpuType,
    String gpuType,
    long cpus,
    long memoryMb,
    long nodes,
    long timeLimit) {

  void pack(Packer out) {
    out.putText(user).putText(account).putText(qos).putText(partition);
    out.putText(askedGpuType).putText(gpuType);
    out.putLong(cpus).putLong(memoryMb).putLong(nodes).putLong(timeLimit);
  }

  static Request unpack(Unpacker in) {
    return new Request(
        in.getText(),
        in.getText(),
        in.getText(),
        in.getText(),
        in.getText(),
        in.getText(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong());
  }
}
